// Package valueset holds sets of a column's values as sorted lists of intervals, and finds the set that a predicate admits.
//
// Null counts as the greatest value, as it does in an index. An interval holds it only if its High bound is null.
package valueset

import (
	"cmp"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Interval is the values from Low to High. A nil bound sets no limit, but leaves out null.
type Interval struct{ Low, High *source.Bound }

// Point returns the interval that holds one value. Its two bounds are the same pointer.
func Point(v types.Value) Interval {
	bound := &source.Bound{Value: v}
	return Interval{bound, bound}
}

// Below reports whether a value lies before the interval.
func (i Interval) Below(t types.Type, v types.Value) bool {
	if i.Low == nil {
		return false
	}
	order := t.Compare(v, i.Low.Value)
	return order < 0 || order == 0 && i.Low.Open
}

// Above reports whether a value lies after the interval.
func (i Interval) Above(t types.Type, v types.Value) bool {
	if i.High == nil {
		return v.Null
	}
	order := t.Compare(v, i.High.Value)
	return order > 0 || order == 0 && i.High.Open
}

// Has reports whether the interval holds a value.
func (i Interval) Has(t types.Type, v types.Value) bool { return !i.Below(t, v) && !i.Above(t, v) }

// Complement returns the gaps around some ascending intervals. Neither they nor the gaps hold null.
func Complement(intervals []Interval) (gaps []Interval) {
	var from *source.Bound
	for _, i := range intervals {
		if i.Low != nil {
			gaps = append(gaps, Interval{from, opposite(i.Low)})
		}
		if i.High == nil {
			return gaps
		}
		from = opposite(i.High)
	}
	return append(gaps, Interval{Low: from})
}

// opposite returns the bound of the values on the other side of b.
func opposite(b *source.Bound) *source.Bound { return &source.Bound{Value: b.Value, Open: !b.Open} }

// Cut is a position between two values, where an interval starts or ends.
type Cut struct {
	Value types.Value
	After bool // It lies just after Value, and not just before it.
	Start bool // It lies before every value, and Value is not used.
}

// From returns the position where the interval starts.
func (i Interval) From() Cut {
	if i.Low == nil {
		return Cut{Start: true}
	}
	return Cut{Value: i.Low.Value, After: i.Low.Open}
}

// To returns the position where the interval ends.
func (i Interval) To() Cut {
	if i.High == nil {
		return Cut{Value: types.Value{Null: true}}
	}
	return Cut{Value: i.High.Value, After: !i.High.Open}
}

func compareCuts(t types.Type, a, b Cut) int {
	if a.Start || b.Start {
		return compareBools(b.Start, a.Start)
	}
	return cmp.Or(t.Compare(a.Value, b.Value), compareBools(a.After, b.After))
}

// compareBools puts false before true.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
