package codec

import (
	"cmp"
	"errors"

	"github.com/klauspost/compress/zstd"
)

const (
	// defaultZstdLevel is Arrow's.
	defaultZstdLevel = 1
	// smallZstdBlock is the size up to which the fastest strategy leaves a page some 9% larger than the C library does.
	smallZstdBlock = 16 << 10
	// maxZstdWindow is the most history that a frame may ask for; the zstd command stops there too.
	maxZstdWindow = 128 << 20
)

// The library has four strategies, and maps the 22 levels onto them.
var (
	zstdBlockEncoders, zstdStreamEncoders [zstd.SpeedBestCompression + 1]pool[zstd.Encoder]
	zstdDecoders                          pool[zstd.Decoder]
)

func zstdStrategy(level int) zstd.EncoderLevel {
	return zstd.EncoderLevelFromZstd(cmp.Or(level, defaultZstdLevel))
}

func newZstdEncoder(strategy zstd.EncoderLevel, checksum bool) *zstd.Encoder {
	return must(zstd.NewWriter(nil,
		zstd.WithEncoderLevel(strategy),
		zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(checksum),
		zstd.WithWindowSize(2<<20),
		// Timestamps and ids have few matches but skewed bytes, and would be stored as they are.
		zstd.WithAllLitEntropyCompression(true)))
}

func newZstdDecoder() *zstd.Decoder {
	return must(zstd.NewReader(nil,
		zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderMaxWindow(maxZstdWindow),
		zstd.WithDecodeBuffersBelow(0),
		zstd.WithDecodeAllCapLimit(true)))
}

func compressZstd(dst, src []byte, level int) []byte {
	strategy := zstdStrategy(level)
	if len(src) <= smallZstdBlock {
		strategy = max(strategy, zstd.SpeedDefault)
	}
	e := zstdBlockEncoders[strategy].get(func() *zstd.Encoder { return newZstdEncoder(strategy, false) })
	defer zstdBlockEncoders[strategy].put(e)
	return e.EncodeAll(src, dst)
}

func decompressZstd(dst, src []byte) (int, error) {
	d := zstdDecoders.get(newZstdDecoder)
	defer zstdDecoders.put(d)
	out, err := d.DecodeAll(src, dst[:0])
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) || len(out) > len(dst) {
		return 0, errTooLong
	}
	if len(out) > 0 && &out[0] != &dst[0] {
		copy(dst, out)
	}
	return len(out), err
}
