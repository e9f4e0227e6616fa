package aggregate

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/encoding/frame"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// tally keeps each group's values, for aggregates such as the median that need them all.
// While few are distinct, it counts them. From then on it appends them as they come, and whenever they
// have doubled it sorts them and counts the repeats. So its memory follows the number of distinct values.
type tally struct {
	reduce  expr.Reducer
	counter *counter // Nil once its pairs have become entries.

	// One entry has a value, a group and a count.
	values *vector.Vector
	groups []uint32
	counts []int64

	sorted   int   // So many entries at the start are in order, and differ.
	sortSize int64 // The size at which to sort again.
	rows     []uint32
	present  vector.Vector
}

// leastSortSize keeps small sorts from being repeated.
const leastSortSize = 4 << 20

func newTally(a expr.Aggregation, arg types.Type) state {
	reduce, _ := a.(expr.Reducer)
	return &tally{reduce: reduce, counter: newCounter(arg), values: vector.Of(arg), sortSize: leastSortSize}
}

func (t *tally) add(v *vector.Vector, groups []uint32, total int) {
	if v.MayHaveNulls() {
		v, groups = t.withoutNulls(v, groups)
	}
	if v.Len == 0 {
		return
	}
	if t.counter != nil {
		t.counter.add(v, groups, total)
		if t.counter.pairs.Len() > mostCounted {
			t.stopCounting()
		}
		return
	}
	t.values.AppendVector(v)
	t.values.Nulls = t.values.Nulls[:0]
	t.groups = kernels.Grown(t.groups, v.Len)
	t.counts = kernels.Grown(t.counts, v.Len)
	for row := range v.Len {
		t.groups = append(t.groups, groupOf(groups, row))
		t.counts = append(t.counts, 1)
	}
	if t.size() > t.sortSize {
		t.sort()
	}
}

func (t *tally) withoutNulls(v *vector.Vector, groups []uint32) (*vector.Vector, []uint32) {
	t.rows = kernels.Sequence(t.rows, 0, v.Len)
	t.rows = slices.DeleteFunc(t.rows, func(row uint32) bool { return v.IsNull(int(row)) })
	t.present.Take(v, t.rows)
	for i, row := range t.rows {
		t.rows[i] = groupOf(groups, int(row))
	}
	return &t.present, t.rows
}

func (t *tally) stopCounting() {
	if t.counter != nil {
		t.appendEntries(t.counter.entries())
		t.counter = nil
	}
}

func (t *tally) appendEntries(values *vector.Vector, groups []uint32, counts []int64) {
	t.values.AppendVector(values)
	t.groups = append(t.groups, groups...)
	t.counts = append(t.counts, counts...)
}

func (t *tally) finish(out *vector.Vector, row, group int, values int64) error {
	t.sort()
	first, _ := slices.BinarySearch(t.groups, uint32(group))
	end, _ := slices.BinarySearch(t.groups, uint32(group)+1)
	return t.reduce(out, row, expr.Tallied{Values: t.values, First: first, Counts: t.counts[first:end], Total: values})
}

func (*tally) canFail() bool { return true }

func (t *tally) size() int64 {
	size := t.values.Size() + 12*int64(len(t.groups))
	if t.counter != nil {
		size += t.counter.size()
	}
	return size
}

func (t *tally) save(w Writer, _ types.Type, _ int) {
	t.sort()
	w.Vector(t.values)
	w.Ints(kernels.Converted[int64](nil, t.groups)...)
	w.Ints(t.counts...)
}

func (t *tally) merge(r Reader, arg types.Type, into []uint32, _ int) {
	values := r.Vector(arg, frame.AnyRows)
	groups := translate(r, r.Ints(values.Len), into)
	counts := r.Ints(values.Len)
	if r.Require(len(groups) == values.Len) {
		t.sort()
		t.appendEntries(values, groups, counts)
		t.takeInLater(true)
	}
}
