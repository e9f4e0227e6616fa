package btree

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/scan/scantest"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func build(o source.Options, views ...table.View) *source.Dataset {
	var out bytes.Buffer
	schema := views[0].Schema
	w := tabletest.Must(Definition.NewWriter(&out, schema, o))
	for _, view := range views {
		if err := w.Write(view); err != nil {
			panic(err)
		}
	}
	file := source.File{Units: tabletest.Must(w.Close()), Format: Definition.Format(schema, o)}
	file.Blob = store.Bytes(out.Bytes())
	return &source.Dataset{Schema: schema, Files: []source.File{file}}
}

func run(data *source.Dataset, sql string) *scan.Result {
	return tabletest.Must(tabletest.Must(scan.Prepare(sql, data.Schema)).Run(data, scan.Options{}))
}

func drawOptions(t *rapid.T, columns int) source.Options {
	column := rapid.IntRange(0, columns-1)
	return source.Options{
		PageBytes: rapid.SampledFrom([]int{minPageBytes, 300, 4096}).Draw(t, "page"),
		Key:       rapid.SliceOfN(column, 0, 2).Draw(t, "key"),
		Indexes:   rapid.SliceOfN(rapid.SliceOfN(column, 1, 3), 0, 3).Draw(t, "indexes"),
	}
}

func TestAnyTableReadsBackInKeyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := tabletest.Table(t, 200).View()
		o, rows := drawOptions(t, len(view.Schema)), tabletest.Rows(view)
		order := kernels.Sequence(nil, 0, len(rows))
		for _, c := range slices.Backward(o.Key) {
			slices.SortStableFunc(order, func(a, b uint32) int { return view.Schema[c].Type.Compare(rows[a][c], rows[b][c]) })
		}
		file := build(o, view.Slice(0, view.Len()/2), view.Slice(view.Len()/2, view.Len())).Files[0]
		if err := sourcetest.Check(file.Format, file.Blob, view.Take(order)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAnyIndexGivesTheAnswerOfANaiveEvaluator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := tabletest.Table(t, 100).View()
		o := drawOptions(t, len(view.Schema))
		data := build(o, view)
		for _, q := range scantest.Queries(view, rapid.Uint64().Draw(t, "seed"), 6) {
			for force := range len(o.Indexes) + 1 {
				if err := q.Check(run(Forced(data, force), q.SQL).Columns); err != nil {
					t.Fatalf("%s by tree %d: %v", q.SQL, force, err)
				}
			}
		}
	})
}

// smallTable has few values in each column, so that conditions hit, repeat and meet nulls.
func smallTable(random *rand.Rand, rows int) *table.Table {
	schema := types.Schema{
		{Name: "a", Type: types.Of(types.Int8)},
		{Name: "b", Type: types.Of(types.Int64)},
		{Name: "c", Type: types.Of(types.Float64)},
		{Name: "d", Type: types.Of(types.Text)},
	}
	columns := vector.NewBatch(len(schema))
	for c, values := range []int{3, 400, 12, 150} {
		columns[c].Type = schema[c].Type
		for range rows {
			n := random.IntN(values)
			text := fmt.Sprint(n)
			if n%7 == 6 {
				text += strings.Repeat("x", 90) // Long enough for the overflow area.
			}
			columns[c].Append(types.Value{Null: random.IntN(40) == 0, Int: int64(n), Float: float64(n), Bytes: text})
		}
	}
	return tabletest.Must(table.New(schema, columns...))
}

func condition(random *rand.Rand, depth int) string {
	if depth > 0 && random.IntN(4) > 0 {
		forms := []string{"%s AND %s", "%s AND %s", "(%s OR %s)", "(%s OR %s)", "NOT (%s OR %s)"}
		return fmt.Sprintf(forms[random.IntN(len(forms))], condition(random, depth-1), condition(random, depth-1))
	}
	c := random.IntN(4)
	value := func() string {
		return fmt.Sprintf([]string{"%d", "%d", "%d", "'%d'"}[c], random.IntN([]int{4, 400, 13, 150}[c]))
	}
	withoutRange := []string{"+ 1 = V", "= b", "= b", "LIKE '1%x'"}[c]
	forms := []string{
		"= V", "= V", "= V", "= V", "< V", ">= V", "<> V", "BETWEEN V AND V", "IN (V, V, V)", "IS NULL", "IS NOT NULL", withoutRange,
	}
	form := forms[random.IntN(len(forms))]
	for strings.Contains(form, "V") {
		form = strings.Replace(form, "V", value(), 1)
	}
	return "abcd"[c:c+1] + " " + form
}

