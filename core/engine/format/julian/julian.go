// Package julian converts from the hybrid calendar, which is Julian before 1582-10-15
// and Gregorian from then on, to the proleptic Gregorian calendar of a table.
//
// Hive, and Spark before version 3, count days in the hybrid calendar. A conversion
// keeps the year, month and day that the writer saw, and changes the count.
package julian

import (
	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/kernels"
)

// FirstGregorianDay is 1582-10-15, in days since 1970-01-01. From it on, the calendars agree.
const FirstGregorianDay = -141_427

// ZoneRulesStart is 1900-01-01 00:00:00 UTC, in seconds since 1970. Java's hybrid calendar knows no rule of any time zone before it.
const ZoneRulesStart = -2_208_988_800

// The values of the read option calendar, which decides for a file that names none.
const (
	OptionJulian    = "julian" // The hybrid calendar.
	OptionGregorian = "gregorian"
)

const (
	epochDay         = 719_470 // 1970-01-01, counted from the Julian 0000-03-01.
	daysPerFourYears = 1461
)

// Days converts a count of days since 1970-01-01. A leap day that only the Julian calendar
// has, such as 1000-02-29, becomes 1 March, as in Spark. The result never falls as days rises.
func Days(days int64) int64 {
	if days >= FirstGregorianDay {
		return days
	}
	// Years start in March here, so that a leap day comes last.
	sinceYearZero := days + epochDay
	year := kernels.FloorDiv(4*sinceYearZero+3, daysPerFourYears)
	dayOfYear := sinceYearZero - kernels.FloorDiv(year*daysPerFourYears, 4)
	return calendar.Days(int(year), 3, 1) + dayOfYear
}

// Timestamp converts a wall-clock time that counts perDay units a day, and keeps its time of day.
// Unlike Days it can fall: the last hour of 1000-02-29 lands after the first hour of 1000-03-01.
func Timestamp(value, perDay int64) int64 {
	days := kernels.FloorDiv(value, perDay)
	return value + (Days(days)-days)*perDay
}
