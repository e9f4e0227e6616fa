package expr

import (
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// interval is a range of values; a nil end is unbounded.
type interval struct{ low, high *source.Bound }

func point(v table.Value) interval {
	end := &source.Bound{Value: v}
	return interval{end, end}
}

func (i interval) isPoint() bool { return i.low != nil && i.low == i.high }

// complement returns the gaps around ascending intervals.
func complement(set []interval) (gaps []interval) {
	var from *source.Bound
	for _, i := range set {
		if i.low != nil {
			gaps = append(gaps, interval{from, &source.Bound{Value: i.low.Value, Open: !i.low.Open}})
		}
		if i.high == nil {
			return gaps
		}
		from = &source.Bound{Value: i.high.Value, Open: !i.high.Open}
	}
	return append(gaps, interval{low: from})
}

// preimage returns the values of the node's column for which the node lies in the set.
func (n *Node) preimage(set []interval) (result []interval, ok bool) {
	column, finite := n, false
	for column.monotone {
		finite = finite || column.finite
		column = column.args[0]
	}
	if column.op != opColumn || column.Type.Lane() != table.IntLane {
		return set, n.op == opColumn
	}
	least, most := column.Type.Bounds()
	inType := func(b *source.Bound) bool { return b == nil || b.Value.Int >= least && b.Value.Int <= most }
	for _, i := range set {
		if n == column && inType(i.low) && inType(i.high) {
			result = append(result, i)
		} else if found, ok := n.search(i, column.Type, finite); ok {
			result = append(result, found)
		}
	}
	return result, true
}

// search finds by bisection the ints that a monotone node maps into an interval.
// One method thus serves every cast, year() and date_trunc(), and is exact.
// With finite, infinite dates are left out, as the node is null for them.
func (n *Node) search(i interval, column table.Type, finite bool) (found interval, ok bool) {
	least, most := column.Bounds()
	if finite {
		least, most = 1-column.Infinity(), column.Infinity()-1
		found.low = &source.Bound{Value: table.Value{Int: least - 1}, Open: true}
		found.high = &source.Bound{Value: table.Value{Int: most + 1}, Open: true}
	}
	probe := table.VectorOf(column, table.Value{})
	// firstAbove returns the first int that maps above b, or onto it too if ties count.
	firstAbove := func(b *source.Bound, ties bool) (int64, bool) {
		above := func(x int64) bool {
			probe.Ints[0] = x
			v, err := n.eval(oneColumn{probe})
			if err != nil || v.IsNull(0) {
				return x > 0 // Only values far from zero overflow.
			}
			order := n.Type.Compare(v.Value(0), b.Value)
			return order > 0 || order == 0 && ties
		}
		lo, hi := least, most
		for lo < hi {
			if middle := lo + int64(uint64(hi-lo)/2); above(middle) {
				hi = middle
			} else {
				lo = middle + 1
			}
		}
		return lo, above(lo)
	}
	first, last := least, most
	if i.low != nil {
		first, ok = firstAbove(i.low, !i.low.Open)
		if !ok {
			return found, false
		}
		found.low = &source.Bound{Value: table.Value{Int: first}}
	}
	if i.high != nil {
		if past, exists := firstAbove(i.high, i.high.Open); exists {
			if past <= first {
				return found, false
			}
			// "Before the 15th" reads better than "up to the 14th at 23:59:59.999999".
			last, found.high = past-1, &source.Bound{Value: table.Value{Int: past}, Open: true}
		}
	}
	if first == last {
		return point(table.Value{Int: first}), true
	}
	return found, true
}
