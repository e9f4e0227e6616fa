package types

import (
	"bytes"
	"math"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/kernels"
)

// Infinity is the date or timestamp that comes after all others. Its negative comes before all others.
// DuckDB and PostgreSQL store "no end" this way.
func (t Type) Infinity() int64 {
	if t.Kind == Date {
		return math.MaxInt32
	}
	return math.MaxInt64
}

// InfinitySign is 1 for infinity, -1 for -infinity, and 0 for a date or timestamp of the calendar.
func (t Type) InfinitySign(v int64) int64 {
	switch {
	case v >= t.Infinity():
		return 1
	case v <= -t.Infinity():
		return -1
	}
	return 0
}

func appendInfinity(dst []byte, v int64) []byte {
	if v < 0 {
		dst = append(dst, '-')
	}
	return append(dst, "infinity"...)
}

func (t Type) parseInfinity(text []byte) (int64, bool) {
	word, negative := bytes.CutPrefix(text, []byte("-"))
	if !bytes.EqualFold(word, []byte("infinity")) {
		return 0, false
	}
	if negative {
		return -t.Infinity(), true
	}
	return t.Infinity(), true
}

// PerDay is how many of the units of a date, time or timestamp make one day.
func (t Type) PerDay() int64 {
	if t.Kind == Date {
		return 1
	}
	return 86400 * kernels.Pow10[t.Scale]
}

// Truncate returns the start of the period that holds the date or timestamp v.
// A period that starts before the type's least value starts at that value.
func (t Type) Truncate(v int64, p calendar.Period) int64 {
	perDay := t.PerDay()
	var start int64
	if p >= calendar.Day {
		step := max(1, perDay/p.PerDay())
		start = kernels.FloorDiv(v, step) * step
	} else {
		start = calendar.FirstDay(kernels.FloorDiv(v, perDay), p) * perDay
	}
	lo, _ := t.Bounds()
	if start > v || start < lo {
		return lo
	}
	return start
}
