package parquet

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// scanRows returns the rows of a request, and the pages read for them.
func scanRows(t failer, f *file, request source.Request) (table.View, int) {
	t.Helper()
	var schema types.Schema
	for _, column := range request.Columns {
		schema = append(schema, f.schema[column])
	}
	b, batch := table.NewBuilder(schema, 0), vector.NewBatch(len(schema))
	cursor, err := f.Scan(request)
	for err == nil {
		var n int
		n, err = cursor.Next()
		if n == 0 && err == nil {
			return b.Table().View(), cursor.Pages()
		}
		for i := 0; i < len(batch) && err == nil; i++ {
			err = cursor.Read(request.Columns[i], nil, batch[i])
		}
		if err == nil {
			err = b.Append(batch)
		}
	}
	t.Fatalf("%v", err)
	return table.View{}, 0
}

func admits(typ types.Type, s source.Stats, v types.Value) bool {
	switch {
	case v.Null:
		return !s.NoNulls
	case s.AllNulls:
		return false
	case math.IsNaN(v.Float):
		return !s.NoNaN
	}
	return (!s.HasMin || typ.Compare(s.Min, v) <= 0) && (!s.HasMax || typ.Compare(v, s.Max) <= 0)
}

type evidenceUsed struct{ bounds, pages, filters int }

// checkSkipping fails where statistics, a page index or a filter rule out a value that is there.
func checkSkipping(t failer, blob store.Blob, want table.View) (used evidenceUsed) {
	t.Helper()
	f, rows := mustOpen(blob), tabletest.Rows(want)
	for group, info := range f.groups {
		for c, field := range want.Schema {
			column := f.schema.Index(field.Name)
			stats := f.Stats(group, column)
			pages := tabletest.Must(f.PageIndex(group, column))
			filter := tabletest.Must(f.BloomFilter(group, column))
			used.pages += len(pages)
			if stats.HasMin {
				used.bounds++
			}
			if filter != nil {
				used.filters++
			}
			for i, row := range rows[:info.Rows] {
				for len(pages) > 0 && pages[0].Rows.End <= int64(i) {
					pages = pages[1:]
				}
				v := row[c]
				hiddenByPage := len(pages) > 0 && !admits(field.Type, pages[0].Stats, v)
				hiddenByFilter := filter != nil && !v.Null && !filter(v)
				if !admits(field.Type, stats, v) || hiddenByPage || hiddenByFilter {
					t.Fatalf("%s %s: row %d of group %d, %s, is ruled out; the chunk has %+v",
						field.Name, field.Type, i, group, field.Type.Format(v), stats)
				}
			}
		}
		rows = rows[info.Rows:]
	}
	return used
}

func TestOurStatisticsIndexesAndFiltersHideNoRow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := tabletest.Table(t, 800).View()
		checkSkipping(t, write(rows, 500, drawOptions(t, rows.Schema)), rows)
	})
}

func TestAnyRowRangesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		columnTypes := rapid.SliceOfN(rapid.SampledFrom(tabletest.Types), 2, 2).Draw(t, "types")
		rows := tabletest.Random(seed, 5000, columnTypes...).View()
		cuts := rapid.SliceOfNDistinct(rapid.IntRange(0, 5000), 2, 8, rapid.ID).Draw(t, "cuts")
		request, kept := source.Request{Columns: []int{0, 1}}, []uint32{}
		slices.Sort(cuts)
		for ; len(cuts) >= 2; cuts = cuts[2:] {
			request.Rows = append(request.Rows, source.RowRange{Start: int64(cuts[0]), End: int64(cuts[1])})
			kept = append(kept, kernels.Sequence(nil, cuts[0], cuts[1]-cuts[0])...)
		}
		f := tabletest.Must(open(store.Unmetered(write(rows, 5000, drawOptions(t, rows.Schema)))))
		f.readAtOnce = rapid.SampledFrom([]int64{maxReadAtOnce, 100, 3000}).Draw(t, "held")
		got, _ := scanRows(t, f, request)
		if diff := tabletest.Diff(got, rows.Take(kept)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func counting(rows int) table.View {
	id, parity := vector.Of(types.Of(types.Int64)), vector.Of(types.Of(types.Int32))
	for i := range int64(rows) {
		id.Append(types.Value{Int: i})
		parity.Append(types.Value{Int: i % 2})
	}
	return tabletest.Must(table.New(types.Schema{{Name: "id", Type: id.Type}, {Name: "parity", Type: parity.Type}}, id, parity)).View()
}

func TestAScanReadsTheTailTheFooterAndThenOnlyWhatItNeeds(t *testing.T) {
	file := write(counting(3000), 1000, source.Options{PageBytes: 800, Bloom: []int{0}})
	r := store.Unmetered(file)
	f := tabletest.Must(open(r))
	scanRows(t, f, source.Request{Group: 1, Columns: []int{1}})
	_, pages := scanRows(t, f, source.Request{Group: 2, Columns: []int{0}, Rows: []source.RowRange{{Start: 250, End: 301}}})
	parity := f.footer.Chunk(1, 1)
	id := f.footer.Chunk(2, 0)
	located := f.locations[0]
	want := []store.Request{
		{Range: store.Range{Offset: file.Size() - 8, Length: 8}, Class: store.Metadata},
		{Range: f.footerRange, Class: store.Metadata},
		{Range: parity.Range(), Class: store.Data},
		{Range: id.OffsetIndex, Class: store.Metadata},
		{Range: store.Range{Offset: located[2].Offset, Length: located[2].Length + located[3].Length}, Class: store.Data},
	}
	if !slices.Equal(r.Log, want) || pages != 2 {
		t.Errorf("read %v and %d pages, want %v and 2", r.Log, pages, want)
	}
}

func TestALargeGroupIsStreamedAtTheSameCost(t *testing.T) {
	rows := counting(100_000)
	blob := write(rows, rows.Len(), source.Options{PageBytes: 4000, Encodings: []string{Plain, Plain}})
	request := source.Request{Columns: []int{0, 1}}
	var whole, streamed, begun store.Meter
	openWithLimit := func(m *store.Meter, readAtOnce int64) *file {
		f := tabletest.Must(open(m.Open(blob)))
		f.readAtOnce = readAtOnce
		return f
	}
	_, wantPages := scanRows(t, openWithLimit(&whole, maxReadAtOnce), request)
	got, pages := scanRows(t, openWithLimit(&streamed, 100_000), request)
	diff := tabletest.Diff(got, rows)
	if diff != "" || pages != wantPages || streamed.DataBytes != whole.DataBytes || streamed.Requests != 4 {
		t.Errorf("streaming read %d pages, %+v, and not %d, %+v. %s", pages, streamed, wantPages, whole, diff)
	}
	tabletest.Must(tabletest.Must(openWithLimit(&begun, 100_000).Scan(request)).Next())
	if begun.DataBytes > whole.DataBytes/10 {
		t.Errorf("the first batch read %d of %d bytes", begun.DataBytes, whole.DataBytes)
	}
}

func TestAFilterTakesBothZerosAndEveryNaNAsEqual(t *testing.T) {
	unusualNaN := math.Float64frombits(0xFFF8000000000123)
	v := vector.Of(types.Of(types.Float64), types.Value{Float: math.Copysign(0, -1)}, types.Value{Float: unusualNaN})
	rows := tabletest.Must(table.New(types.Schema{{Name: "x", Type: v.Type}}, v))
	filter := tabletest.Must(mustOpen(write(rows.View(), 2, source.Options{Bloom: []int{0}})).BloomFilter(0, 0))
	if !filter(types.Value{}) || !filter(types.Value{Float: math.NaN()}) || filter(types.Value{Float: 1}) {
		t.Error("0.0 and NaN must pass, and 1.0 must not")
	}
}

func TestLongBoundsAreCutToValidText(t *testing.T) {
	a := strings.Repeat("a", 62)
	for _, c := range []struct {
		text             bool
		value, low, high string
	}{
		{true, a + "bcd", a + "bc", a + "bd"},
		{true, a + "東京", a, a[:61] + "b"},
		{true, a[:60] + "\U0010FFFFz", a[:60] + "\U0010FFFF", a[:59] + "b"},
		{true, a[:61] + "\uD7FFz", a[:61] + "\uD7FF", a[:60] + "b"},
		{false, a + "\xfe\xff\xff", a + "\xfe\xff", a + "\xff"},
		{false, strings.Repeat("\xff", 70), strings.Repeat("\xff", 64), strings.Repeat("\xff", 70)},
	} {
		low, high := shortLowerBound([]byte(c.value), c.text), shortUpperBound([]byte(c.value), c.text)
		if string(low) != c.low || string(high) != c.high {
			t.Errorf("%q is cut to %q and %q, want %q and %q", c.value, low, high, c.low, c.high)
		}
	}
}

func TestBoundsAreTrustedOnlyWhereTheSpecificationAllows(t *testing.T) {
	const modern = "parquet-mr version 1.13.1 (build x)"
	one := []byte{1, 0, 0, 0}
	two := []byte{2, 0, 0, 0}
	nan := []byte{0, 0, 0xC0, 0x7F}
	old, current := meta.Statistics{OldMin: one, OldMax: two}, meta.Statistics{Min: one, Max: two}
	of := func(kind types.Kind) meta.Element { return elementOf(types.Field{Type: types.Of(kind)}) }
	unknown := meta.Element{Physical: meta.ByteArray, Logical: meta.Logical{Kind: 2555}}
	interval := meta.Element{Physical: meta.FixedLenByteArray, Length: 4, Logical: meta.Logical{Kind: meta.Interval}}
	decimal := meta.Element{Physical: meta.FixedLenByteArray, Length: 4, Logical: meta.Logical{Kind: meta.Decimal, Precision: 9}}
	for name, c := range map[string]struct {
		element meta.Element
		stats   meta.Statistics
		orders  []int
		writer  string
		trusted bool
	}{
		"deprecated, signed":         {of(types.Int32), old, nil, "", true},
		"deprecated, unsigned":       {of(types.Uint32), old, []int{1}, modern, false},
		"deprecated, text":           {of(types.Text), old, []int{1}, modern, false},
		"text":                       {of(types.Text), current, []int{1}, modern, true},
		"text with no order":         {of(types.Text), current, nil, modern, false},
		"one text with no order":     {of(types.Text), meta.Statistics{Min: one, Max: one}, nil, modern, true},
		"text of an old writer":      {of(types.Text), current, []int{1}, "parquet-cpp version 1.2.0", false},
		"an unknown order":           {of(types.Int32), current, []int{9}, modern, false},
		"total order":                {of(types.Float32), current, []int{2}, modern, true},
		"NaN":                        {of(types.Float32), meta.Statistics{Min: one, Max: nan}, []int{1}, modern, false},
		"min above max":              {of(types.Int32), meta.Statistics{Min: two, Max: one}, []int{1}, modern, false},
		"the wrong length":           {of(types.Int64), current, []int{1}, modern, false},
		"decimal bytes":              {decimal, current, []int{1}, "parquet-cpp-arrow version 14.0.0", true},
		"decimal bytes of old C++":   {decimal, current, []int{1}, "parquet-cpp version 1.5.1-SNAPSHOT", false},
		"an unknown logical type":    {unknown, current, []int{1}, modern, false},
		"an interval, with no order": {interval, current, []int{1}, modern, false},
	} {
		f := &file{footer: &meta.Footer{Orders: c.orders}, writer: faultsOf(c.writer)}
		l := &leaf{node: &node{Element: &c.element}, typ: tabletest.Must(typeOf(&c.element))}
		if s := f.trusted(l, &c.stats, 10); s.HasMin != c.trusted || s.HasMax != c.trusted {
			t.Errorf("%s: got %+v, want trust to be %v", name, s, c.trusted)
		}
	}
}
