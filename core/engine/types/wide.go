package types

import "github.com/apache/arrow-go/v18/arrow/decimal128"

// WideOf widens an integer.
func WideOf(v int64) Wide { return decimal128.New(v>>63, uint64(v)) }

// Narrow returns w as an int64, and whether it fits.
func Narrow(w Wide) (int64, bool) {
	v := int64(w.LowBits())
	return v, w.HighBits() == v>>63
}

// Holds reports whether an integer or decimal type has room for w, counted in its own units.
func (t Type) Holds(w Wide) bool {
	if t.Kind == Uint64 {
		return w.HighBits() == 0
	}
	v, fits := Narrow(w)
	if fits && t.Lane() == WideLane {
		return true
	}
	if t.Lane() == WideLane {
		limit := decimal128.GetScaleMultiplier(int(t.Precision))
		return w.Less(limit) && w.Greater(limit.Negate())
	}
	lo, hi := t.Bounds()
	return fits && v >= lo && v <= hi
}