func TestEveryPathGivesTheAnswerOfAFullScan(t *testing.T) {
	used := map[source.Method]bool{}
	// The seeds are fixed, so that every method is sure to come up.
	for seed := range 100 {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		o := rapid.Custom(func(t *rapid.T) source.Options { return drawOptions(t, 4) }).Example(seed)
		if seed%4 == 0 {
			o.Indexes = [][]int{{1}, {3}, {2, 0}}
		}
		view := smallTable(random, []int{0, 1, 50, 1500, 1500}[random.IntN(5)]).View()
		data, plain := build(o, view), build(source.Options{PageBytes: 4096}, view)
		for range 12 {
			selected := []string{"*", "count(*)", "b"}[random.IntN(3)]
			sql := fmt.Sprintf("SELECT %s FROM t WHERE %s", selected, condition(random, random.IntN(3)))
			want := run(plain, sql)
			for force := Cheapest; force <= len(o.Indexes); force++ {
				got := run(Forced(data, force), sql)
				if got.Checksum != want.Checksum {
					t.Fatalf("%s gives another answer by %+v", sql, got.Cost.Plan)
				}
				if got.Cost.Plan != nil {
					used[got.Cost.Plan.Method] = true
				}
			}
		}
	}
	methods := []source.Method{
		source.KeyRange, source.Lookup, source.Pushdown, source.Covering, source.IndexScan, source.SkipScan, source.Union,
	}
	for _, method := range methods {
		if !used[method] {
			t.Errorf("no query ran by the method %q", method)
		}
	}
}

// orderedQuery asks for the first rows in some order, or for minimums and maximums.
func orderedQuery(random *rand.Rand) string {
	where := ""
	if random.IntN(3) > 0 {
		where = " WHERE " + condition(random, random.IntN(2))
	}
	var keys, extremes []string
	for _, c := range random.Perm(4)[:1+random.IntN(3)] {
		name := "abcd"[c : c+1]
		keys = append(keys, name+[]string{"", "", " DESC", " NULLS FIRST", " DESC NULLS FIRST"}[random.IntN(5)])
		extremes = append(extremes, fmt.Sprintf([]string{"min(%s)", "max(%s)", "min(%[1]s), max(%[1]s)"}[random.IntN(3)], name))
	}
	if random.IntN(3) == 0 {
		return "SELECT " + strings.Join(extremes, ", ") + " FROM t" + where
	}
	selected := []string{"*", keys[0][:1]}[random.IntN(2)]
	limit := []int{1, 3, 40, 600}[random.IntN(4)]
	return fmt.Sprintf("SELECT %s FROM t%s ORDER BY %s LIMIT %d", selected, where, strings.Join(keys, ", "), limit)
}

func TestReadingInOrderGivesTheAnswerOfAFullScan(t *testing.T) {
	ordered := 0
	for seed := range 100 {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		o := rapid.Custom(func(t *rapid.T) source.Options { return drawOptions(t, 4) }).Example(seed)
		o.Indexes = append(o.Indexes, random.Perm(4)[:2], random.Perm(4)[:1])
		data := build(o, smallTable(random, []int{0, 1, 50, 800, 800}[random.IntN(5)]).View())
		for range 20 {
			sql := orderedQuery(random)
			want := run(Forced(data, NoIndex), sql)
			for force := Cheapest; force <= len(o.Indexes); force++ {
				got := run(Forced(data, force), sql)
				sameRows := want.DependsOnOrder || got.Checksum == want.Checksum
				if got.Fixed != want.Fixed || got.DependsOnOrder != want.DependsOnOrder || !sameRows {
					t.Fatalf("seed %d: %s gives another answer by %+v", seed, sql, got.Cost.Plan)
				}
				if got.Cost.Plan != nil && got.Cost.Plan.Method == source.Ordered {
					ordered++
				}
			}
		}
	}
	if ordered < 1000 {
		t.Errorf("only %d queries were read in order", ordered)
	}
}

func TestTheFirstRowsInOrderTakeAFewPages(t *testing.T) {
	data := build(gridOptions, grid())
	for sql, most := range map[string]int{
		"SELECT max(id) FROM t":                                3,
		"SELECT min(x), max(x) FROM t":                         5,
		"SELECT min(x), max(y) FROM t":                         12,
		"SELECT min(id) FROM t WHERE x = 7":                    7,
		"SELECT * FROM t ORDER BY id DESC LIMIT 10":            4,
		"SELECT * FROM t WHERE y > 50 ORDER BY y LIMIT 5":      16,
		"SELECT * FROM t WHERE x = 7 ORDER BY id DESC LIMIT 5": 16,
	} {
		cost := run(data, sql).Cost
		if cost.Plan.Method != source.Ordered || cost.Pages.Read > most {
			t.Errorf("%s read %d pages by %+v", sql, cost.Pages.Read, cost.Plan)
		}
	}
}

func TestAForcedScanSaysThatItWasForced(t *testing.T) {
	data := Forced(build(gridOptions, grid()), NoIndex)
	const want = "the full scan was forced, though the primary key (id) costs less"
	if got := run(data, "SELECT * FROM t WHERE id = 7").Cost.Plan.Summary; got != want {
		t.Error(got)
	}
}

