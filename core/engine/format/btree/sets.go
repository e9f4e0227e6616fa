package btree

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// cut is a point between the values of a column, where null is the greatest.
type cut struct {
	value table.Value
	after bool // It lies just after the value, not just before.
	start bool // It lies before every value.
}

type interval struct{ from, to cut }

// valueSet is the values of a column that a predicate admits: ascending intervals that don't touch.
type valueSet struct {
	table.Type
	intervals []interval
}

func (s valueSet) order(a, b cut) int {
	if a.start || b.start {
		return table.Bit[int](b.start) - table.Bit[int](a.start)
	}
	if order := s.Compare(a.value, b.value); order != 0 {
		return order
	}
	return table.Bit[int](a.after) - table.Bit[int](b.after)
}

func only(v table.Value) interval { return interval{cut{value: v}, cut{value: v, after: true}} }

func (s valueSet) isPoints() bool {
	return !slices.ContainsFunc(s.intervals, func(i interval) bool { return i.from.start || s.Compare(i.from.value, i.to.value) != 0 })
}

func (s valueSet) has(v table.Value) bool {
	at, _ := slices.BinarySearchFunc(s.intervals, cut{value: v, after: true}, func(i interval, c cut) int { return s.order(i.to, c) })
	return at < len(s.intervals) && s.order(s.intervals[at].from, cut{value: v}) <= 0
}

// admitted returns the values of a column that rows which meet p can have, or false if p allows any.
//
// A condition with an obstacle counts for nothing, even where its bounds are known. Row stores
// don't see through year(c) = 2026 in general, and this one is to show how they behave.
func admitted(p *source.Predicate, column int, t table.Type) (set valueSet, limited bool) {
	set.Type = t
	null := table.Value{Null: true}
	switch {
	case p.Op == source.And || p.Op == source.Or:
		return combined(p, column, t)
	case p.Op == source.Opaque || p.Column != column || p.Obstacle != source.NoObstacle:
		return set, false
	case p.Op == source.IsNull:
		set.intervals = []interval{only(null)}
	case p.Op == source.In:
		for _, v := range p.Values {
			set.intervals = append(set.intervals, only(v))
		}
	default:
		i := interval{cut{start: true}, cut{value: null}}
		if p.Low != nil {
			i.from = cut{value: p.Low.Value, after: p.Low.Open}
		}
		if p.High != nil {
			i.to = cut{value: p.High.Value, after: !p.High.Open}
		}
		if set.order(i.from, i.to) < 0 {
			set.intervals = []interval{i}
		}
	}
	return set, true
}

// combined sweeps over the ends of the terms' intervals, and keeps the stretches that enough of them cover.
func combined(p *source.Predicate, column int, t table.Type) (valueSet, bool) {
	type end struct {
		cut
		step int
	}
	var ends []end
	set, limiting := valueSet{Type: t}, 0
	for i := range p.Terms {
		term, limited := admitted(&p.Terms[i], column, t)
		limiting += table.Bit[int](limited)
		for _, in := range term.intervals {
			ends = append(ends, end{in.from, 1}, end{in.to, -1})
		}
	}
	needed := limiting
	if p.Op == source.Or {
		needed = table.Bit[int](limiting == len(p.Terms))
	}
	if needed == 0 {
		return set, false
	}
	slices.SortFunc(ends, func(a, b end) int { return set.order(a.cut, b.cut) })
	depth, inside := 0, false
	for i, e := range ends {
		depth += e.step
		if i+1 < len(ends) && set.order(e.cut, ends[i+1].cut) == 0 || inside == (depth >= needed) {
			continue
		}
		inside = !inside
		if inside {
			set.intervals = append(set.intervals, interval{from: e.cut})
		} else {
			set.intervals[len(set.intervals)-1].to = e.cut
		}
	}
	return set, true
}

// findLeaf returns the first condition on a column that passes a test, or nil.
func findLeaf(p *source.Predicate, column int, test func(*source.Predicate) bool) *source.Predicate {
	for i := range p.Terms {
		if found := findLeaf(&p.Terms[i], column, test); found != nil {
			return found
		}
	}
	if len(p.Terms) == 0 && slices.Contains(p.Columns, column) && test(p) {
		return p
	}
	return nil
}

// flatten lists the terms that are joined by op, however they were bracketed.
func flatten(p *source.Predicate, op source.Op) (terms []*source.Predicate) {
	if p.Op != op {
		return []*source.Predicate{p}
	}
	for i := range p.Terms {
		terms = append(terms, flatten(&p.Terms[i], op)...)
	}
	return terms
}
