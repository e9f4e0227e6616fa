package parquet

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/format/parquet/keyvalue"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

var instant = types.Type{Kind: types.Timestamp, Scale: 6, UTC: true}

// column returns a table of one column, from the texts of its values.
func column(typ types.Type, texts ...string) table.View {
	v := vector.Of(typ)
	for _, text := range texts {
		value, ok := typ.Parse([]byte(text))
		if !ok {
			panic(text + " is no " + typ.String())
		}
		v.Append(value)
	}
	return tabletest.Must(table.New(types.Schema{{Name: "x", Type: typ}}, v)).View()
}

// withWriter gives a file a writer's name, and metadata from keys and values in turn.
func withWriter(blob store.Bytes, createdBy string, pairs ...string) store.Bytes {
	return withFooter(blob, func(f *meta.Footer) {
		f.CreatedBy, f.Schema[0].Name = createdBy, "hive_schema"
		for ; len(pairs) > 0; pairs = pairs[2:] {
			f.KeyValues = append(f.KeyValues, meta.KeyValue{Key: []byte(pairs[0]), Value: []byte(pairs[1])})
		}
	})
}

// valuesOf returns the values of a file's first column, or the error of reading them.
func valuesOf(format Format, blob store.Blob) string {
	rows, err := sourcetest.Read(format, blob)
	if err != nil {
		return err.Error()
	}
	var texts []string
	for _, row := range tabletest.Rows(rows.View()) {
		texts = append(texts, rows.Schema[0].Type.Format(row[0]))
	}
	return strings.Join(texts, ", ")
}

// int96File holds timestamps that are given as days since 1970 and nanoseconds, in turn.
func int96File(parts ...int64) store.Bytes {
	var body []byte
	for i := 0; i < len(parts); i += 2 {
		body = binary.LittleEndian.AppendUint64(body, uint64(parts[i+1]))
		body = binary.LittleEndian.AppendUint32(body, uint32(parts[i]+2_440_588))
	}
	rows := len(parts) / 2
	element := meta.Element{Name: "x", Physical: meta.Int96}
	return foreign{element: element, rows: rows, pages: pageOf(meta.PageHeader{Entries: rows}, body...)}.file()
}

func TestTheFooterTellsWhichValuesCountJulianDays(t *testing.T) {
	const java = "parquet-mr version 1.13.1"
	const stored, converted = "1000-01-06", "1000-01-01"
	const version, legacy = keyvalue.SparkVersion, keyvalue.SparkLegacyDates
	files := []store.Bytes{
		write(column(types.Of(types.Date), stored), 1, source.Options{}),
		write(column(types.ListOf(instant), `["`+stored+` 00:00:00"]`), 1, source.Options{}),
		write(column(types.Of(types.Timestamp), stored+" 00:00:00"), 1, source.Options{}),
		int96File(calendar.Days(1000, 1, 6), 0),
	}
	// Each letter stands for one of the files: converted, as stored, or refused.
	for name, c := range map[string]struct {
		writer   string
		pairs    []string
		calendar string
		want     string
	}{
		"Spark 4":            {java, []string{version, "4.1.2"}, "", "ssss"},
		"Spark 10":           {java, []string{version, "10.0.0"}, Julian, "ssss"},
		"Spark, old dates":   {java, []string{version, "3.5.1", legacy, ""}, "", "ccss"},
		"Spark, old INT96":   {java, []string{version, "3.5.1", keyvalue.SparkLegacyInt96, ""}, "", "sssc"},
		"Spark 3.0":          {java, []string{version, "3.0.3"}, "", "sssc"},
		"Spark 2.4.8":        {java, []string{version, "2.4.8"}, "", "ccsc"},
		"Spark 2.3":          {"parquet-mr version 1.8.3", []string{keyvalue.SparkSchema, "{}"}, "", "ccsc"},
		"Hive 4":             {java, []string{keyvalue.HiveProleptic, "false"}, "", "cssc"},
		"Hive 4, proleptic":  {java, []string{keyvalue.HiveProleptic, "true"}, "", "sssc"},
		"Hive 3.1.3":         {java, []string{keyvalue.HiveZone, "UTC"}, "", "sssc"},
		"Trino":              {"parquet-mr-trino version 440", []string{keyvalue.HiveZone, "UTC"}, "", "ssss"},
		"Hive 2 or Presto":   {java, nil, "", "rssc"},
		"known to be Hive 2": {java, nil, Julian, "cssc"},
		"known to be Presto": {java, nil, Gregorian, "sssc"},
		"Arrow":              {"parquet-cpp-arrow version 25.0.0", nil, "", "ssss"},
	} {
		for i, file := range files {
			got := valuesOf(Format{&Settings{Calendar: c.calendar}}, withWriter(file, c.writer, c.pairs...))
			want := map[byte]string{'c': converted, 's': stored, 'r': "calendar=julian or calendar=gregorian"}[c.want[i]]
			if !strings.Contains(got, want) || c.want[i] != 'r' && strings.Contains(got, "calendar") {
				t.Errorf("%s, file %d: got %s, want %s", name, i, got, want)
			}
		}
	}
}

