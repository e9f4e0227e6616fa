package orc

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// oneColumn returns a table whose column "a" has these values, as SQL writes them.
func oneColumn(typeName string, values ...string) table.View {
	typ, _ := types.ParseType(typeName)
	v := vector.Of(typ)
	for _, text := range values {
		value, ok := typ.Parse([]byte(text))
		if !ok {
			panic(text + " is not a " + typeName)
		}
		v.Append(value)
	}
	return tabletest.Must(table.New(types.Schema{{Name: "a", Type: typ}}, v)).View()
}

// withFooter gives a file that has no codec the footer that edit returns. Of two fields with one number, the later counts.
func withFooter(blob store.Bytes, edit func(f *file) message) store.Bytes {
	f := tabletest.Must(openFile(store.Unmetered(blob)))
	footer := edit(f)
	postscript := message(slices.Clone(blob[f.postscript.Offset:f.postscript.End()])).
		count(postscriptFooterLength, int64(len(footer)))
	return slices.Concat(blob[:f.footer.Offset], store.Bytes(footer), store.Bytes(postscript), store.Bytes{byte(len(postscript))})
}

// asWrittenBy makes a file name another writer and calendar, and drops its attributes.
func asWrittenBy(blob store.Bytes, writer, calendar int64) store.Bytes {
	return withFooter(blob, func(f *file) message {
		footer := bytes.ReplaceAll(f.encodeFooter(), []byte(typeAttribute), []byte("unknown.type"))
		return message(footer).count(footerWriter, writer).count(footerCalendar, calendar).text(footerSoftwareVersion, "2.2.2")
	})
}

// answer returns the first column of a query's rows, joined by commas, or its error.
func answer(blob store.Blob, sql string) string {
	result, err := ask(blob, sql, "")
	if err != nil {
		return err.Error()
	}
	var cells []string
	for i := range result.Columns[0].Len {
		cells = append(cells, string(result.Columns[0].AppendText(nil, i)))
	}
	return strings.Join(cells, ",")
}

func TestAWritersWallClockIsReadByItsOwnRules(t *testing.T) {
	noon := func(year, month int) int64 { return calendar.Days(year, month, 1)*secondsPerDay + 12*secondsPerHour }
	for _, c := range []struct {
		writer       int64
		zone         string
		wall, offset int64
	}{
		{javaWriter, "America/Los_Angeles", noon(2015, 7), -7 * secondsPerHour},
		{javaWriter, "PST", noon(1753, 7), -8 * secondsPerHour},
		{javaWriter, "GMT+08:00", noon(2015, 7), 8 * secondsPerHour},
		{cppWriter, "America/Los_Angeles", noon(1753, 7), -(7*secondsPerHour + 52*60 + 58)},
	} {
		clock := tabletest.Must((&file{writer: c.writer}).clockOf(c.zone))
		if got := clock.wallTime(c.wall - c.offset); got != c.wall {
			t.Errorf("%+v is off by %d seconds", c, got-c.wall)
		}
	}
	if _, err := new(file).clockOf("Nowhere/Town"); err == nil {
		t.Error("an unknown zone was taken for UTC")
	}
}

func TestTheLastSecondOf1969IsKeptButMarkedAsUnportable(t *testing.T) {
	for _, c := range []struct {
		rows     table.View
		portable bool
	}{
		{oneColumn("timestamp_ns", "1969-12-31 23:59:58.5", "1969-12-31 23:59:59.0005", "1970-01-01 00:00:00.5"), true},
		{oneColumn("timestamp_ms", "1969-12-31 23:59:59.001"), false},
		{oneColumn("timestamp_utc", "1969-12-31 23:59:59.5"), false},
		{oneColumn("list<timestamp>", `["1969-12-31 23:59:59.999000"]`), false},
	} {
		var out bytes.Buffer
		w := tabletest.Must(newWriter(&out, c.rows.Schema, source.Options{}, Stride))
		tabletest.Must(0, w.Write(c.rows))
		portable := tabletest.Must(w.Close()).Unportable == ""
		blob := store.Bytes(out.Bytes())
		if err := sourcetest.Check(Format{}, blob, c.rows); err != nil {
			t.Error(err)
		}
		f := tabletest.Must(openFile(store.Unmetered(blob)))
		fractions := part{secondaryStream, unsignedRuns}
		negative := tabletest.Must(f.anyStored(f.columns[len(f.columns)-1], fractions, func(v int64) bool { return v < 0 }))
		if portable != c.portable || negative == portable {
			t.Errorf("%s: portable %t, negative fraction %t", answer(blob, "SELECT a FROM t"), portable, negative)
		}
	}
}

