package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
)

// compressor is a way to make gzip of a file.
type compressor struct {
	name     string
	compress func(path string, content []byte) ([]byte, error)
}

var (
	quickGzip = compressor{"quick", gzipAt(gzip.BestSpeed)}
	bestGzip  = compressor{"best", gzipAt(gzip.BestCompression)}
	zopfli    = compressor{"zopfli", func(path string, _ []byte) ([]byte, error) {
		return output(nil, "node", "site/scripts/zopfli.js", path)
	}}
)

func gzipAt(level int) func(string, []byte) ([]byte, error) {
	return func(_ string, content []byte) ([]byte, error) {
		var packed bytes.Buffer
		writer, err := gzip.NewWriterLevel(&packed, level)
		if err != nil {
			return nil, err
		}
		_, err = writer.Write(content)
		err = errors.Join(err, writer.Close())
		return packed.Bytes(), err
	}
}

// compressOnce compresses a file, or reuses the last result while the file is unchanged.
func compressOnce(path string, method compressor) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	folder := path + "." + method.name
	kept := filepath.Join(folder, digest(content)+".gz")
	if earlier, err := os.ReadFile(kept); err == nil {
		return earlier, nil
	}
	packed, err := method.compress(path, content)
	if err != nil {
		return nil, err
	}
	if err := os.RemoveAll(folder); err != nil {
		return nil, err
	}
	return packed, writeFile(kept, packed)
}