func TestSparksOldTimestampsKeepTheirWallClockTimeInItsZone(t *testing.T) {
	// Java's old calendar puts Los Angeles 8 hours behind UTC. Until 1883 it was 7:52:58 behind.
	rows := column(instant, "1000-01-06 08:00:00", "1800-01-01 08:00:00", "1890-01-01 08:00:00", "2020-01-01 08:00:00")
	for zone, want := range map[string]table.View{
		"America/Los_Angeles": column(instant, "1000-01-01 07:52:58", "1800-01-01 07:52:58", "1890-01-01 08:00:00", "2020-01-01 08:00:00"),
		"Asia/Almaty":         column(instant, "1000-01-01 08:52:12", "1800-01-01 08:52:12", "1890-01-01 08:52:12", "2020-01-01 08:00:00"),
		"+08:00":              column(instant, "1000-01-01 08:00:00", "1800-01-01 08:00:00", "1890-01-01 08:00:00", "2020-01-01 08:00:00"),
	} {
		file := withWriter(write(rows, 4, source.Options{}), "", keyvalue.SparkLegacyDates, "", keyvalue.SparkZone, zone)
		if diff := tabletest.Diff(tabletest.Must(sourcetest.Read(Format{}, file)).View(), want); diff != "" {
			t.Errorf("%s: %s", zone, diff)
		}
	}
	file := withWriter(write(rows, 4, source.Options{}), "", keyvalue.SparkLegacyDates, "", keyvalue.SparkZone, "Mars/Tharsis")
	if got := valuesOf(Format{}, file); !strings.Contains(got, `"Mars/Tharsis", which is unknown`) {
		t.Errorf("an unknown zone gives %s", got)
	}
}

func TestBoundsAndFiltersOfJulianValuesHideNoRow(t *testing.T) {
	for _, typ := range []types.Type{types.Of(types.Date), instant} {
		// These days surround a leap day that only the Julian calendar has, and the change of 1582.
		v := vector.Of(typ)
		for _, first := range []int64{calendar.Days(1000, 3, 1), calendar.Days(1582, 10, 10), calendar.Days(1899, 12, 25)} {
			for hour := int64(0); hour < 12*24; hour += 5 {
				v.Append(types.Value{Int: first*typ.PerDay() + hour*typ.PerDay()/24})
			}
		}
		rows := tabletest.Must(table.New(types.Schema{{Name: "x", Type: typ}}, v)).View()
		for groupRows := 2; groupRows < 30; groupRows += 3 {
			file := write(rows, groupRows, source.Options{PageBytes: 24, Bloom: []int{0}, Encodings: []string{Plain}})
			file = withWriter(file, "", keyvalue.SparkLegacyDates, "", keyvalue.SparkZone, "Asia/Shanghai")
			used := checkSkipping(t, file, tabletest.Must(sourcetest.Read(Format{}, file)).View())
			if used.bounds == 0 || used.pages == 0 || used.filters == 0 {
				t.Fatalf("%s: only %+v were used", typ, used)
			}
		}
	}
}

func TestThePlaceholderYearOneNeedsNoCalendar(t *testing.T) {
	file := write(column(types.Of(types.Date), "0000-12-30", "0001-01-01", "1582-10-15"), 3, source.Options{})
	got, want := valuesOf(Format{}, withWriter(file, "parquet-mr")), "0001-01-01, 0001-01-01, 1582-10-15"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestInt96KeepsItsNanosecondsOrSaysWhyNot(t *testing.T) {
	lastDay := calendar.Days(9999, 12, 31)
	for _, c := range []struct {
		file  store.Bytes
		given types.Schema
		want  string
	}{
		{int96File(0, 1000, lastDay, 0), nil, "1970-01-01 00:00:00.000001, 9999-12-31 00:00:00 []"},
		{int96File(0, 1001, -1, 0), nil, "1970-01-01 00:00:00.000001001, 1969-12-31 00:00:00 []"},
		{int96File(0, 1001, lastDay, 0), nil, "1970-01-01 00:00:00.000001, 9999-12-31 00:00:00 [x]"},
		{int96File(0, 1001), types.Schema{{Name: "x", Type: types.Of(types.Timestamp)}}, "1970-01-01 00:00:00.000001 []"},
		{int96File(append(make([]int64, 2*vector.BatchRows), 0, 1)...), nil, "a timestamp has nanoseconds"},
	} {
		survey := tabletest.Must(Format{}.Survey(c.file, c.given))
		if got := fmt.Sprint(valuesOf(survey.Format, c.file), " ", survey.CutTimes); !strings.Contains(got, c.want) {
			t.Errorf("got %.200s, want %s", got, c.want)
		}
	}
}
