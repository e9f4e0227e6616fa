package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/scanlab/scanlab/tools/internal/wasmbuild"
)

// buildEngine compiles the core and returns its asset's name. It is stored gzipped, since plain file servers compress nothing.
func (b *builder) buildEngine(stem, mainPackage string) (string, error) {
	// This keeps the names of its functions, for profiles. wasmflow drops them.
	binary := filepath.Join(cacheDir, stem+".wasm")
	flags, err := wasmbuild.Flags(cacheDir)
	if err != nil {
		return "", err
	}
	if _, err := output(wasmbuild.Env, "go", slices.Concat([]string{"build", "-o", binary}, flags, []string{mainPackage})...); err != nil {
		return "", err
	}
	direct := filepath.Join(cacheDir, stem+".direct.wasm")
	if _, err := output(nil, "go", "run", "./tools/wasmflow", binary, direct); err != nil {
		return "", err
	}
	level := gzip.BestCompression
	if b.quick {
		level = gzip.BestSpeed
	}
	packed, err := gzipped(direct, level)
	if err != nil {
		return "", err
	}
	return writeAsset(stem, ".wasm.gz", packed)
}

// gzipped compresses a file, or reuses the last result while the file is unchanged.
func gzipped(path string, level int) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	kept := path + ".gz"
	stamp := fmt.Sprint(digest(content), "-", level)
	earlier, err := os.ReadFile(kept)
	if err == nil && gzipComment(earlier) == stamp {
		return earlier, nil
	}
	var packed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&packed, level)
	if err != nil {
		return nil, err
	}
	writer.Comment = stamp
	if _, err := writer.Write(content); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), writeFile(kept, packed.Bytes())
}

// gzipComment returns the comment in a gzip header, or "" if there is no valid header.
func gzipComment(packed []byte) string {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return ""
	}
	return reader.Comment
}
