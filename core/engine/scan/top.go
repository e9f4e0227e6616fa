package scan

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// top drops the rows that can't be among the first few in order, before their other columns are decoded.
type top struct {
	plan *Plan
	room int
	// last holds the sort keys of the last row that is in so far, once there are enough.
	last []*vector.Vector

	// A row's rank is a rough number for its first sort key; see roughRanks. A row whose rank is above the bound is out.
	ranks, lanes []uint64
	entryRanks   []uint64
	dict         *vector.Vector // The dictionary that entryRanks is for.
	passes       []uint8        // 1 for each of its entries whose rank is at most passesBound.
	passesBound  uint64
	rows         []uint32
	keys         []*vector.Vector
}

// lend gives t the memory of an earlier query.
func (t *top) lend() {
	kernels.Uint64s.Lend(&t.ranks, &t.entryRanks)
	kernels.Uint32s.Lend(&t.rows)
}

// recycle follows the last batch.
func (t *top) recycle() {
	kernels.Uint64s.Recycle(&t.ranks, &t.entryRanks)
	kernels.Uint32s.Recycle(&t.rows)
}

// setLast notes the last row that is in. From now on, a row gets in only if it sorts before that one.
func (t *top) setLast(outputs []*vector.Vector, row int) {
	t.last = t.last[:0]
	for _, key := range t.plan.order {
		v := outputs[key.output]
		t.last = append(t.last, vector.Of(v.Type, v.Value(row)))
	}
}

// dropMost drops the rows that a quick test of the first key rules out. It returns that key for the rest, and the bound on their ranks.
func (t *top) dropMost(b *expr.Batch) (v *vector.Vector, bound uint64, err error) {
	first := t.plan.order[0]
	v, err = t.plan.outputs[first.output].Eval(b)
	if err != nil || t.last == nil {
		return v, math.MaxUint64, err
	}
	t.lanes = roughRanks(t.lanes, t.last[0], first)
	bound = t.lanes[0]
	n := t.preselect(v, first, bound)
	if n == v.Len {
		return v, bound, nil
	}
	b.Keep(t.rows[:n], everyColumn)
	if n > 0 {
		v, err = t.plan.outputs[first.output].Eval(b)
	}
	return v, bound, err
}

func (t *top) narrow(b *expr.Batch) error {
	v, bound, err := t.dropMost(b)
	if err != nil || b.Len() == 0 {
		return err
	}
	first := t.plan.order[0]
	t.rank(v, first)
	if t.within(bound) > 4*t.room {
		t.within(min(bound, t.batchBound()))
	}
	tied := slices.ContainsFunc(t.rows, func(row uint32) bool { return t.ranks[row] == bound })
	b.Keep(t.rows, everyColumn)
	if !tied || t.last == nil {
		return nil
	}
	return t.breakTies(b)
}

func everyColumn(int) bool { return true }

// preselect lists in t.rows the rows within the bound, and maybe more, and returns how many they are.
// Where it has no quick way to do so, it lists none and returns v.Len.
func (t *top) preselect(v *vector.Vector, key sortKey, bound uint64) (n int) {
	if t.last[0].IsNull(0) || key.nullsFirst && len(v.Nulls) > 0 {
		return v.Len
	}
	t.rows = kernels.Sized(t.rows, v.Len)
	last := t.last[0].Value(0)
	switch {
	case v.Dict != nil:
		n = kernels.SelectCodes(t.rows, v.Codes, t.passingEntries(v, key, bound))
	case len(v.Ints) > 0 && key.descending:
		n = kernels.SelectInts(t.rows, v.Ints, last.Int, math.MaxInt64)
	case len(v.Ints) > 0:
		n = kernels.SelectInts(t.rows, v.Ints, math.MinInt64, last.Int)
	case len(v.Floats) > 0 && key.descending:
		n = kernels.SelectFloats(t.rows, v.Floats, last.Float, math.NaN())
	case len(v.Floats) > 0:
		n = kernels.SelectFloats(t.rows, v.Floats, math.Inf(-1), last.Float)
	default:
		return v.Len
	}
	return n
}

// passingEntries marks the entries of a dictionary that are within the bound. A large one keeps its marks from an earlier bound.
func (t *top) passingEntries(v *vector.Vector, key sortKey, bound uint64) []uint8 {
	t.rankEntries(v.Dict, key)
	if len(t.passes) == 0 || t.passesBound != bound && v.Dict.Len <= v.Len {
		t.passes = kernels.Sized(t.passes, v.Dict.Len)
		t.passesBound = bound
		for i, rank := range t.entryRanks {
			t.passes[i] = kernels.Bit[uint8](rank <= bound)
		}
	}
	return t.passes
}

