package coding

import (
	"cmp"

	"github.com/klauspost/compress/zstd"
)

// defaultZstdLevel is Arrow's.
const defaultZstdLevel = 1

// ZstdStrategy maps the 22 levels onto the library's four strategies.
func ZstdStrategy(level int) zstd.EncoderLevel {
	return zstd.EncoderLevelFromZstd(cmp.Or(level, defaultZstdLevel))
}

// ZstdEncoders keeps the idle encoders of each strategy.
type ZstdEncoders struct {
	Checksum bool
	pools    [zstd.SpeedBestCompression + 1]Pool[zstd.Encoder]
}

// Get returns an encoder.
func (e *ZstdEncoders) Get(strategy zstd.EncoderLevel) *zstd.Encoder {
	return e.pools[strategy].GetOr(func() *zstd.Encoder {
		return Must(zstd.NewWriter(nil,
			zstd.WithEncoderLevel(strategy),
			zstd.WithEncoderConcurrency(1),
			zstd.WithEncoderCRC(e.Checksum),
			zstd.WithWindowSize(2<<20),
			// Timestamps and ids have few matches but skewed bytes, and would be stored as they are.
			zstd.WithAllLitEntropyCompression(true)))
	})
}

// Put gives an encoder back.
func (e *ZstdEncoders) Put(strategy zstd.EncoderLevel, encoder *zstd.Encoder) {
	e.pools[strategy].Put(encoder)
}
