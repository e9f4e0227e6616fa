package pruning

import (
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/valueset"
	"github.com/scanlab/scanlab/core/engine/types"
)

// band is some values that the filter admits, as they are drawn: from low to high, both included. A nil end is open.
type band struct{ low, high *types.Value }

// admittedBands returns the values of a column that a predicate lets through. Null is not drawn.
func admittedBands(t types.Type, p *source.Predicate, column int) (bands []band) {
	set, _ := valueset.Admitted(p, column, t, nil)
	for _, interval := range set.Intervals {
		if interval.Low != nil && interval.Low.Value.Null {
			continue
		}
		next := band{low: edge(t, interval.Low, 1), high: edge(t, interval.High, -1)}
		if next.low != nil && next.high != nil && t.Compare(*next.low, *next.high) > 0 {
			continue
		}
		// A gap of one float or text has no width, so the bands on its two sides become one.
		last := len(bands) - 1
		if last >= 0 && t.Compare(*bands[last].high, *next.low) == 0 {
			bands[last].high = next.high
			continue
		}
		bands = append(bands, next)
	}
	return bands
}

// edge returns a bound's value. For an open bound of whole numbers, it returns the next one inwards, which is admitted.
func edge(t types.Type, b *source.Bound, inwards int64) *types.Value {
	if b == nil || b.Value.Null {
		return nil
	}
	least, most := t.Bounds()
	if b.Open && t.Lane() == types.IntLane && b.Value.Int > least && b.Value.Int < most {
		return &types.Value{Int: b.Value.Int + inwards}
	}
	return &b.Value
}
