package extra

import (
	"cmp"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/scanlab/scanlab/core/engine/codec/internal/coding"
)

const (
	// defaultZstdLevel is Arrow's.
	defaultZstdLevel = 1
	// smallZstdBlock is the size up to which the fastest strategy leaves a page some 9% larger than the C library does.
	smallZstdBlock = 16 << 10
)

// The library has four strategies, and maps the 22 levels onto them.
var zstdBlockEncoders, zstdStreamEncoders [zstd.SpeedBestCompression + 1]coding.Pool[zstd.Encoder]

func zstdStrategy(level int) zstd.EncoderLevel {
	return zstd.EncoderLevelFromZstd(cmp.Or(level, defaultZstdLevel))
}

func newZstdEncoder(strategy zstd.EncoderLevel, checksum bool) *zstd.Encoder {
	return coding.Must(zstd.NewWriter(nil,
		zstd.WithEncoderLevel(strategy),
		zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(checksum),
		zstd.WithWindowSize(2<<20),
		// Timestamps and ids have few matches but skewed bytes, and would be stored as they are.
		zstd.WithAllLitEntropyCompression(true)))
}

func compressZstd(dst, src []byte, level int) []byte {
	strategy := zstdStrategy(level)
	if len(src) <= smallZstdBlock {
		strategy = max(strategy, zstd.SpeedDefault)
	}
	pool := &zstdBlockEncoders[strategy]
	encoder := pool.GetOr(func() *zstd.Encoder { return newZstdEncoder(strategy, false) })
	defer pool.Put(encoder)
	return encoder.EncodeAll(src, dst)
}

func newZstdWriter(w io.Writer, level int) io.WriteCloser {
	strategy := zstdStrategy(level)
	pool := &zstdStreamEncoders[strategy]
	encoder := pool.GetOr(func() *zstd.Encoder { return newZstdEncoder(strategy, true) })
	encoder.Reset(w)
	return pooledWriter{encoder, func() { pool.Put(encoder) }}
}
