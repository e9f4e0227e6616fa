package parquet

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/format/parquet/keyvalue"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/types"
)

// The values of Settings.Calendar.
const (
	Julian    = julian.OptionJulian
	Gregorian = julian.OptionGregorian
)

const secondsPerDay = 86_400

// calendars says which of a file's values count days in the hybrid Julian calendar.
type calendars struct {
	dates, instants, int96 bool
	ambiguousDates         bool   // Programs of either calendar write such a file.
	zone                   string // In which timestamps keep their wall-clock time; "" for UTC.
}

// calendarsOf decides as the readers of Spark and Hive do. chosen is the read option, for what the footer leaves open.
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
		return calendars{dates: chosen == Julian, ambiguousDates: chosen == "", int96: true}
	}
	return calendars{dates: chosen == Julian, instants: chosen == Julian, int96: chosen == Julian}
}

// rebaseOf returns nil for a leaf whose values need no conversion.
func (c calendars) rebaseOf(l *leaf) *rebase {
	switch {
	case l.typ.Kind == types.Date && (c.dates || c.ambiguousDates):
		return &rebase{perDay: 1, end: julian.FirstGregorianDay, ambiguous: c.ambiguousDates}
	case l.typ.Kind != types.Timestamp:
		return nil
	case l.Physical == meta.Int96 && c.int96, l.typ.UTC && l.typ.Scale < 9 && c.instants:
		// Before 1900, Java's two calendars also disagree on a zone's offset.
		perDay := l.typ.PerDay()
		return &rebase{perDay: perDay, end: julian.ZoneRulesStart / secondsPerDay * perDay, zoneName: c.zone}
	}
	return nil
}

func (l *leaf) isRebased() bool { return l.rebase != nil && !l.rebase.ambiguous }
