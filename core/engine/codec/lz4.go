package codec

import (
	"github.com/pierrec/lz4/v4"

	"github.com/scanlab/scanlab/core/engine/lean"
)

var (
	lz4Fast pool[lz4.CompressorCCompat]
	lz4High pool[lz4.CompressorHC]
)

// lz4Depth follows the lz4 command: levels 1 and 2 are the fast search, and each
// level from 3 on doubles the matches that the thorough one tries.
func lz4Depth(level int) lz4.CompressionLevel {
	if level < 3 {
		return lz4.Fast
	}
	return 1 << (level - 1)
}

func compressLZ4(dst, src []byte, level int) []byte {
	if lean.Build {
		panic(lean.Missing{})
	}
	if len(src) == 0 {
		return append(dst, 0)
	}
	dst, room := withRoom(dst, lz4.CompressBlockBound(len(src)))
	if depth := lz4Depth(level); depth != lz4.Fast {
		c := lz4High.get(zero)
		defer lz4High.put(c)
		c.Level = depth
		return dst[:len(dst)+must(c.CompressBlock(src, room))]
	}
	c := lz4Fast.get(zero)
	defer lz4Fast.put(c)
	return dst[:len(dst)+must(c.CompressBlock(src, room))]
}

func decompressLZ4(dst, src []byte) (int, error) {
	if len(src) == 1 && src[0] == 0 {
		return 0, nil
	}
	return lz4.UncompressBlock(src, dst)
}

// lz4StreamLevel is the nearest of the named levels, which are all that the frame writer takes.
func lz4StreamLevel(level int) lz4.CompressionLevel {
	if level < 3 {
		return lz4.Fast
	}
	return lz4.Level1 << (level - 3)
}
