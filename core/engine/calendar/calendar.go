// Package calendar converts between dates and day numbers, and divides time into periods.
package calendar

import "github.com/scanlab/scanlab/core/engine/kernels"

// Days returns the days from 1970-01-01 to a date of the proleptic Gregorian
// calendar. Years start in March here, so that a leap day comes last.
func Days(year, month, day int) int64 {
	y, m := int64(year), int64(month)-3
	if m < 0 {
		y, m = y-1, m+12
	}
	return 365*y + kernels.FloorDiv(y, 4) - kernels.FloorDiv(y, 100) + kernels.FloorDiv(y, 400) + (153*m+2)/5 + int64(day) - 1 - epochDay
}

const (
	epochDay   = 719468 // 1970-01-01, counted from 0000-03-01.
	daysPerEra = 146097 // 400 years.
)

// Civil is the inverse of Days.
func Civil(days int64) (year, month, day int) {
	quarters := 4*(days+epochDay) + 3
	century := kernels.FloorDiv(quarters, daysPerEra)
	inCentury := (quarters - century*daysPerEra) | 3
	inYear := inCentury % 1461 / 4
	m := (5*inYear + 2) / 153
	year = int(100*century + inCentury/1461)
	month = int(m) + 3
	day = int(inYear-(153*m+2)/5) + 1
	if month > 12 {
		return year + 1, month - 12, day
	}
	return year, month, day
}

// ValidDate reports whether the calendar has this day.
func ValidDate(year, month, day int) bool {
	if month < 1 || month > 12 || day < 1 {
		return false
	}
	return day <= 28 || Days(year, month, day) < Days(year+month/12, month%12+1, 1)
}

// Period is a stretch of the calendar or the clock.
type Period uint8

// The periods. A week starts on Monday.
const (
	Year Period = iota
	Quarter
	Month
	Week
	Day
	Hour
	Minute
	Second
)

// PeriodNames holds each Period's name.
var PeriodNames = []string{"year", "quarter", "month", "week", "day", "hour", "minute", "second"}

// PerDay is how many of a period make one day. The period is a day or shorter.
func (p Period) PerDay() int64 { return [...]int64{1, 24, 24 * 60, 86400}[p-Day] }

// FirstDay returns the day on which the year, quarter, month or week that holds a day starts.
func FirstDay(days int64, p Period) int64 {
	if p == Week {
		return kernels.FloorDiv(days+3, 7)*7 - 3 // 1970-01-01 was a Thursday.
	}
	year, month, _ := Civil(days)
	switch p {
	case Year:
		month = 1
	case Quarter:
		month -= (month - 1) % 3
	}
	return Days(year, month, 1)
}
