package expr

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/scanlab/scanlab/core/engine/table"
)

// outcomes gives, for each comparison, its result where the left side is less, equal and greater.
var outcomes = map[string][3]int64{
	"=": {0, 1, 0}, "<>": {1, 0, 1}, "<": {1, 0, 0}, "<=": {1, 1, 0}, ">": {0, 0, 1}, ">=": {0, 1, 1},
}

// compareKernel keeps its loops in a named function. Once the compiler has inlined a function that
// returns a closure, it no longer inlines the calls inside that closure.
func compareKernel(outcome [3]int64) kernel {
	return func(out *table.Vector, args []*table.Vector) error {
		compareAll(out.Ints, args[0], args[1], outcome)
		return nil
	}
}

func compareAll(dst []int64, a, b *table.Vector, outcome [3]int64) {
	less := outcome[0]
	equal := outcome[1]
	greater := outcome[2]
	switch a.Type.Lane() {
	case table.IntLane:
		xs, ys := a.Ints[:len(dst)], b.Ints[:len(dst)]
		for i, x := range xs {
			y := ys[i]
			dst[i] = less&table.Bit[int64](x < y) | equal&table.Bit[int64](x == y) | greater&table.Bit[int64](x > y)
		}
	case table.FloatLane:
		xs, ys := a.Floats[:len(dst)], b.Floats[:len(dst)]
		for i, x := range xs {
			y := ys[i]
			below := table.Bit[int64](x < y)
			same := table.Bit[int64](x == y)
			above := table.Bit[int64](x > y)
			dst[i] = less&below | equal&same | greater&above
			if below|same|above == 0 {
				dst[i] = outcome[1+table.Bit[int](math.IsNaN(x))-table.Bit[int](math.IsNaN(y))]
			}
		}
	case table.WideLane:
		for i, x := range a.Wides {
			dst[i] = outcome[1+x.Cmp(b.Wides[i])]
		}
	case table.BytesLane:
		if less == greater {
			compareBytesForEquality(dst, a, b, equal, less)
			return
		}
		for i := range dst {
			dst[i] = outcome[1+bytes.Compare(a.Bytes(i), b.Bytes(i))]
		}
	}
}

// compareBytesForEquality compares in full only the values whose lengths and first eight bytes agree.
func compareBytesForEquality(dst []int64, a, b *table.Vector, equal, unequal int64) {
	xs := a.Extents[:len(dst)]
	ys := b.Extents[:len(dst)]
	xData := a.Data
	yData := b.Data
	for i, x := range xs {
		y, size := ys[i], x.End-x.Start
		dst[i] = unequal
		if size != y.End-y.Start {
			continue
		}
		if size >= 8 && binary.LittleEndian.Uint64(xData[x.Start:]) != binary.LittleEndian.Uint64(yData[y.Start:]) {
			continue
		}
		if table.SameBytes(xData[x.Start:x.End], yData[y.Start:y.End]) {
			dst[i] = equal
		}
	}
}

// inKernel tests membership of a sorted list. A null in the list makes every miss null.
func inKernel(t table.Type, values []table.Value) kernel {
	hasNull := values[len(values)-1].Null
	if hasNull {
		values = values[:len(values)-1]
	}
	find := func(dst []int64, v *table.Vector) {
		for i := range dst {
			_, found := slices.BinarySearchFunc(values, v.Value(i), t.Compare)
			dst[i] = table.Bit[int64](found)
		}
	}
	switch t.Lane() {
	case table.IntLane:
		find = intFinder(values)
	case table.BytesLane:
		find = bytesFinder(values)
	}
	return func(out *table.Vector, args []*table.Vector) error {
		find(out.Ints, args[0])
		for i := 0; hasNull && i < out.Len; i++ {
			if out.Ints[i] == 0 {
				out.SetNull(i)
			}
		}
		return nil
	}
}

// intFinder hashes the list into a mostly empty table. It searches the list only where several values share a slot.
func intFinder(values []table.Value) func(dst []int64, v *table.Vector) {
	type slot struct{ value, count int64 }
	width := min(16, bits.Len(uint(len(values)))+4)
	slots := make([]slot, 1<<width)
	shift := uint(64-width) & 63
	ints := make([]int64, len(values))
	for i, v := range values {
		s := &slots[uint64(v.Int)*table.Spread>>shift]
		ints[i] = v.Int
		s.value = v.Int
		s.count++
	}
	return func(dst []int64, v *table.Vector) {
		for i, x := range v.Ints {
			s := slots[uint64(x)*table.Spread>>shift]
			dst[i] = s.count & table.Bit[int64](s.value == x)
			if s.count > 1 {
				_, found := slices.BinarySearch(ints, x)
				dst[i] = table.Bit[int64](found)
			}
		}
	}
}

func bytesFinder(values []table.Value) func(dst []int64, v *table.Vector) {
	texts := make(map[string]bool, len(values))
	for _, v := range values {
		texts[v.Bytes] = true
	}
	return func(dst []int64, v *table.Vector) { findAll(dst, v, texts) }
}

func findAll(dst []int64, v *table.Vector, texts map[string]bool) {
	for i := range dst {
		dst[i] = table.Bit[int64](texts[string(v.Bytes(i))])
	}
}
