package table

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Ranks returns a number for each row of v, in the memory of dst, that orders
// the rows as Type.Compare does. Null rows get arbitrary numbers.
func Ranks(dst []uint64, v *Vector) []uint64 {
	dst = Sized(dst, v.Len)
	switch {
	case v.Dict != nil && v.Dict.Len > 2*v.Len:
		return Ranks(dst, v.Flat(new(Vector)))
	case v.Dict != nil:
		Gather(dst, Ranks(nil, v.Dict), v.Codes)
	case v.Type.Lane() == IntLane:
		for i, x := range v.Ints {
			dst[i] = uint64(x) ^ 1<<63
		}
	case v.Type.Lane() == FloatLane:
		for i, f := range v.Floats {
			dst[i] = uint64(FloatKey(f)) ^ 1<<63
		}
	case v.Type.Lane() == WideLane:
		rankWides(dst, v.Wides)
	default:
		rankBytes(dst, v, Sequence(nil, 0, v.Len), 0, 0)
	}
	return dst
}

func rankWides(dst []uint64, values []Wide) {
	sorter, narrow := NewSorter(len(values)), true
	for i, w := range values {
		x, fits := Narrow(w)
		dst[i], narrow = uint64(x)^1<<63, narrow && fits
	}
	if narrow {
		return
	}
	for _, half := range []func(Wide) uint64{Wide.LowBits, func(w Wide) uint64 { return uint64(w.HighBits()) ^ 1<<63 }} {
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
func rankBytes(dst []uint64, v *Vector, rows []uint32, depth int, rank uint64) uint64 {
	const few, deepest = 16, 256
	if len(rows) <= few || depth > deepest {
		compare := func(a, b uint32) int { return bytes.Compare(v.Bytes(int(a))[depth:], v.Bytes(int(b))[depth:]) }
		slices.SortFunc(rows, compare)
		for i, row := range rows {
			rank += Bit[uint64](i > 0 && compare(rows[i-1], row) != 0)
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
