package valueset

import (
	"cmp"
	"slices"
	"sort"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Set is some values of a type, as ascending intervals. None ends where it starts, and no two touch.
type Set struct {
	Type      types.Type
	Intervals []Interval
}

// Has reports whether the set holds a value.
func (s Set) Has(v types.Value) bool {
	at := sort.Search(len(s.Intervals), func(i int) bool { return !s.Intervals[i].Above(s.Type, v) })
	return at < len(s.Intervals) && !s.Intervals[at].Below(s.Type, v)
}

// IsPoints reports whether each interval is a single value.
func (s Set) IsPoints() bool {
	for _, i := range s.Intervals {
		if i.Low == nil || s.Type.Compare(i.Low.Value, i.To().Value) != 0 {
			return false
		}
	}
	return true
}

// Admitted returns the values that a column of type t can have in the rows that meet p.
// limited is false where p sets no limit on the column, and then the set means nothing.
// A leaf of p for which ignore returns true sets no limit. ignore may be nil.
func Admitted(p *source.Predicate, column int, t types.Type, ignore func(leaf *source.Predicate) bool) (set Set, limited bool) {
	if p.Op != source.And && p.Op != source.Or {
		if p.Op == source.Opaque || p.Column != column || ignore != nil && ignore(p) {
			return Set{Type: t}, false
		}
		return Set{t, leafIntervals(p, t)}, true
	}
	var sets []Set
	for i := range p.Terms {
		if term, ok := Admitted(&p.Terms[i], column, t, ignore); ok {
			sets = append(sets, term)
		}
	}
	switch {
	case p.Op == source.And && len(sets) > 0:
		return heldBy(len(sets), t, sets), true
	case p.Op == source.Or && len(sets) == len(p.Terms):
		return heldBy(1, t, sets), true
	}
	return Set{Type: t}, false
}

func leafIntervals(leaf *source.Predicate, t types.Type) (intervals []Interval) {
	switch leaf.Op {
	case source.IsNull:
		return []Interval{Point(types.Value{Null: true})}
	case source.In:
		for _, v := range leaf.Values {
			intervals = append(intervals, Point(v))
		}
		return intervals
	}
	// NotNull has no bounds, and so is the interval of all other values.
	between := Interval{leaf.Low, leaf.High}
	if compareCuts(t, between.From(), between.To()) >= 0 {
		return nil
	}
	return []Interval{between}
}

// heldBy returns the values that n of some sets hold: their union for 1, and their intersection for len(sets).
// It passes over the ends of their intervals in order, and counts the intervals that are open.
func heldBy(n int, t types.Type, sets []Set) Set {
	type end struct {
		cut   Cut
		bound *source.Bound
		step  int // 1 where an interval starts, and -1 where it ends.
	}
	var ends []end
	for _, set := range sets {
		for _, i := range set.Intervals {
			ends = append(ends, end{i.From(), i.Low, 1}, end{i.To(), i.High, -1})
		}
	}
	slices.SortFunc(ends, func(a, b end) int {
		// Where intervals touch, a union opens the next one first. An intersection closes the last one first.
		if n == 1 {
			return cmp.Or(compareCuts(t, a.cut, b.cut), b.step-a.step)
		}
		return cmp.Or(compareCuts(t, a.cut, b.cut), a.step-b.step)
	})
	result := Set{Type: t}
	var low *source.Bound
	open := 0
	for _, e := range ends {
		if e.step < 0 && open == n {
			result.Intervals = append(result.Intervals, Interval{low, e.bound})
		}
		open += e.step
		if e.step > 0 && open == n {
			low = e.bound
		}
	}
	return result
}
