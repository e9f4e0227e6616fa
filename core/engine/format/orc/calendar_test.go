package orc

import (
	"testing"

	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

func TestTheHybridCalendarHoldsForValuesBoundsAndFilters(t *testing.T) {
	for _, c := range []struct{ typ, stored, meant string }{
		{"date", "0000-12-30", "0001-01-01"},
		{"date", "1582-10-14", "1582-10-04"},
		{"date", "1582-10-15", "1582-10-15"},
		{"timestamp", "1000-01-06 12:00:00.500000", "1000-01-01 12:00:00.500000"},
		{"timestamp_utc", "1000-01-06 12:00:00", "1000-01-01 12:00:00"},
	} {
		blob := write(oneColumn(c.typ, c.stored), source.Options{Bloom: []int{0}}, 1, Stride)
		for _, file := range []struct {
			writer, calendar int64
			want             string
		}{
			{javaWriter, hybridCalendar, c.meant},
			{javaWriter, 0, c.meant},
			{javaWriter, gregorianCalendar, c.stored},
			{cppWriter, 0, c.stored},
		} {
			got := answer(asWrittenBy(blob, file.writer, file.calendar), "SELECT count(*) FROM t WHERE a = '"+file.want+"'")
			if got != "1" {
				t.Errorf("%s %s in %+v: %s rows match", c.typ, c.stored, file, got)
			}
		}
	}
}

func TestTheHybridCalendarHoldsInsideAList(t *testing.T) {
	blob := write(oneColumn("list<date>", `["0000-12-30",null]`), source.Options{}, 1, Stride)
	if got := answer(asWrittenBy(blob, javaWriter, hybridCalendar), "SELECT a FROM t"); got != `["0001-01-01",null]` {
		t.Errorf("got %s", got)
	}
}

func TestTheReadOptionDecidesOnlyWhereTheFooterNamesNoCalendar(t *testing.T) {
	const asGregorian, asJulian = "1582-10-14", "1582-10-04"
	blob := write(oneColumn("date", asGregorian), source.Options{}, 1, Stride)
	for _, c := range []struct {
		writer, calendar int64
		option, want     string
	}{
		{javaWriter, 0, "", asJulian},
		{javaWriter, 0, julian.OptionJulian, asJulian},
		{javaWriter, 0, julian.OptionGregorian, asGregorian},
		{cppWriter, 0, julian.OptionJulian, asJulian},
		{javaWriter, hybridCalendar, julian.OptionGregorian, asJulian},
		{javaWriter, gregorianCalendar, julian.OptionJulian, asGregorian},
	} {
		format := Format{}.WithCalendar(c.option)
		if err := sourcetest.Check(format, asWrittenBy(blob, c.writer, c.calendar), oneColumn("date", c.want)); err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestEarlyDatesInAGuessedCalendarGetACaution(t *testing.T) {
	for _, c := range []struct {
		typ, value       string
		writer, calendar int64
		option           string
		cautions         int
	}{
		{"date", "1582-10-14", javaWriter, 0, "", 1},
		{"timestamp", "1582-10-14 23:59:59", javaWriter, 0, "", 1},
		{"list<date>", `["1000-01-01"]`, javaWriter, 0, "", 1},
		{"date", "1582-10-15", javaWriter, 0, "", 0},
		{"timestamp", "1582-10-15 00:00:00", javaWriter, 0, "", 0},
		{"int64", "-999999", javaWriter, 0, "", 0},
		{"date", "1000-01-01", javaWriter, hybridCalendar, "", 0},
		{"date", "1000-01-01", javaWriter, 0, julian.OptionJulian, 0},
		{"date", "1000-01-01", cppWriter, 0, "", 0},
	} {
		for _, noStats := range []bool{false, true} {
			blob := write(oneColumn(c.typ, c.value), source.Options{NoStats: noStats}, 1, Stride)
			blob = asWrittenBy(blob, c.writer, c.calendar)
			r := tabletest.Must(Format{}.WithCalendar(c.option).Open(store.Unmetered(blob))).(*reader)
			if got := tabletest.Must(r.Cautions()); len(got) != c.cautions {
				t.Errorf("%+v, without statistics %t: got %v", c, noStats, got)
			}
		}
	}
}
