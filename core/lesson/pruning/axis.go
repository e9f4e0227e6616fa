package pruning

import (
	"cmp"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

const maxBands = 200

// ValueTick is a value and its place on an axis that runs from 0 to 1.
type ValueTick struct {
	Text string  `json:"text"`
	At   float64 `json:"at"`
}

// ValueRange is the values between two, both included. An open end has no text.
type ValueRange struct {
	Low  ValueTick `json:"low"`
	High ValueTick `json:"high"`
}

// axis places numbers and times by their size, and other values by their rank among those drawn.
type axis struct {
	typ    types.Type
	values []types.Value // Ascending and distinct.
	linear bool
}

func newAxis(t types.Type, stats []source.Stats, wanted []band) axis {
	a := axis{typ: t}
	for _, s := range stats {
		if s.HasMin && s.HasMax {
			a.values = append(a.values, s.Min, s.Max)
		}
	}
	for _, w := range wanted[:min(len(wanted), maxBands)] {
		for _, v := range []*types.Value{w.low, w.high} {
			if v != nil {
				a.values = append(a.values, *v)
			}
		}
	}
	slices.SortFunc(a.values, t.Compare)
	a.values = slices.CompactFunc(a.values, func(x, y types.Value) bool { return t.Compare(x, y) == 0 })
	if len(a.values) > 1 && t.Lane() != types.BytesLane {
		width := a.size(a.values[len(a.values)-1]) - a.size(a.values[0])
		a.linear = width > 0 && !math.IsInf(width, 0)
	}
	return a
}

// size returns a value as a float. Of its three lanes, only one is not zero.
func (a axis) size(v types.Value) float64 { return float64(v.Int) + v.Float + v.Wide.ToFloat64(0) }

func (a axis) tick(v types.Value) ValueTick {
	tick := ValueTick{Text: a.typ.Format(v), At: 0.5}
	last := len(a.values) - 1
	if a.linear {
		tick.At = (a.size(v) - a.size(a.values[0])) / (a.size(a.values[last]) - a.size(a.values[0]))
	} else if last > 0 {
		rank, _ := slices.BinarySearchFunc(a.values, v, a.typ.Compare)
		tick.At = float64(rank) / float64(last)
	}
	return tick
}

func (a axis) between(low, high types.Value) ValueRange { return ValueRange{a.tick(low), a.tick(high)} }

// ticks labels the two ends, and the drawn value nearest the middle if one is near it.
func (a axis) ticks() []ValueTick {
	ticks := make([]ValueTick, len(a.values))
	for i, v := range a.values {
		ticks[i] = a.tick(v)
	}
	if len(ticks) < 3 {
		return ticks
	}
	offCentre := func(t ValueTick) float64 { return math.Abs(t.At - 0.5) }
	middle := slices.MinFunc(ticks, func(x, y ValueTick) int { return cmp.Compare(offCentre(x), offCentre(y)) })
	if offCentre(middle) > 0.1 {
		return []ValueTick{ticks[0], ticks[len(ticks)-1]}
	}
	return []ValueTick{ticks[0], middle, ticks[len(ticks)-1]}
}

func (a axis) bands(wanted []band) []ValueRange {
	bands := []ValueRange{}
	for _, w := range wanted[:min(len(wanted), maxBands)] {
		placed := ValueRange{High: ValueTick{At: 1}}
		if w.low != nil {
			placed.Low = a.tick(*w.low)
		}
		if w.high != nil {
			placed.High = a.tick(*w.high)
		}
		if w != (band{}) {
			bands = append(bands, placed)
		}
	}
	return bands
}