func TestInfinityAndElapsedTimesAreKept(t *testing.T) {
	for _, rows := range []table.View{
		oneColumn("date", "infinity", "-infinity"),
		oneColumn("timestamp", "infinity", "-infinity", "1969-12-31 23:59:59.5"),
		oneColumn("timestamp_ms_utc", "infinity", "-infinity"),
		oneColumn("timestamp_ns", "infinity", "-infinity"),
		oneColumn("time", "72:00:00", "-01:00:00"),
	} {
		if err := sourcetest.Check(Format{}, write(rows, source.Options{Bloom: []int{0}}, 10, Stride), rows); err != nil {
			t.Error(err)
		}
	}
}

func TestFarYearsAreReadWithoutStatistics(t *testing.T) {
	for value, want := range map[string]string{"9999-12-31 00:00:00": "timestamp", "2020-01-01 00:00:00": "timestamp_ns"} {
		blob := write(oneColumn("timestamp", "2000-01-01 00:00:00", value), source.Options{NoStats: true}, 1, Stride)
		blob = asWrittenBy(blob, javaWriter, 0)
		typ := tabletest.Must(Format{}.Open(store.Unmetered(blob))).Schema()[0].Type
		if got := answer(blob, "SELECT max(a) FROM t"); got != value || typ.String() != want {
			t.Errorf("%s is read as the %s %s", value, typ, got)
		}
	}
}

func TestCutNanosecondsAreTold(t *testing.T) {
	for value, want := range map[string]int{"2020-01-01 00:00:00.0000001": 1, "2020-01-01 00:00:00.000001": 0} {
		blob := withFooter(write(oneColumn("timestamp_ns", value), source.Options{}, 1, Stride), func(f *file) message {
			year9999 := calendar.Days(9999, 1, 1) * secondsPerDay * 1000
			bounds := message{}.signed(timestampMinimumUTC, 0).signed(timestampMaximumUTC, year9999)
			f.statistics[1] = message{}.count(statsNumberOfValues, 1).bytes(timestampStats, bounds)
			return f.encodeFooter()
		})
		r := tabletest.Must(Format{}.Open(store.Unmetered(asWrittenBy(blob, cppWriter, 0)))).(*reader)
		if cautions := tabletest.Must(r.Cautions()); len(cautions) != want {
			t.Errorf("%s gives the cautions %v", value, cautions)
		}
	}
}

func TestADecimalWithoutAScaleLosesNoDigit(t *testing.T) {
	answers := map[string]string{"12345678.6547456": "12345678.6547456000", "0.000000000001": "more than 10 fraction digits"}
	for value, want := range answers {
		blob := withFooter(write(oneColumn("decimal(20,12)", value), source.Options{}, 1, Stride), func(f *file) message {
			f.columns[1].Type.Precision = 0
			return f.encodeFooter()
		})
		if got := answer(blob, "SELECT a FROM t"); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", value, got)
		}
	}
}

func TestSparksOwnTypesAreRead(t *testing.T) {
	for name, want := range map[string]string{"timestamp_ntz": "timestamp", "interval day to second": "duration_us", "time(6)": "time_ns"} {
		if got, _ := (typeEntry{kind: uint64(kindLong), sparkType: name}).namedType(); got.String() != want {
			t.Errorf("%s is read as %s", name, got)
		}
	}
}

func TestAFilterWithNoBitSetRulesNothingOut(t *testing.T) {
	if !new(parser).filter(message{}.count(bloomHashFunctions, ourProbes).bytes(bloomUTF8Bitset, make([]byte, 64))).has(hashInt(1)) {
		t.Error("it rules a value out")
	}
}

func TestJavasBoundsOnTextThatIsNotUTF8AreIgnored(t *testing.T) {
	// Java records the upper bound "\xFF" as U+FFFD, which is less.
	stats := message{}.count(statsNumberOfValues, 2).bytes(stringStats, message{}.text(statsMinimum, "a").text(statsMaximum, "\uFFFD"))
	f := &file{writer: javaWriter, writerVersion: trustedDecimals}
	if got := f.stats(stats, &column{kind: kindString}, 2); got.HasMax || !got.HasMin {
		t.Errorf("got %+v", got)
	}
}

func TestOurBoundsAndFiltersCoverWhatSparkLooksFor(t *testing.T) {
	for _, c := range []struct{ typ, value, alias string }{
		{"float64", "0", "-0"},
		{"timestamp", "0001-01-01 00:00:00", "0000-12-30 00:00:00"},
		{"timestamp", "1582-10-04 23:00:00", "1582-10-14 23:00:00"},
	} {
		blob := write(oneColumn(c.typ, c.value), source.Options{Bloom: []int{0}}, 1, Stride)
		r := tabletest.Must(Format{}.Open(store.Unmetered(blob))).(*reader)
		alias := tabletest.Rows(oneColumn(c.typ, c.alias))[0][0]
		stats, typ := r.Stats(0, 0), r.schema[0].Type
		bounded := typ.Compare(stats.Min, alias) <= 0 && typ.Compare(alias, stats.Max) <= 0
		if !bounded || math.Signbit(stats.Min.Float) != math.Signbit(alias.Float) || !tabletest.Must(r.BloomFilter(0, 0))(alias) {
			t.Errorf("%s doesn't cover %s: %+v", c.value, c.alias, stats)
		}
	}
	for day := int64(firstDayOfYearOne); day <= calendar.Days(1582, 10, 4); day++ {
		if back := julian.Days(toHybridDay(day)); back != day {
			t.Fatalf("day %d comes back as %d", day, back)
		}
	}
}

