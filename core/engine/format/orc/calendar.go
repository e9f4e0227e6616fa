package orc

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// The calendars that a footer can name.
const (
	hybridCalendar    = 1 // Julian before 1582-10-15, and Gregorian from then on.
	gregorianCalendar = 2
)

const firstGregorianSecond = julian.FirstGregorianDay * secondsPerDay

var calendarOptions = map[string]int64{julian.OptionJulian: hybridCalendar, julian.OptionGregorian: gregorianCalendar}

// WithCalendar returns a format that follows the read option calendar where a footer names none.
func (format Format) WithCalendar(option string) source.Format {
	format.Calendar = option
	return format
}

// CalendarOption returns what WithCalendar was given.
func (format Format) CalendarOption() string { return format.Calendar }

// open reads a file's tail, and applies the format's calendar.
func (format Format) open(r *store.Reader) (*file, error) {
	f, err := openFile(r)
	if err != nil {
		return nil, err
	}
	if !f.knowsCalendar() {
		f.calendar = calendarOptions[format.Calendar]
	}
	return f, nil
}

func (f *file) knowsCalendar() bool {
	return f.calendar == hybridCalendar || f.calendar == gregorianCalendar
}

// isHybrid reports whether the file counts days in the hybrid calendar. As in ORC Java, that writer's files do unless they say otherwise.
func (f *file) isHybrid() bool {
	if f.knowsCalendar() {
		return f.calendar == hybridCalendar
	}
	return f.writer == javaWriter
}

// guessesCalendar reports whether a column has early values in a file whose calendar is a guess.
// Hive 2 and Hive 3 both used ORC Java before footers named a calendar, and each meant a different one.
// It reads the column only where the file has no statistics that tell.
func (f *file) guessesCalendar(c *column) (bool, error) {
	if f.knowsCalendar() || f.writer != javaWriter || c.kind != kindDate && !c.isTimestamp() {
		return false, nil
	}
	stats := f.fileStats(c)
	if stats.values == 0 && stats.hasNull {
		return false, nil
	}
	data := part{dataStream, signedRuns}
	if c.kind == kindDate {
		isEarly := func(days int64) bool { return days < julian.FirstGregorianDay }
		if stats.has(statsMinimum) {
			return isEarly(stats.typed[statsMinimum].signed()), nil
		}
		return f.anyStored(c, data, isEarly)
	}
	if bounds := stats.timestampBounds(); bounds != nil {
		return slices.ContainsFunc(bounds, func(millis field) bool { return millis.signed() < 1000*firstGregorianSecond }), nil
	}
	return f.anyStored(c, data, func(seconds int64) bool { return seconds+epoch < firstGregorianSecond })
}

func fromHybridDates(days []int64) {
	for i, day := range days {
		if day < julian.FirstGregorianDay {
			days[i] = julian.Days(day)
		}
	}
}
