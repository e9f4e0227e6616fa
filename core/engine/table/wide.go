package table

import (
	"math/bits"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// WideOf widens an integer.
func WideOf(v int64) Wide { return decimal128.New(v>>63, uint64(v)) }

// Narrow returns w as an int64, and whether it fits.
func Narrow(w Wide) (int64, bool) {
	v := int64(w.LowBits())
	return v, w.HighBits() == v>>63
}

// MulWide multiplies modulo 2^128, without the allocations of Wide.Mul.
func MulWide(w Wide, by uint64) Wide {
	hi, lo := bits.Mul64(w.LowBits(), by)
	return decimal128.New(int64(hi+uint64(w.HighBits())*by), lo)
}

// Holds reports whether an integer or decimal type has room for w, counted in its own units.
func (t Type) Holds(w Wide) bool {
	if t.Kind == Uint64 {
		return w.HighBits() == 0
	}
	if _, fits := Narrow(w); fits && t.Lane() == WideLane {
		return true
	}
	if t.Lane() == WideLane {
		limit := decimal128.GetScaleMultiplier(int(t.Precision))
		return w.Less(limit) && w.Greater(limit.Negate())
	}
	lo, hi := t.Bounds()
	v, ok := Narrow(w)
	return ok && v >= lo && v <= hi
}