func (t *top) rankEntries(dict *vector.Vector, key sortKey) {
	if t.dict != dict {
		t.dict = dict
		t.entryRanks = roughRanks(t.entryRanks, dict, key)
		t.passes = t.passes[:0]
	}
}

func (t *top) rank(v *vector.Vector, key sortKey) {
	if v.Dict == nil {
		t.ranks = roughRanks(t.ranks, v, key)
		return
	}
	t.rankEntries(v.Dict, key)
	t.ranks = kernels.Sized(t.ranks, v.Len)
	kernels.Gather(t.ranks, t.entryRanks, v.Codes)
}

// within lists the rows whose rank is at most bound, and counts them.
func (t *top) within(bound uint64) int {
	rows, n := kernels.Sized(t.rows, len(t.ranks)), 0
	for at := 0; at < len(t.ranks); at++ {
		if r := t.ranks[at:]; len(r) >= 4 && r[0] > bound && r[1] > bound && r[2] > bound && r[3] > bound {
			at += 3
			continue
		}
		rows[n] = uint32(at)
		n += kernels.Bit[int](t.ranks[at] <= bound)
	}
	t.rows = rows[:n]
	return n
}

// batchBound returns a bound that at least t.room rows of this batch are within. It splits the rows in turn among
// t.room lanes, and takes the highest of the lanes' lowest ranks. That is tight for both sorted and shuffled rows.
func (t *top) batchBound() uint64 {
	t.lanes = append(t.lanes[:0], t.ranks[:t.room]...)
	for ranks := range slices.Chunk(t.ranks, t.room) {
		for lane, rank := range ranks {
			t.lanes[lane] = min(t.lanes[lane], rank)
		}
	}
	return slices.Max(t.lanes)
}

// breakTies keeps the rows that come before the last one by all of the keys.
func (t *top) breakTies(b *expr.Batch) (err error) {
	t.keys = kernels.Sized(t.keys, len(t.plan.order))
	for k, key := range t.plan.order {
		if t.keys[k], err = t.plan.outputs[key.output].Eval(b); err != nil {
			return err
		}
	}
	t.rows = t.rows[:0]
	for row := range b.Len() {
		order := 0
		for k := 0; k < len(t.keys) && order == 0; k++ {
			order = t.plan.order[k].compare(t.keys[k], row, t.last[k], 0)
		}
		if order < 0 {
			t.rows = append(t.rows, uint32(row))
		}
	}
	b.Keep(t.rows, everyColumn)
	return nil
}

// compare orders row i of a and row j of b, which is flat.
func (key sortKey) compare(a *vector.Vector, i int, b *vector.Vector, j int) (order int) {
	if a.Dict != nil {
		a, i = a.Dict, int(a.Codes[i])
	}
	nullA, nullB := a.IsNull(i), b.IsNull(j)
	switch {
	case nullA || nullB:
		return kernels.Bit[int](nullA != key.nullsFirst) - kernels.Bit[int](nullB != key.nullsFirst)
	case len(a.Ints) > 0:
		order = cmp.Compare(a.Ints[i], b.Ints[j])
	case len(a.Floats) > 0:
		order = cmp.Compare(types.FloatKey(a.Floats[i]), types.FloatKey(b.Floats[j]))
	case len(a.Wides) > 0:
		order = a.Wides[i].Cmp(b.Wides[j])
	default:
		order = bytes.Compare(a.Bytes(i), b.Bytes(j))
	}
	if key.descending {
		return -order
	}
	return order
}

// roughRanks numbers the rows of a flat vector so that one with a lower number comes first, in any batch. Equal numbers say nothing.
func roughRanks(dst []uint64, v *vector.Vector, key sortKey) []uint64 {
	dst = kernels.Sized(dst, v.Len)
	flip := -kernels.Bit[uint64](key.descending)
	signed := flip ^ 1<<63
	for i, x := range v.Ints {
		dst[i] = uint64(x) ^ signed
	}
	for i, f := range v.Floats {
		dst[i] = uint64(types.FloatKey(f)) ^ signed
	}
	for i, w := range v.Wides {
		x, fits := types.Narrow(w)
		if !fits {
			x = w.HighBits()>>63 ^ math.MaxInt64
		}
		dst[i] = uint64(x) ^ signed
	}
	for i := range v.Extents {
		dst[i] = sorting.Prefix(v.Bytes(i)) ^ flip
	}
	for i, null := range v.Nulls {
		if null {
			dst[i] = kernels.Bit[uint64](key.nullsFirst) - 1
		}
	}
	return dst
}
