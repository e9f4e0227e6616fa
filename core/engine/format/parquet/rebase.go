package parquet

import (
	"errors"
	"time"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// ZoneLoader returns the time zone that Java knows by a name, and its standard offset from UTC in seconds.
type ZoneLoader func(name string) (zone *time.Location, rawOffset int, err error)

// loadJavaZone needs the time zone database, which is too large for the small binary.
var loadJavaZone ZoneLoader = func(string) (*time.Location, int, error) { return nil, 0, part.Absent("time zones") }

// InstallZones gives the reader its time zones. Call it before any other use of the engine.
func InstallZones(load ZoneLoader) { loadJavaZone = load }

// rebase converts a leaf's values to the proleptic Gregorian calendar, and keeps the date and time that their writer saw.
type rebase struct {
	perDay    int64
	end       int64 // Values from here on stay as they are.
	ambiguous bool
	zoneName  string

	// These are found when a value first needs them.
	zone      *time.Location
	rawOffset int64
}

func (r *rebase) apply(values []int64) (err error) {
	for i, v := range values {
		if v >= r.end {
			continue
		}
		if values[i], err = r.convert(v); err != nil {
			return err
		}
	}
	return nil
}

func (r *rebase) convert(v int64) (int64, error) {
	switch {
	case r.ambiguous:
		return ambiguousDate(v)
	case r.zoneName == "", r.zoneName == "UTC", r.zoneName == "Etc/UTC", r.perDay == 1:
		return julian.Timestamp(v, r.perDay), nil
	}
	perSecond := r.perDay / secondsPerDay
	if zone, frozen := frozenZones[r.zoneName]; frozen {
		wallClock := julian.Timestamp(v+zone.rawOffset*perSecond, r.perDay)
		return wallClock - zone.offsetAt(kernels.FloorDiv(v, perSecond))*perSecond, nil
	}
	if err := r.loadZone(); err != nil {
		return 0, err
	}
	wallClock := julian.Timestamp(v+r.rawOffset*perSecond, r.perDay)
	return wallClock - r.offsetAt(kernels.FloorDiv(wallClock, perSecond))*perSecond, nil
}

// ambiguousDate refuses every early date but the usual placeholder, 0001-01-01.
// Its count of days in one calendar is an unlikely date in the other, so it is recognized in both.
func ambiguousDate(days int64) (int64, error) {
	placeholder := calendar.Days(1, 1, 1)
	if days == placeholder || julian.Days(days) == placeholder {
		return placeholder, nil
	}
	date := types.Of(types.Date)
	return 0, phrase.Errorf(
		"a date is %s from Hive 2, but %s from Hive 3 or Presto; set the read option calendar=julian or calendar=gregorian",
		date.Format(types.Value{Int: julian.Days(days)}), date.Format(types.Value{Int: days}))
}

func (r *rebase) loadZone() error {
	if r.zone != nil {
		return nil
	}
	zone, rawOffset, err := loadJavaZone(r.zoneName)
	if errors.Is(err, part.ErrAbsent) {
		return err
	}
	if err != nil {
		return phrase.Errorf("its timestamps before 1900 depend on Spark's time zone %q, which is unknown; write the file again in UTC",
			r.zoneName)
	}
	r.zone, r.rawOffset = zone, int64(rawOffset)
	return nil
}

// offsetAt returns the zone's offset at a wall-clock time. As in Spark, a time that
// occurs twice has the later offset, and a time that the clocks skipped has the earlier one.
func (r *rebase) offsetAt(wallClock int64) int64 {
	at := func(instant int64) int64 {
		_, offset := time.Unix(instant, 0).In(r.zone).Zone()
		return int64(offset)
	}
	later := at(wallClock + secondsPerDay)
	if at(wallClock-later) == later {
		return later
	}
	return at(wallClock - secondsPerDay)
}

// margin is how far a converted timestamp may lie out of order: by a leap day, and by a change of offset.
func (r *rebase) margin() int64 {
	if r.perDay == 1 {
		return 0
	}
	return 2 * r.perDay
}

// mayBeConverted reports whether a value that was read may differ from the one in the file.
func (r *rebase) mayBeConverted(v int64) bool { return v < r.end+r.margin() }

// widen makes converted bounds hold for the converted values between them.
func (r *rebase) widen(s *source.Stats) {
	if s.HasMin && r.mayBeConverted(s.Min.Int) {
		s.Min.Int = min(s.Min.Int, s.Min.Int-r.margin())
	}
	if s.HasMax && r.mayBeConverted(s.Max.Int) {
		s.Max.Int += r.margin()
	}
}
