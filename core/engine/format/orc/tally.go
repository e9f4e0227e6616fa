package orc

import (
	"math"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/scanlab/scanlab/core/engine/table"
)

// tally gathers the statistics of one column over a stride, a stripe or a file.
type tally struct {
	values   int64
	hasNull  bool
	bounded  bool
	min, max table.Value
	sum      table.Wide // Of integers and narrow decimals, or of the lengths of text.
	floatSum float64
}

// tallyOf counts the rows from start up to end of a flat vector that has no nulls.
func tallyOf(v *table.Vector, start, end int) tally {
	t := tally{values: int64(end - start), bounded: end > start && v.Type.Shape == nil}
	if !t.bounded {
		return t
	}
	switch v.Type.Lane() {
	case table.IntLane:
		// The sum that wraps and the sum of the upper halves fix the true sum, with no carry to test for.
		low := v.Ints[start]
		high := v.Ints[start]
		wrapped := int64(0)
		upper := int64(0)
		for _, x := range v.Ints[start:end] {
			low = min(low, x)
			high = max(high, x)
			wrapped = wrapped + x
			upper = upper + x>>32
		}
		t.min.Int, t.max.Int = low, high
		t.sum = table.MulWide(table.WideOf(upper), 1<<32).Add(table.WideOf(wrapped - upper<<32))
	case table.FloatLane:
		t.min.Float, t.max.Float = math.Inf(1), math.Inf(-1)
		for _, x := range v.Floats[start:end] {
			t.floatSum += x
			if !math.IsNaN(x) {
				t.min.Float, t.max.Float = min(t.min.Float, x), max(t.max.Float, x)
			}
		}
		t.bounded = t.min.Float <= t.max.Float
	case table.WideLane:
		t.min.Wide, t.max.Wide = v.Wides[start], v.Wides[start]
		for _, x := range v.Wides[start:end] {
			if x.Less(t.min.Wide) {
				t.min.Wide = x
			} else if x.Greater(t.max.Wide) {
				t.max.Wide = x
			}
		}
	case table.BytesLane:
		low := v.Bytes(start)
		high := v.Bytes(start)
		size := 0
		for i := start; i < end; i++ {
			b := v.Bytes(i)
			size += len(b)
			if string(b) < string(low) {
				low = b
			} else if string(b) > string(high) {
				high = b
			}
		}
		t.min.Bytes = string(low)
		t.max.Bytes = string(high)
		t.sum = table.WideOf(int64(size))
	}
	return t
}

func (t *tally) add(other tally, typ table.Type) {
	t.values, t.hasNull = t.values+other.values, t.hasNull || other.hasNull
	t.sum, t.floatSum = t.sum.Add(other.sum), t.floatSum+other.floatSum
	if other.bounded && (!t.bounded || typ.Compare(other.min, t.min) < 0) {
		t.min = other.min
	}
	if other.bounded && (!t.bounded || typ.Compare(other.max, t.max) > 0) {
		t.max = other.max
	}
	t.bounded = t.bounded || other.bounded
}

// encode returns the ColumnStatistics message.
func (t *tally) encode(c *column) message {
	m := message{}.count(1, t.values)
	if about := c.about(); about != 0 {
		var typed message
		if t.bounded {
			low, high := boundsWithAliases(c, t.min, t.max)
			typed = t.appendBound(t.appendBound(typed, c, low, 0), c, high, 1)
		}
		m = m.bytes(protowire.Number(about), t.appendSum(typed, c))
	}
	return m.count(10, table.Bit[int64](t.hasNull))
}

// appendBound appends the lower bound for side 0, and the upper for side 1.
func (t *tally) appendBound(m message, c *column, v table.Value, side protowire.Number) message {
	switch c.about() {
	case aboutIntegers, aboutDates:
		return m.signed(1+side, v.Int)
	case aboutFloats:
		return m.fixed(1+side, math.Float64bits(v.Float))
	case aboutDecimals:
		return m.text(1+side, c.Type.Format(v))
	case aboutTimestamps:
		perMilli := table.Pow10[c.Type.Scale-3]
		millis := table.FloorDiv(v.Int, perMilli)
		if side == 0 {
			// Spark cuts a filter's time to milliseconds, so an exact lower bound would lie above the time that it equals.
			return m.signed(3, millis)
		}
		return m.signed(3+side, millis).count(5+side, (v.Int-millis*perMilli)*table.Pow10[9-c.Type.Scale]+1)
	case aboutText:
		if len(v.Bytes) <= longestBound {
			return m.text(1+side, v.Bytes)
		}
		if short, ok := shorten(v.Bytes, side == 1); ok {
			return m.text(4+side, short)
		}
	}
	return m
}

func (t *tally) appendSum(m message, c *column) message {
	switch sum, fits := table.Narrow(t.sum); c.about() {
	case aboutFloats:
		return m.fixed(3, math.Float64bits(t.floatSum))
	case aboutBooleans:
		return m.packed(1, sum)
	case aboutBinary:
		return m.signed(1, sum)
	case aboutIntegers, aboutText:
		if fits {
			return m.signed(3, sum)
		}
	case aboutDecimals:
		if c.Type.Lane() == table.IntLane {
			return m.text(3, table.DecimalOf(table.MaxPrecision, int(c.Type.Scale)).Format(table.Value{Wide: t.sum}))
		}
	}
	return m
}

const longestBound = 1024

// shorten cuts long text to a bound on it. An upper bound has its last character raised.
func shorten(text string, upper bool) (string, bool) {
	end := longestBound
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	for upper && end > 0 {
		last, size := utf8.DecodeLastRuneInString(text[:end])
		end -= size
		if last != utf8.RuneError && utf8.ValidRune(last+1) {
			return text[:end] + string(last+1), true
		}
	}
	return text[:end], !upper
}
