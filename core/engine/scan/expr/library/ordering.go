package library

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// compareRows orders row i of two flat vectors of one type. Neither value is null.
func compareRows(a, b *vector.Vector, i int) int {
	switch {
	case len(a.Ints) > 0:
		return cmp.Compare(a.Ints[i], b.Ints[i])
	case len(a.Floats) > 0:
		return cmp.Compare(types.FloatKey(a.Floats[i]), types.FloatKey(b.Floats[i]))
	case len(a.Wides) > 0:
		return a.Wides[i].Cmp(b.Wides[i])
	}
	return bytes.Compare(a.Bytes(i), b.Bytes(i))
}

// copyRow sets a row of out from one of a flat vector in the same lane.
func copyRow(out *vector.Vector, to int, v *vector.Vector, from int) {
	switch {
	case v.IsNull(from):
		out.SetNull(to)
	case len(v.Ints) > 0:
		out.Ints[to] = v.Ints[from]
	case len(v.Floats) > 0:
		out.Floats[to] = v.Floats[from]
	case len(v.Wides) > 0:
		out.Wides[to] = v.Wides[from]
	default:
		out.SetBytes(to, v.Bytes(from))
	}
}

// bestKernel picks the greatest or the least of its arguments. They come in pairs: a value, and its sort key.
func bestKernel(greatest bool) expr.Kernel {
	better := -1
	if greatest {
		better = 1
	}
	return func(out *vector.Vector, args []*vector.Vector) error {
		for i := range out.Len {
			best := 0
			for at := 2; at < len(args); at += 2 {
				if !args[at].IsNull(i) && (args[best].IsNull(i) || compareRows(args[at+1], args[best+1], i) == better) {
					best = at
				}
			}
			copyRow(out, i, args[best], i)
		}
		return nil
	}
}

// keyed returns bytes that hold a value and that order as its keys do. Rows whose keys tie order as their values do.
// An aggregate of one argument can then work on several.
//
//	for each key, and then for the value: a null mark, and bytes in its order | the value | where the value starts, in 4 bytes
func keyed(c *call, value *node, order []expr.Ordering) *node {
	value = value.Canonical()
	order = append(order[:len(order):len(order)], expr.Ordering{Key: value})
	args := []*node{value}
	name := "keyed "
	for _, o := range order {
		args = append(args, o.Key.SortKey())
		name += map[bool]string{true: "d", false: "a"}[o.Descending] + map[bool]string{true: "f", false: "l"}[o.NullsFirst]
	}
	pack := building(binaryType, func(dst []byte, r row) []byte {
		for k, o := range order {
			dst = appendKey(dst, r.args[k+1], r.i, o)
		}
		start := len(dst)
		return binary.BigEndian.AppendUint32(appendPacked(dst, r.args[0], r.i), uint32(start))
	})
	return c.Make(step(name, owningNulls(pack)), args...)
}

func appendKey(dst []byte, v *vector.Vector, i int, o expr.Ordering) []byte {
	const (
		nullFirst = iota
		present
		nullLast
	)
	switch {
	case v.IsNull(i) && o.NullsFirst:
		return append(dst, nullFirst)
	case v.IsNull(i):
		return append(dst, nullLast)
	}
	dst = append(dst, present)
	start := len(dst)
	switch {
	case len(v.Ints) > 0:
		dst = binary.BigEndian.AppendUint64(dst, uint64(v.Ints[i])^signBit)
	case len(v.Floats) > 0:
		dst = binary.BigEndian.AppendUint64(dst, uint64(types.FloatKey(v.Floats[i]))^signBit)
	case len(v.Wides) > 0:
		dst = binary.BigEndian.AppendUint64(dst, uint64(v.Wides[i].HighBits())^signBit)
		dst = binary.BigEndian.AppendUint64(dst, v.Wides[i].LowBits())
	default:
		// Text ends in two zeros, so a zero inside it is followed by 255.
		for _, b := range v.Bytes(i) {
			dst = append(dst, b)
			if b == 0 {
				dst = append(dst, 255)
			}
		}
		dst = append(dst, 0, 0)
	}
	for at := start; o.Descending && at < len(dst); at++ {
		dst[at] = ^dst[at]
	}
	return dst
}

// appendPacked appends nothing for a null, and otherwise a 1 and the value.
func appendPacked(dst []byte, v *vector.Vector, i int) []byte {
	if v.IsNull(i) {
		return dst
	}
	dst = append(dst, 1)
	switch {
	case len(v.Ints) > 0:
		return binary.BigEndian.AppendUint64(dst, uint64(v.Ints[i]))
	case len(v.Floats) > 0:
		return binary.BigEndian.AppendUint64(dst, math.Float64bits(v.Floats[i]))
	case len(v.Wides) > 0:
		return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(dst, uint64(v.Wides[i].HighBits())), v.Wides[i].LowBits())
	}
	return append(dst, v.Bytes(i)...)
}

// setFromKeyed sets a row to the value that keyed bytes hold.
func setFromKeyed(out *vector.Vector, i int, packed []byte) {
	end := len(packed) - 4
	value := packed[binary.BigEndian.Uint32(packed[end:]):end]
	if len(value) == 0 {
		out.SetNull(i)
		return
	}
	value = value[1:]
	switch out.Type.Lane() {
	case types.IntLane:
		out.Ints[i] = int64(binary.BigEndian.Uint64(value))
	case types.FloatLane:
		out.Floats[i] = math.Float64frombits(binary.BigEndian.Uint64(value))
	case types.WideLane:
		out.Wides[i] = decimal128.New(int64(binary.BigEndian.Uint64(value)), binary.BigEndian.Uint64(value[8:]))
	default:
		out.SetBytes(i, value)
	}
}