func TestNoStrideStartsAtTheEndOfAStream(t *testing.T) {
	for _, typ := range tabletest.Types {
		values := vector.Of(typ)
		for _, row := range tabletest.Rows(tabletest.Random(1, 16, typ).View()) {
			values.Append(row[0])
		}
		for range 32 {
			values.Append(types.Value{Null: true})
		}
		rows := tabletest.Must(table.New(types.Schema{{Name: "a", Type: typ}}, values)).View()
		for _, kind := range []codec.Kind{codec.None, codec.Snappy} {
			blob := write(rows, source.Options{Codec: codec.Spec{Kind: kind}, PageBytes: 20}, 48, 16)
			f := tabletest.Must(openFile(store.Unmetered(blob)))
			s, c := tabletest.Must(f.readStripe(0)), f.top[0]
			tabletest.Must(0, s.readIndexes(c))
			for i, part := range s.parts(c) {
				length := s.streams[streamID{c.id, part.kind}].Length
				if length > 0 && s.indexes[c.id][2].positions[i].offset == length {
					t.Errorf("%s, %s: the last stride starts at the end of %s", typ, kind, streamNames[part.kind])
				}
			}
			if err := sourcetest.Check(Format{}, blob, rows); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestAFileWithNoColumnsOpens(t *testing.T) {
	blob := write(oneColumn("int64").Project(nil), source.Options{}, 1, Stride)
	r, err := Format{}.Open(store.Unmetered(blob))
	if err != nil || len(r.Schema()) != 0 || len(r.Groups()) != 0 {
		t.Fatal(r, err)
	}
	if err := sourcetest.CheckSpans(Format{}, blob); err != nil {
		t.Error(err)
	}
}

func TestCountsThatDisagreeAreRefused(t *testing.T) {
	shorten := func(f *file) {
		f.stripes[1].rows -= 50
		f.rows -= 50
	}
	dropStripe := func(f *file) { f.stripes, f.rows = f.stripes[:1], 100 }
	plain := source.Options{NoStats: true, NoPageIndex: true}
	for _, c := range []struct {
		name    string
		options source.Options
		damage  func(f *file)
	}{
		{"its stripes have 200 rows", plain, func(f *file) { f.rows = 0 }},
		{"statistics count 200 rows", source.Options{}, shorten},
		{"more values than", plain, shorten},
		{"doesn't list", plain, dropStripe},
		{"do not form a tree", plain, func(f *file) { f.columns[0].children = nil }},
		{"ends too soon", plain, func(f *file) { f.stripes[1].rows, f.rows = 900, 1000 }},
	} {
		for _, typ := range tabletest.Types {
			rows := tabletest.Random(1, 200, typ).View()
			blob := withFooter(write(rows, c.options, 100, 10), func(f *file) message {
				c.damage(f)
				return f.encodeFooter()
			})
			if got := answer(blob, "SELECT * FROM t"); !strings.Contains(got, c.name) {
				t.Errorf("%s: got %.100s, want %q", typ, got, c.name)
			}
		}
	}
}

func TestLongValuesAreNotCopiedForEveryRowOfAStripe(t *testing.T) {
	const rows = 1000
	values := vector.Of(types.Of(types.Text), types.Value{Bytes: strings.Repeat("x", 40_000)})
	var coded vector.Vector
	coded.ResetCoded(values, rows)
	clear(coded.Codes)
	view := tabletest.Must(table.New(types.Schema{{Name: "a", Type: values.Type}}, &coded)).View()
	for encoding, want := range map[string]int{"plain": 4, "auto": 1, "dictionary": 1} {
		blob := write(view, source.Options{Codec: codec.Spec{Kind: codec.Snappy}, Encodings: []string{encoding}}, rows, Stride)
		if got := len(tabletest.Must(openFile(store.Unmetered(blob))).stripes); got != want {
			t.Errorf("%s gives %d stripes, want %d", encoding, got, want)
		}
		if encoding == "plain" {
			got := answer(limited{blob, &store.ReadLimit{Bytes: 4 << 20}}, "SELECT max(a) FROM t")
			if !strings.Contains(got, "memory budget") {
				t.Errorf("10 MB of text under a budget of 4 MB gives %s", got)
			}
		}
	}
}

type limited struct {
	store.Bytes
	limit *store.ReadLimit
}

func (l limited) ReadLimit() *store.ReadLimit { return l.limit }
