package orc

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
)

func hashValue(c *column, v types.Value) uint64 {
	switch {
	case c.kind == kindDecimal:
		text := c.Type.Format(v)
		if c.Type.Scale > 0 {
			text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
		}
		return hashBytes([]byte(text))
	case c.isTimestamp():
		return hashInt(kernels.FloorDiv(v.Int, kernels.Pow10[c.Type.Scale-3]))
	case c.Type.IsFloat():
		return hashInt(int64(math.Float64bits(v.Float)))
	case c.Type.Lane() == types.IntLane:
		return hashInt(v.Int)
	}
	return hashBytes([]byte(v.Bytes))
}

// hashInt is Thomas Wang's 64-bit hash, with the signed shifts that ORC gave it.
func hashInt(x int64) uint64 {
	x = x<<21 - x - 1
	x = (x ^ x>>24) * 265
	x = (x ^ x>>14) * 21
	x ^= x >> 28
	return uint64(x + x<<31)
}

// hashBytes is Hive's one-lane variant of Murmur3.
func hashBytes(b []byte) uint64 {
	scramble := func(k uint64) uint64 { return bits.RotateLeft64(k*0x87C37B91114253D5, 31) * 0x4CF5AD432745937F }
	h, size := uint64(104729), uint64(len(b))
	for ; len(b) >= 8; b = b[8:] {
		h = bits.RotateLeft64(h^scramble(binary.LittleEndian.Uint64(b)), 27)*5 + 0x52DCE729
	}
	var last [8]byte
	copy(last[:], b)
	h ^= scramble(binary.LittleEndian.Uint64(last[:])) ^ size
	h = (h ^ h>>33) * 0xFF51AFD7ED558CCD
	h = (h ^ h>>33) * 0xC4CEB9FE1A85EC53
	return h ^ h>>33
}
