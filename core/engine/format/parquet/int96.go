package parquet

import (
	"encoding/binary"
	"math"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// decodeInt96 reads nanoseconds since midnight and a Julian day, in the leaf's unit.
func (l *leaf) decodeInt96(b []byte) (int64, error) {
	const epochJulianDay, microsPerDay = 2_440_588, 86_400_000_000
	days := int64(int32(binary.LittleEndian.Uint32(b[8:]))) - epochJulianDay
	nanosOfDay := int64(binary.LittleEndian.Uint64(b))
	microsOfDay := kernels.FloorDiv(nanosOfDay, 1000)
	// This sum wraps for the farthest years, as Spark's writer does.
	micros := days*microsPerDay + microsOfDay
	nanos := nanosOfDay - 1000*microsOfDay
	farYear := micros < math.MinInt64/1000 || micros > (math.MaxInt64-nanos)/1000
	switch {
	case l.seen != nil:
		l.seen.nanoseconds = l.seen.nanoseconds || nanos != 0
		l.seen.farYear = l.seen.farYear || farYear
	case l.typ.Scale == 9 && farYear:
		return 0, phrase.Errorf(
			"a timestamp lies outside the years 1677 to 2262, which nanoseconds hold; choose timestamp with the read option types=")
	case l.typ.Scale == 9:
		return 1000*micros + nanos, nil
	case nanos != 0 && !l.mayDropNanos:
		return 0, phrase.Errorf(
			"a timestamp has nanoseconds, unlike the first rows; " +
				"in the read option types=, timestamp_ns keeps them and timestamp cuts them")
	}
	return micros, nil
}
