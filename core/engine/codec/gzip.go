package codec

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/gzip"

	"github.com/scanlab/scanlab/core/engine/codec/internal/coding"
)

type gzipDecoder struct {
	src    bytes.Reader
	reader gzip.Reader
}

var gzipDecoders coding.Pool[gzipDecoder]

func decompressGzip(dst, src []byte) (int, error) {
	decoder := gzipDecoders.Get()
	defer gzipDecoders.Put(decoder)
	defer decoder.src.Reset(nil)
	decoder.src.Reset(src)
	if err := decoder.reader.Reset(&decoder.src); err != nil {
		return 0, err
	}
	return coding.ReadAll(dst, &decoder.reader)
}

func newGzipReader(r io.Reader) (io.ReadCloser, error) {
	reader, err := gzip.NewReader(r)
	return io.NopCloser(reader), err
}
