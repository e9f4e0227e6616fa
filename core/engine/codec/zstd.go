package codec

import (
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/scanlab/scanlab/core/engine/codec/internal/coding"
)

// maxZstdWindow is the most history that a frame may ask for; the zstd command stops there too.
const maxZstdWindow = 128 << 20

// zstdDecoders is a sync.Pool because that keeps a decoder on the core that last used it.
// Workers that decode small blocks would otherwise swap decoders, and miss their caches.
var zstdDecoders sync.Pool

func takeZstdDecoder() *zstd.Decoder {
	if decoder, ok := zstdDecoders.Get().(*zstd.Decoder); ok {
		return decoder
	}
	return coding.Must(zstd.NewReader(nil,
		zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderMaxWindow(maxZstdWindow),
		zstd.WithDecodeBuffersBelow(0),
		zstd.WithDecodeAllCapLimit(true)))
}

func decompressZstd(dst, src []byte) (int, error) {
	decoder := takeZstdDecoder()
	defer zstdDecoders.Put(decoder)
	out, err := decoder.DecodeAll(src, dst[:0])
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) || len(out) > len(dst) {
		return 0, errTooLong
	}
	if len(out) > 0 && &out[0] != &dst[0] {
		copy(dst, out)
	}
	return len(out), err
}

// zstdReader gives its decoder back when it is closed.
type zstdReader struct{ decoder *zstd.Decoder }

func newZstdReader(r io.Reader) (io.ReadCloser, error) {
	decoder := takeZstdDecoder()
	return zstdReader{decoder}, decoder.Reset(r)
}

func (r zstdReader) Read(p []byte) (int, error) { return r.decoder.Read(p) }

func (r zstdReader) Close() error {
	if r.decoder.Reset(nil) == nil {
		zstdDecoders.Put(r.decoder)
	}
	return nil
}
