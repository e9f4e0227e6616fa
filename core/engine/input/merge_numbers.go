package input

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

const (
	floatDigits   = 15 // A float64 keeps every number of this many digits.
	integerDigits = 20
)

// mergeNumbers returns a type that rounds no number.
func (m *merger) mergeNumbers(parts []part) (types.Type, error) {
	floats := slices.IndexFunc(parts, func(p part) bool { return p.t.IsFloat() })
	if t, ok := widestInteger(parts); ok {
		return t, nil
	}
	if floats < 0 {
		if t, ok := widestDecimal(parts); ok {
			return t, nil
		}
	}
	rounded := slices.IndexFunc(parts, func(p part) bool { return !fitsFloat(p) })
	if rounded < 0 {
		return types.Of(types.Float64), nil
	}
	if t, ok := exactType(parts); ok {
		return t, nil
	}
	other := parts[max(0, floats)]
	if floats < 0 {
		other = parts[slices.IndexFunc(parts, func(p part) bool { return p.t != parts[rounded].t })]
	}
	problem := phrase.F("column %q has %s in %s and %s in %s, and no type of number holds the values of both without rounding",
		m.column, parts[rounded].t, parts[rounded].Path, other.t, other.Path)
	return types.Type{}, m.ask(problem, parts, types.Of(types.Float64))
}

// widestInteger returns the integer type that holds those of all parts, if there is one.
func widestInteger(parts []part) (types.Type, bool) {
	if !allAre(parts, types.Type.IsInteger) {
		return types.Type{}, false
	}
	var widest types.Kind
	for _, p := range parts {
		widest = max(widest, p.t.Kind)
	}
	if widest < types.Uint8 || allAre(parts, func(t types.Type) bool { return t.Kind >= types.Uint8 }) {
		return types.Of(widest), true
	}
	return types.Of(types.Int64), widest < types.Uint64
}

// widestDecimal returns the decimal type that holds the exact types of all parts, if there is one.
func widestDecimal(parts []part) (types.Type, bool) {
	whole, scale := 0, 0
	for _, p := range parts {
		scale = max(scale, int(p.t.Scale))
		if p.t.Kind == types.Decimal {
			whole = max(whole, int(p.t.Precision-p.t.Scale))
		} else {
			whole = max(whole, integerDigits)
		}
	}
	widest := types.DecimalOf(min(types.MaxPrecision, whole+scale), scale)
	if whole+scale <= types.MaxPrecision {
		return widest, true
	}
	return widest, allHold(parts, func(p part) bool {
		return p.everyInRange(func(v types.Value) bool {
			_, fits := widest.Parse([]byte(p.t.Format(v)))
			return fits
		})
	})
}

// fitsFloat reports whether a float64 keeps every value of a part.
func fitsFloat(p part) bool {
	switch {
	case p.t.IsFloat(), p.t.IsInteger() && p.t.Width() < 8, p.t.Kind == types.Decimal && p.t.Precision <= floatDigits:
		return true
	case p.t.IsInteger():
		return p.everyInRange(func(v types.Value) bool {
			n, err := strconv.ParseInt(p.t.Format(v), 10, 64)
			return err == nil && n >= -1<<53 && n <= 1<<53
		})
	}
	return p.every(func(v types.Value) bool {
		digits := strings.Trim(strings.ReplaceAll(p.t.Format(v), ".", ""), "-0")
		return len(digits) <= floatDigits
	})
}

// exactType returns the integer or decimal type that holds every value, going by the values alone.
func exactType(parts []part) (types.Type, bool) {
	var whole, scale int
	allInt64 := true
	finite := allHold(parts, func(p part) bool {
		return p.every(func(v types.Value) bool {
			text := exactText(p.t, v)
			before, after, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
			whole = max(whole, len(before))
			scale = max(scale, len(strings.TrimRight(after, "0")))
			if _, err := strconv.ParseInt(text, 10, 64); err != nil {
				allInt64 = false
			}
			return text != ""
		})
	})
	if finite && allInt64 {
		return types.Of(types.Int64), true
	}
	return types.DecimalOf(types.MaxPrecision, min(scale, types.MaxPrecision)), finite && whole+scale <= types.MaxPrecision
}

// exactText writes a number without an exponent. It is empty for NaN and infinity.
func exactText(t types.Type, v types.Value) string {
	switch {
	case !t.IsFloat():
		return t.Format(v)
	case math.IsNaN(v.Float), math.IsInf(v.Float, 0):
		return ""
	}
	return types.FloatDigits(v.Float, t)
}
