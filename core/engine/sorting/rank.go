package sorting

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Ranks returns a number for each row of v, in the memory of dst, that orders
// the rows as Type.Compare does. Null rows get arbitrary numbers.
func Ranks(dst []uint64, v *vector.Vector) []uint64 {
	dst = kernels.Sized(dst, v.Len)
	switch {
	case v.Dict != nil && v.Dict.Len > 2*v.Len:
		return Ranks(dst, v.Flat(new(vector.Vector)))
	case v.Dict != nil:
		kernels.Gather(dst, Ranks(nil, v.Dict), v.Codes)
	case v.Type.Lane() == types.IntLane:
		for i, x := range v.Ints {
			dst[i] = uint64(x) ^ signBit
		}
	case v.Type.Lane() == types.FloatLane:
		for i, f := range v.Floats {
			dst[i] = uint64(types.FloatKey(f)) ^ signBit
		}
	case v.Type.Lane() == types.WideLane:
		rankWides(dst, v.Wides)
	default:
		rankBytes(dst, v, kernels.Sequence(nil, 0, v.Len), 0, 0)
	}
	return dst
}

func rankWides(dst []uint64, values []types.Wide) {
	narrow := true
	for i, w := range values {
		x, fits := types.Narrow(w)
		dst[i] = uint64(x) ^ signBit
		narrow = narrow && fits
	}
	if narrow {
		return
	}
	sorter := NewSorter(len(values))
	highBits := func(w types.Wide) uint64 { return uint64(w.HighBits()) ^ signBit }
	for _, half := range []func(types.Wide) uint64{types.Wide.LowBits, highBits} {
		for i, w := range values {
			dst[i] = half(w)
		}
		sorter.ByRanks(dst)
	}
	for at, row := range sorter.Order {
		dst[row] = uint64(at)
		if at > 0 && values[row] == values[sorter.Order[at-1]] {
			dst[row] = dst[sorter.Order[at-1]]
		}
	}
}

// Prefix returns the first seven bytes of b and then its length, up to 8. Where two prefixes differ, they order as the values do.
func Prefix(b []byte) uint64 {
	if len(b) >= 8 {
		return binary.BigEndian.Uint64(b)&^0xFF | 8
	}
	word := uint64(len(b))
	for i, c := range b {
		word |= uint64(c) << ((56 - 8*i) & 63)
	}
	return word
}

// rankBytes ranks rows that agree in their first depth bytes, from rank on, and returns the next rank.
// It sorts by seven bytes at a time, and goes deeper only among rows that tie.
func rankBytes(dst []uint64, v *vector.Vector, rows []uint32, depth int, rank uint64) uint64 {
	// Few rows, or rows with a very long common start, are sorted by comparison.
	const fewRows, maxDepth = 16, 256
	if len(rows) <= fewRows || depth > maxDepth {
		compare := func(a, b uint32) int { return bytes.Compare(v.Bytes(int(a))[depth:], v.Bytes(int(b))[depth:]) }
		slices.SortFunc(rows, compare)
		for i, row := range rows {
			rank += kernels.Bit[uint64](i > 0 && compare(rows[i-1], row) != 0)
			dst[row] = rank
		}
		return rank + 1
	}
	prefixes, sorter := make([]uint64, len(rows)), NewSorter(len(rows))
	for i, row := range rows {
		prefixes[i] = Prefix(v.Bytes(int(row))[depth:])
	}
	sorter.ByRanks(prefixes)
	order := sorter.Order
	for start, end := 0, 0; start < len(order); start = end {
		prefix := prefixes[order[start]]
		for ; end < len(order) && prefixes[order[end]] == prefix; end++ {
			order[end] = rows[order[end]]
			dst[order[end]] = rank
		}
		if end-start > 1 && prefix&0xFF == 8 {
			rank = rankBytes(dst, v, order[start:end], depth+7, rank)
		} else {
			rank++
		}
	}
	return rank
}
