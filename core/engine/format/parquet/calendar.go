package parquet

import (
	"slices"
	"strings"
	"time"

	"github.com/scanlab/scanlab/core/engine/format/javazone"
	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/format/parquet/keyvalue"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/lean"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// The values of Settings.Calendar.
const (
	Julian    = "julian" // Before 1582-10-15.
	Gregorian = "gregorian"
)

const secondsPerDay = 86_400

// calendars says which of a file's values count days in the hybrid Julian calendar.
type calendars struct {
	dates, instants, int96 bool
	doubtfulDates          bool   // Programs of either calendar write such a file.
	zone                   string // In which timestamps keep their wall-clock time; "" for UTC.
}

// calendarsOf follows the readers of Spark and Hive. chosen settles what the footer leaves open.
func calendarsOf(footer *meta.Footer, chosen string) calendars {
	program, version := writerOf(footer.CreatedBy)
	sparkVersion, bySpark := footer.Lookup(keyvalue.SparkVersion)
	has := func(key string) bool {
		_, found := footer.Lookup(key)
		return found
	}
	proleptic, namesCalendar := footer.Lookup(keyvalue.HiveProleptic)
	switch {
	case bySpark || has(keyvalue.SparkLegacyDates) || has(keyvalue.SparkLegacyInt96):
		c := calendars{
			dates: has(keyvalue.SparkLegacyDates) || bySpark && keyvalue.Before(sparkVersion, 3, 0),
			int96: has(keyvalue.SparkLegacyInt96) || bySpark && keyvalue.Before(sparkVersion, 3, 1),
		}
		c.instants = c.dates
		c.zone, _ = footer.Lookup(keyvalue.SparkZone)
		return c
	case program == "parquet-mr" && slices.Compare(version, []int{1, 11}) < 0 && has(keyvalue.SparkSchema):
		// Spark before 2.4.6 gives no version.
		return calendars{dates: true, instants: true, int96: true}
	case namesCalendar:
		// Hive's key is only about dates. Its INT96 is always hybrid, and its INT64 never.
		return calendars{dates: !strings.EqualFold(proleptic, "true"), int96: true}
	case program == "parquet-mr" && has(keyvalue.HiveZone):
		// Hive 3.1.2 and 3.1.3 name their zone, and have proleptic dates.
		return calendars{dates: chosen == Julian, int96: true}
	case program == "parquet-mr" && footer.Schema[0].Name == "hive_schema":
		// Hive 2 has hybrid dates. Hive 3.1 and Presto, which write the same footer, have proleptic ones.
		return calendars{dates: chosen == Julian, doubtfulDates: chosen == "", int96: true}
	}
	return calendars{dates: chosen == Julian, instants: chosen == Julian, int96: chosen == Julian}
}

// rebaseOf returns nil for a leaf whose values need no conversion.
func (c calendars) rebaseOf(l *leaf) *rebase {
	switch {
	case l.typ.Kind == table.Date && (c.dates || c.doubtfulDates):
		return &rebase{perDay: 1, end: julian.FirstGregorianDay, doubtful: c.doubtfulDates}
	case l.typ.Kind != table.Timestamp:
		return nil
	case l.Physical == meta.Int96 && c.int96, l.typ.UTC && l.typ.Scale < 9 && c.instants:
		// Before 1900, Java's two calendars also disagree on a zone's offset.
		perDay := l.typ.PerDay()
		return &rebase{perDay: perDay, end: javazone.RulesStart / secondsPerDay * perDay, zoneName: c.zone}
	}
	return nil
}

func (l *leaf) isRebased() bool { return l.rebase != nil && !l.rebase.doubtful }

// rebase converts a leaf's values to the proleptic Gregorian calendar, and keeps the date and time that their writer saw.
type rebase struct {
	perDay   int64
	end      int64 // Values from here on stay as they are.
	doubtful bool
	zoneName string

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
	case r.doubtful:
		return doubtfulDate(v)
	case r.zoneName == "", r.zoneName == "UTC", r.zoneName == "Etc/UTC", r.perDay == 1:
		return julian.Timestamp(v, r.perDay), nil
	}
	perSecond := r.perDay / secondsPerDay
	if zone, frozen := frozenZones[r.zoneName]; frozen {
		wallClock := julian.Timestamp(v+zone.rawOffset*perSecond, r.perDay)
		return wallClock - zone.offsetAt(table.FloorDiv(v, perSecond))*perSecond, nil
	}
	if err := r.loadZone(); err != nil {
		return 0, err
	}
	wallClock := julian.Timestamp(v+r.rawOffset*perSecond, r.perDay)
	return wallClock - r.offsetAt(table.FloorDiv(wallClock, perSecond))*perSecond, nil
}

// doubtfulDate lets only the usual placeholder pass: what is 0001-01-01 in one calendar is no likely date in the other.
func doubtfulDate(days int64) (int64, error) {
	placeholder := table.Days(1, 1, 1)
	if days == placeholder || julian.Days(days) == placeholder {
		return placeholder, nil
	}
	date := table.Of(table.Date)
	return 0, phrase.Errorf(
		"a date is %s from Hive 2, but %s from Hive 3 or Presto; set the read option calendar=julian or calendar=gregorian",
		date.Format(table.Value{Int: julian.Days(days)}), date.Format(table.Value{Int: days}))
}

func (r *rebase) loadZone() error {
	if r.zone != nil {
		return nil
	}
	if lean.Build {
		panic(lean.Missing{})
	}
	zone, err := javazone.Load(r.zoneName)
	if err != nil {
		return phrase.Errorf("its timestamps before 1900 depend on Spark's time zone %q, which is unknown; write the file again in UTC",
			r.zoneName)
	}
	r.zone, r.rawOffset = zone, int64(javazone.RawOffset(zone))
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
