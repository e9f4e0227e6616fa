package extra

import (
	"bytes"
	"cmp"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"github.com/scanlab/scanlab/core/engine/codec/internal/coding"
)

const (
	// defaultGzipLevel is zlib's.
	defaultGzipLevel = 6
	// thoroughLevel is the library's first level that searches as zlib's default does.
	thoroughLevel = 8
)

var (
	gzipWriters     [flate.BestCompression + 1]coding.Pool[gzip.Writer]
	deflateWriters  [flate.BestCompression + 1]coding.Pool[flate.Writer]
	deflateDecoders coding.Pool[deflateDecoder]
)

func newGzipWriter(w io.Writer, level int) io.WriteCloser {
	level = cmp.Or(level, defaultGzipLevel)
	writer := gzipWriters[level].GetOr(func() *gzip.Writer { return coding.Must(gzip.NewWriterLevel(nil, level)) })
	writer.Reset(w)
	return pooledWriter{writer, func() { gzipWriters[level].Put(writer) }}
}

func newDeflateWriter(w io.Writer, level int) io.WriteCloser {
	level = cmp.Or(level, defaultGzipLevel)
	writer := deflateWriters[level].GetOr(func() *flate.Writer { return coding.Must(flate.NewWriter(nil, level)) })
	writer.Reset(w)
	return pooledWriter{writer, func() { deflateWriters[level].Put(writer) }}
}

// compressWith returns a function that writes a block as one short stream.
func compressWith(newWriter func(w io.Writer, level int) io.WriteCloser) func(dst, src []byte, level int) []byte {
	return func(dst, src []byte, level int) []byte {
		// The sizes of pages are compared with those of writers that use zlib.
		if level == 0 || level >= defaultGzipLevel {
			level = max(level, thoroughLevel)
		}
		out := bytes.NewBuffer(dst)
		writer := newWriter(out, level)
		coding.Must(writer.Write(src))
		coding.Check(writer.Close())
		return out.Bytes()
	}
}

type deflateDecoder struct {
	src    bytes.Reader
	reader io.Reader
}

func decompressDeflate(dst, src []byte) (int, error) {
	decoder := deflateDecoders.Get()
	defer deflateDecoders.Put(decoder)
	defer decoder.src.Reset(nil)
	decoder.src.Reset(src)
	if used, ok := decoder.reader.(flate.Resetter); ok {
		coding.Check(used.Reset(&decoder.src, nil))
	} else {
		decoder.reader = flate.NewReader(&decoder.src)
	}
	return coding.ReadAll(dst, decoder.reader)
}

func newDeflateReader(r io.Reader) (io.ReadCloser, error) {
	return io.NopCloser(flate.NewReader(r)), nil
}
