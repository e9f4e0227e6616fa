package extra

import (
	"io"
	"slices"

	"github.com/pierrec/lz4/v4"

	"github.com/scanlab/scanlab/core/engine/codec/internal/coding"
)

// firstThoroughLZ4Level follows the lz4 command: levels 1 and 2 are the fast search,
// and each level from 3 on doubles the matches that the thorough one tries.
const firstThoroughLZ4Level = 3

var (
	lz4Fast     coding.Pool[lz4.CompressorCCompat]
	lz4Thorough coding.Pool[lz4.CompressorHC]
)

func compressLZ4(dst, src []byte, level int) []byte {
	if len(src) == 0 {
		return append(dst, 0)
	}
	bound := lz4.CompressBlockBound(len(src))
	dst = slices.Grow(dst, bound)
	room := dst[len(dst) : len(dst)+bound]
	if level >= firstThoroughLZ4Level {
		compressor := lz4Thorough.Get()
		defer lz4Thorough.Put(compressor)
		compressor.Level = 1 << (level - 1)
		return dst[:len(dst)+coding.Must(compressor.CompressBlock(src, room))]
	}
	compressor := lz4Fast.Get()
	defer lz4Fast.Put(compressor)
	return dst[:len(dst)+coding.Must(compressor.CompressBlock(src, room))]
}

func decompressLZ4(dst, src []byte) (int, error) {
	if len(src) == 1 && src[0] == 0 {
		return 0, nil
	}
	return lz4.UncompressBlock(src, dst)
}

func newLZ4Writer(w io.Writer, level int) io.WriteCloser {
	// The frame writer takes only the library's named levels, so this is the nearest.
	named := lz4.Fast
	if level >= firstThoroughLZ4Level {
		named = lz4.Level1 << (level - firstThoroughLZ4Level)
	}
	writer := lz4.NewWriter(w)
	coding.Check(writer.Apply(lz4.BlockSizeOption(lz4.Block256Kb), lz4.CompressionLevelOption(named)))
	return writer
}

func newLZ4Reader(r io.Reader) (io.ReadCloser, error) {
	return io.NopCloser(lz4.NewReader(r)), nil
}
