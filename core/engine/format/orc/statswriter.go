package orc

import (
	"math"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// statsCollector gathers the statistics of one column over a stride, a stripe or a file.
type statsCollector struct {
	values   int64
	hasNull  bool
	bounded  bool
	min, max types.Value
	sum      types.Wide // Of integers and narrow decimals, or of the lengths of text.
	floatSum float64
}

// collectStats counts the rows from start up to end of a flat vector that has no nulls.
func collectStats(v *vector.Vector, start, end int) statsCollector {
	t := statsCollector{values: int64(end - start), bounded: end > start && v.Type.Shape == nil}
	if !t.bounded {
		return t
	}
	switch v.Type.Lane() {
	case types.IntLane:
		// The true sum follows from a sum that may wrap and the sum of the upper halves, so the loop needs no test for overflow.
		low := v.Ints[start]
		high := v.Ints[start]
		wrapped := int64(0)
		upper := int64(0)
		for _, x := range v.Ints[start:end] {
			low = min(low, x)
			high = max(high, x)
			wrapped += x
			upper += x >> 32
		}
		t.min.Int, t.max.Int = low, high
		t.sum = kernels.MulWide(types.WideOf(upper), 1<<32).Add(types.WideOf(wrapped - upper<<32))
	case types.FloatLane:
		t.min.Float, t.max.Float = math.Inf(1), math.Inf(-1)
		for _, x := range v.Floats[start:end] {
			t.floatSum += x
			if !math.IsNaN(x) {
				t.min.Float, t.max.Float = min(t.min.Float, x), max(t.max.Float, x)
			}
		}
		t.bounded = t.min.Float <= t.max.Float
	case types.WideLane:
		t.min.Wide, t.max.Wide = v.Wides[start], v.Wides[start]
		for _, x := range v.Wides[start:end] {
			if x.Less(t.min.Wide) {
				t.min.Wide = x
			} else if x.Greater(t.max.Wide) {
				t.max.Wide = x
			}
		}
	case types.BytesLane:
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
		t.sum = types.WideOf(int64(size))
	}
	return t
}

func (t *statsCollector) add(other statsCollector, typ types.Type) {
	t.values += other.values
	t.hasNull = t.hasNull || other.hasNull
	t.sum = t.sum.Add(other.sum)
	t.floatSum += other.floatSum
	if other.bounded && (!t.bounded || typ.Compare(other.min, t.min) < 0) {
		t.min = other.min
	}
	if other.bounded && (!t.bounded || typ.Compare(other.max, t.max) > 0) {
		t.max = other.max
	}
	t.bounded = t.bounded || other.bounded
}

// encode returns the ColumnStatistics message.
func (t *statsCollector) encode(c *column) message {
	m := message{}.count(statsNumberOfValues, t.values)
	if number := c.statsField(); number != 0 {
		var typed message
		if t.bounded {
			low, high := boundsWithAliases(c, t.min, t.max)
			typed = appendBound(typed, c, low, lowerSide)
			typed = appendBound(typed, c, high, upperSide)
		}
		m = m.bytes(protowire.Number(number), t.appendSum(typed, c))
	}
	return m.uint(statsHasNull, protowire.EncodeBool(t.hasNull))
}

// appendBound appends one bound to the message for the column's type.
func appendBound(m message, c *column, v types.Value, side side) message {
	switch c.statsField() {
	case integerStats, dateStats:
		return m.signed(side.exact, v.Int)
	case doubleStats:
		return m.fixed(side.exact, math.Float64bits(v.Float))
	case decimalStats:
		return m.text(side.exact, c.Type.Format(v))
	case timestampStats:
		perMilli := kernels.Pow10[c.Type.Scale-3]
		millis := kernels.FloorDiv(v.Int, perMilli)
		if !side.upper {
			// Spark cuts a filter's time to milliseconds, so an exact lower bound would lie above the time that it equals.
			return m.signed(side.utcMillis, millis)
		}
		nanos := (v.Int - millis*perMilli) * kernels.Pow10[9-c.Type.Scale]
		return m.signed(side.utcMillis, millis).count(side.nanos, nanos+1)
	case stringStats:
		if len(v.Bytes) <= maxBoundBytes {
			return m.text(side.exact, v.Bytes)
		}
		if short, ok := shorten(v.Bytes, side.upper); ok {
			return m.text(side.shortened, short)
		}
	}
	return m
}

func (t *statsCollector) appendSum(m message, c *column) message {
	sum, fits := types.Narrow(t.sum)
	switch c.statsField() {
	case doubleStats:
		return m.fixed(statsSum, math.Float64bits(t.floatSum))
	case booleanStats:
		return m.packed(booleanTrueCount, sum)
	case binaryStats:
		return m.signed(binarySum, sum)
	case integerStats, stringStats:
		if fits {
			return m.signed(statsSum, sum)
		}
	case decimalStats:
		if c.Type.Lane() == types.IntLane {
			return m.text(statsSum, types.DecimalOf(types.MaxPrecision, int(c.Type.Scale)).Format(types.Value{Wide: t.sum}))
		}
	}
	return m
}

const maxBoundBytes = 1024

// shorten cuts long text to a bound on it. An upper bound has its last character raised.
func shorten(text string, upper bool) (string, bool) {
	end := maxBoundBytes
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
