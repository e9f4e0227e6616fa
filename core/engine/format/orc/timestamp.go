package orc

import (
	"math"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// A timestamp is its seconds since 2015 began in the stripe's time zone, and its nanoseconds
// in the SECONDARY stream. Their low three bits count trailing zeros that were left out, less one.
//
// Readers take a second off a time before 1970 that has a millisecond or more, so writers add one.
// That leaves a gap: such a time in the last second of 1969 would be stored as second 0, and read as 1970.
// ORC C++ reads it from a negative fraction, but Java throws on one. Naming another time zone
// moves Java's gap, but not that of C++. So no way to store it suits both.

const (
	epoch       = 1_420_070_400
	second      = 1_000_000_000
	millisecond = 1_000_000
	microsecond = 1_000

	secondsPerHour = 3600
	secondsPerDay  = 24 * secondsPerHour
)

var fractionUnits = [8]int64{1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

func decodeFraction(stored int64) (nanos int64) { return stored >> 3 * fractionUnits[stored&7] }

func encodeFraction(nanos int64) (stored int64) {
	if nanos == 0 || nanos%100 != 0 {
		return nanos << 3
	}
	zeros := int64(1)
	for nanos /= 100; nanos%10 == 0 && zeros < 7; nanos /= 10 {
		zeros++
	}
	return nanos<<3 | zeros
}

// splitTimestamps sets what the two streams hold of a column's timestamps.
func (e *encoder) splitTimestamps(c *column, values, seconds, fractions []int64) {
	perSecond, unit := kernels.Pow10[c.Type.Scale], kernels.Pow10[9-c.Type.Scale]
	for i, v := range values {
		whole, nanos := v/perSecond, v%perSecond*unit
		if nanos < 0 {
			whole, nanos = whole-1, nanos+second
		}
		if whole < 0 && nanos >= millisecond {
			whole++
			if whole == 0 {
				nanos -= second
				e.wroteNegativeFraction = true
			}
		}
		seconds[i], fractions[i] = whole-epoch, encodeFraction(nanos)
	}
}

// unreadByJava says why a column with a negative fraction should not be handed to other programs.
func unreadByJava(column string) string {
	return phrase.F("column %q has a time between 1969-12-31 23:59:59 and 1970, "+
		"which ORC can't store so that both Spark and pyarrow read it; "+
		"write Parquet, or make the column text with the read option types=", column)
}

// joinTimestamps replaces seconds with timestamps of the column's type.
func (d *decoder) joinTimestamps(seconds, fractions []int64) error {
	perSecond, unit := kernels.Pow10[d.Type.Scale], kernels.Pow10[9-d.Type.Scale]
	furthest := math.MaxInt64 / perSecond
	for i, whole := range seconds {
		nanos := decodeFraction(fractions[i])
		whole += epoch - d.clock.start
		if whole < 0 && nanos >= millisecond {
			whole--
		}
		if d.clock.offset != nil || whole < firstGregorianSecond {
			whole = d.clock.wallTime(whole)
		}
		seconds[i] = whole*perSecond + nanos/unit
		wrapped := (whole > 0 || whole < -1) && (seconds[i] < 0) != (whole < 0)
		if whole > furthest || whole < -furthest-1 || wrapped {
			return phrase.Errorf("a timestamp lies outside the range of the type %s", d.Type)
		}
	}
	return nil
}