// grid has 20,000 rows: an id, two independent columns of 100 values, and a long text.
func grid() table.View {
	schema := types.Schema{
		{Name: "id", Type: types.Of(types.Int64)},
		{Name: "x", Type: types.Of(types.Int64)},
		{Name: "y", Type: types.Of(types.Int64)},
		{Name: "note", Type: types.Of(types.Text)},
	}
	columns := vector.NewBatch(len(schema))
	for c := range columns {
		columns[c].Type = schema[c].Type
	}
	for id, n := range rand.New(rand.NewPCG(1, 2)).Perm(20000) {
		for c, v := range []int{id, n % 100, n / 200, 0} {
			columns[c].Append(types.Value{Int: int64(v), Bytes: strings.Repeat("n", 100)})
		}
	}
	return tabletest.Must(table.New(schema, columns...)).View()
}

var gridOptions = source.Options{PageBytes: 2048, Key: []int{0}, Indexes: [][]int{{1}, {2}}}

func TestALookupByKeyReadsOnePageOnEachLevel(t *testing.T) {
	data := build(gridOptions, grid())
	for id := range 40 {
		cost := run(data, fmt.Sprint("SELECT * FROM t WHERE x >= 0 AND id = ", id)).Cost
		onePagePerLevel := cost.Plan.Trees[0].Height == 3 && cost.Pages.Read == 3 && cost.Plan.Visits == 3
		if !onePagePerLevel || cost.RowsExamined != 1 || cost.DataBytes != 2048 {
			t.Fatalf("id %d: %+v by %+v", id, cost, cost.Plan)
		}
	}
}

func TestAnIntersectionFetchesOnlyTheRowsInBoth(t *testing.T) {
	data, sql := build(gridOptions, grid()), "SELECT * FROM t WHERE x = 7 AND y = 9"
	got := run(data, sql)
	plan := got.Cost.Plan
	want := run(Forced(data, NoIndex), sql)
	if plan.Method != source.Intersection || plan.Entries != 400 || plan.Trips != 2 || got.Checksum != want.Checksum {
		t.Errorf("%+v", plan)
	}
}

func TestALimitStopsTheTrips(t *testing.T) {
	plan := run(build(gridOptions, grid()), "SELECT * FROM t WHERE x = 7 LIMIT 3").Cost.Plan
	if plan.Method != source.Lookup || plan.Trips != firstBatchRows {
		t.Errorf("%+v", plan)
	}
}

func TestAnIndexAddsWritesToInsertsAndToUpdatesOfItsColumn(t *testing.T) {
	costs := tabletest.Must(MeasureUpkeep(grid(), gridOptions, 500, 1))
	rows := costs[0]
	x := costs[1]
	y := costs[2]
	if rows.UpdateWrites != 1 || x.UpdateWrites < 1.9 || y.UpdateWrites != 0 || x.InsertWrites < 1 || x.InsertPages < 2*rows.InsertPages {
		t.Errorf("%+v", costs)
	}
}

func TestAFileThatIsCutOffSaysSo(t *testing.T) {
	file := build(gridOptions, grid().Slice(0, 100)).Files[0]
	if _, err := sourcetest.Read(file.Format, file.Blob.(store.Bytes)[:5000]); err == nil || !strings.Contains(err.Error(), "cut off") {
		t.Error(err)
	}
}

func FuzzOpen(f *testing.F) {
	options := source.Options{PageBytes: minPageBytes, Key: []int{1}, Indexes: [][]int{{0, 2}, {3}}}
	data := build(options, smallTable(rand.New(rand.NewPCG(1, 2)), 30).View())
	f.Add([]byte(data.Files[0].Blob.(store.Bytes)))
	f.Fuzz(func(_ *testing.T, content []byte) {
		data.Files[0].Blob = store.Bytes(content)
		_ = sourcetest.CheckSpans(data.Files[0].Format, data.Files[0].Blob)
		for _, sql := range []string{
			"SELECT * FROM t WHERE b > 9 AND a = 1",
			"SELECT a FROM t WHERE c = 1",
			"SELECT * FROM t WHERE b = 1 OR d = '7'",
		} {
			for force := Cheapest; force <= 2; force++ {
				_, _ = tabletest.Must(scan.Prepare(sql, data.Schema)).Run(Forced(data, force), scan.Options{})
			}
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	view := grid()
	for b.Loop() {
		build(gridOptions, view)
	}
}

func BenchmarkFullScan(b *testing.B) {
	data := build(gridOptions, grid())
	for b.Loop() {
		run(data, "SELECT max(note) FROM t")
	}
}

func BenchmarkTrips(b *testing.B) {
	data := Forced(build(gridOptions, grid()), 1)
	for b.Loop() {
		run(data, "SELECT max(note) FROM t WHERE x < 50")
	}
}
