package orc

import (
	"fmt"
	"math/bits"

	"github.com/scanlab/scanlab/core/phrase"
)

// The last second of 1969 is a gap in ORC. A time in it that has a millisecond or more would be stored
// as second 0, which readers take for 1970. ORC C++ reads it from a negative fraction, but Java throws on one.
//
// Java's gap is in the last second in UTC. So a stripe that has such a wall-clock time names a zone west of UTC,
// where the gap lies some hours earlier, at a time that none of its rows has.
//
// ORC C++ tests the wall-clock time instead, and would take a second off the times from there up to 1970.
// They get wrapSeconds added, which makes them pass that test. It is lost when either reader counts
// milliseconds or a finer unit in 64 bits, because a thousand times 2^61 is a multiple of 2^64.

const wrapSeconds = 1 << 61

// mostHoursWest is the offset of Etc/GMT+12, the last zone west of UTC.
const mostHoursWest = 12

// stripeZone is the time zone of a stripe that is being written.
type stripeZone struct {
	hoursWest int
	gapsHit   uint    // Bit n is set if a time lies in the gap of the zone n hours west.
	unread    *column // One that got a negative fraction, which Java can't read.
}

func (z *stripeZone) name() string {
	if z.hoursWest == 0 {
		return "GMT"
	}
	return fmt.Sprint("Etc/GMT+", z.hoursWest) // In these names, plus means west.
}

// before1970 returns the seconds and nanoseconds to store for a time before 1970 that has a millisecond or more.
func (z *stripeZone) before1970(c *column, whole, nanos int64) (seconds, fraction int64) {
	gap := int64(-1)
	if c.kind == kindTimestamp { // An instant is in UTC whatever the stripe's zone.
		gap -= int64(z.hoursWest) * secondsPerHour
		hours := -(whole + 1) / secondsPerHour
		if hours <= mostHoursWest && (whole+1)%secondsPerHour == 0 {
			z.gapsHit |= 1 << hours
		}
	}
	switch {
	case whole < gap:
		return whole + 1, nanos
	case whole > gap:
		return whole + wrapSeconds, nanos
	}
	z.unread = c
	return whole + 1, nanos - second
}

// moveOffGap picks a zone whose gap none of the stripe's times hit. It reports whether the stripe must be encoded again.
func (z *stripeZone) moveOffGap() bool {
	free := bits.TrailingZeros(^z.gapsHit)
	if free == 0 || free > mostHoursWest {
		return false
	}
	*z = stripeZone{hoursWest: free}
	return true
}

// unportable says why Java can't read the stripe, or is empty if it can.
func (z *stripeZone) unportable() string {
	switch {
	case z.unread == nil:
		return ""
	case z.unread.kind == kindInstant:
		wallClock := z.unread.Type
		wallClock.UTC = false
		return phrase.F("column %q has a time within the last second of 1969 in UTC, "+
			"which ORC can't store so that Spark and Hive read it; "+
			"write Parquet, or give the column the type %s with the read option types=", z.unread.Name, wallClock)
	}
	return phrase.F("column %q has times within the last second of 1969 and of each of the 12 hours before, "+
		"which one stripe of ORC can't store so that Spark and Hive read them; "+
		"write Parquet, or set a smaller rowgroup", z.unread.Name)
}
