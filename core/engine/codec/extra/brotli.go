package extra

import (
	"bytes"
	"io"

	// This library only decodes. andybalholm/brotli brings net/http with it, and
	// adds 714 KB to the gzipped download where this adds 108 KB.
	"github.com/dsnet/compress/brotli"

	"github.com/scanlab/scanlab/core/engine/codec/internal/coding"
)

var brotliReaders coding.Pool[brotli.Reader]

func newBrotliReader(r io.Reader) (io.ReadCloser, error) {
	reader, err := brotli.NewReader(r, nil)
	return io.NopCloser(reader), err
}

func decompressBrotli(dst, src []byte) (int, error) {
	reader := brotliReaders.Get()
	coding.Check(reader.Reset(bytes.NewReader(src)))
	n, err := coding.ReadAll(dst, reader)
	coding.Check(reader.Reset(bytes.NewReader(nil))) // An idle reader must not keep src alive.
	brotliReaders.Put(reader)
	return n, err
}
