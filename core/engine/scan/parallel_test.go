package scan_test

import (
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/scan/scantest"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
)

func laidOut(rows table.View, line string) *source.Dataset {
	return tabletest.Must(layout.Build(rows, tabletest.Must(layout.Parse(line, rows.Schema)), 1<<30, nil))
}

func answerText(r *scan.Result) (cells []string) {
	for _, v := range r.Columns {
		for i := range v.Len {
			cells = append(cells, fmt.Sprint(v.IsNull(i), v.Type.Format(v.Value(i))))
		}
	}
	return append(cells, fmt.Sprint(r.Rows, r.Checksum, r.DependsOnOrder, r.Fixed))
}

// mergedAsBytes runs a query in three shares, as workers do that share no memory.
func mergedAsBytes(plan *scan.Plan, data *source.Dataset, o scan.Options) *scan.Result {
	division := tabletest.Must(plan.Divide(data, o, 3, 1))
	if division == nil {
		return tabletest.Must(plan.Run(data, o))
	}
	var partials []scan.Partial
	for _, share := range division.Shares {
		partials = append(partials, tabletest.Must(plan.RunShare(data, share, o)))
	}
	return tabletest.Must(plan.Merge(division.Survey, partials, o))
}

func TestNeitherAnswerNorBytesDependOnTheWorkers(t *testing.T) {
	shared := 0
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		rows := tabletest.Random(seed, 200, rapid.SliceOfN(rapid.SampledFrom(tabletest.Types), 2, 4).Draw(t, "types")...).View()
		data := laidOut(rows, rapid.SampledFrom([]string{
			"parquet rowgroup=60 page=64 sort=c0 bloom=c1",
			"orc rowgroup=30 sort=c1 bloom=c0",
			"segments filerows=70",
			"parquet filerows=20",
		}).Draw(t, "layout"))
		o := scan.Options{MaxRows: rapid.SampledFrom([]int{0, 7}).Draw(t, "shown")}
		for _, q := range scantest.Queries(rows, seed, 12) {
			plan := tabletest.Must(scan.Prepare(q.SQL, rows.Schema))
			one := tabletest.Must(plan.Run(data, o))
			many := tabletest.Must(plan.RunParallel(data, o, rapid.IntRange(2, 5).Draw(t, "workers"), 1))
			got, want := answerText(many), answerText(one)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%s gives %v, want %v", q.SQL, got, want)
			}
			if got := answerText(mergedAsBytes(plan, data, o)); !reflect.DeepEqual(got, want) {
				t.Fatalf("merged as bytes, %s gives %v, want %v", q.SQL, got, want)
			}
			if many.Workers != nil {
				// A worker that starts inside a stream makes a request of its own.
				many.Cost.Requests = one.Cost.Requests
			}
			if many.Cost != one.Cost {
				t.Fatalf("%s costs %+v, want %+v", q.SQL, many.Cost, one.Cost)
			}
			if len(many.Workers) > 1 {
				shared++
			}
		}
	})
	if shared < 300 {
		t.Errorf("only %d queries were shared out", shared)
	}
}

func TestWorkIsSharedEvenlyAndOnlyWhereItPays(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil)).View()
	const grouped = "SELECT product_code, sum(amount_cents) FROM t GROUP BY 1"
	for _, c := range []struct {
		layout, sql string
		least       int64
		want        []int
	}{
		{"segments", grouped, 1, []int{211, 211, 211, 211}},
		{"segments", grouped, 100_000, []int{422, 422}},
		{"segments", grouped, 250_000, nil},
		{"segments", "SELECT * FROM t LIMIT 5", 1, nil},
		{"heap filerows=50000", grouped, 1, nil},
		{"orc rowgroup=12000", "SELECT count(*) FROM t WHERE synthetic_id > 0 AND order_date >= DATE '2027-02-13'", 1, []int{1, 1, 1, 1}},
	} {
		plan := tabletest.Must(scan.Prepare(c.sql, sales.Schema))
		r := tabletest.Must(plan.RunParallel(laidOut(sales, c.layout), scan.Options{}, 4, c.least))
		var groups []int
		for _, w := range r.Workers {
			groups = append(groups, w.Groups)
		}
		if !reflect.DeepEqual(groups, c.want) {
			t.Errorf("%s on %s: the workers read %v groups, want %v", c.sql, c.layout, groups, c.want)
		}
	}
}

func TestWorkersSplitALargeGroupAndUniteManyGroups(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil)).View()
	for _, line := range []string{"parquet rowgroup=1000000 sort=shuffle", "orc rowgroup=1000000"} {
		data := laidOut(sales, line)
		for _, sql := range []string{
			"SELECT order_num, count(*), sum(amount_cents), min(order_date) FROM t GROUP BY 1",
			"SELECT amount_cents, order_num, count(DISTINCT product_code), avg(synthetic_id) FROM t GROUP BY 1, 2",
			"SELECT product_code, count(DISTINCT order_num::TEXT || ' and a long ending'), sum(DISTINCT amount_cents) FROM t GROUP BY 1",
			"SELECT DISTINCT order_num FROM t LIMIT 8192",
			"SELECT synthetic_id FROM t WHERE amount_cents % 100 = 0",
		} {
			plan := tabletest.Must(scan.Prepare(sql, sales.Schema))
			o := scan.Options{MaxRows: 5000}
			one, many := tabletest.Must(plan.Run(data, o)), tabletest.Must(plan.RunParallel(data, o, 3, 1))
			if !reflect.DeepEqual(answerText(many), answerText(one)) {
				t.Errorf("%s on %s: three workers give another answer", sql, line)
			}
			many.Cost.Requests = one.Cost.Requests
			if many.Cost != one.Cost || len(many.Workers) != 3 || many.Workers[0].Rows != int64(sales.Len()/3) {
				t.Errorf("%s on %s: the workers %+v cost %+v, want %+v", sql, line, many.Workers, many.Cost, one.Cost)
			}
		}
	}
}

func TestWorkersShareManySmallGroupsEvenlyAndSkipTheSameOnes(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil)).View()
	data := laidOut(sales, "parquet rowgroup=200 filerows=50000 sort=order_date,product_code pageindex=off")
	plan := tabletest.Must(scan.Prepare("SELECT count(*), sum(amount_cents) FROM t WHERE product_code <> 1", sales.Schema))
	alone := tabletest.Must(plan.Run(data, scan.Options{}))
	shared := tabletest.Must(plan.RunParallel(data, scan.Options{}, 3, 32_000))
	if alone.Cost.Groups.Read == alone.Cost.Groups.Total || len(shared.Workers) != 3 {
		t.Fatalf("%+v groups were read, by %d workers", alone.Cost.Groups, len(shared.Workers))
	}
	if shared.Checksum != alone.Checksum || shared.Cost.Groups != alone.Cost.Groups || shared.Cost.Bytes() != alone.Cost.Bytes() {
		t.Errorf("three workers read %+v, and one %+v", shared.Cost, alone.Cost)
	}
	for _, w := range shared.Workers {
		if off := 3*w.Rows - alone.Cost.RowsExamined; max(off, -off) > alone.Cost.RowsExamined/10 {
			t.Errorf("a worker read %d of %d rows", w.Rows, alone.Cost.RowsExamined)
		}
	}
}

func TestGroupsThatFitOneWorkersBudgetStillGetAnAnswer(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil)).View()
	plan := tabletest.Must(scan.Prepare("SELECT count(DISTINCT order_num) FROM t", sales.Schema))
	r, err := plan.RunParallel(laidOut(sales, "segments sort=shuffle"), scan.Options{Budget: 12 << 20}, 8, 1)
	if err != nil || r.Columns[0].Ints[0] != 7*24_000 {
		t.Fatalf("the result is %v, with error %v", r, err)
	}
}

func FuzzMerge(f *testing.F) {
	rows := tabletest.Random(1, 40, types.Of(types.Text), types.Of(types.Float64), types.Of(types.Int8)).View()
	data := laidOut(rows, "segments")
	queries := []string{
		"SELECT c0, sum(c1), avg(c2), min(c0), max(c1), count(DISTINCT c2) FROM t GROUP BY c0",
		"SELECT sum(c1) FROM t",
		"SELECT * FROM t ORDER BY c1 LIMIT 3",
	}
	for i, sql := range queries {
		plan := tabletest.Must(scan.Prepare(sql, rows.Schema))
		share := tabletest.Must(plan.Divide(data, scan.Options{}, 1, 1)).Shares[0]
		f.Add(uint8(i), tabletest.Must(plan.RunShare(data, share, scan.Options{})).State)
	}
	f.Fuzz(func(_ *testing.T, which uint8, state []byte) {
		plan := tabletest.Must(scan.Prepare(queries[int(which)%len(queries)], rows.Schema))
		_, _ = plan.Merge(scan.Account{}, []scan.Partial{{State: state}, {State: state}}, scan.Options{Budget: 1 << 20})
	})
}

// BenchmarkShares times the three steps apart. Only the second gains from more workers.
func BenchmarkShares(b *testing.B) {
	orders := tabletest.Must(sample.Load("orders", nil)).View()
	data := laidOut(orders, "segments codec=zstd")
	o := scan.Options{}
	plan := tabletest.Must(scan.Prepare("SELECT store_id, platform, sum(net_amount) FROM t GROUP BY 1, 2", orders.Schema))
	division := tabletest.Must(plan.Divide(data, o, 2, 1))
	partials := make([]scan.Partial, 2)
	step := func(name string, run func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
	readShares := func() {
		for i, share := range division.Shares {
			partials[i] = tabletest.Must(plan.RunShare(data, share, o))
		}
	}
	readShares()
	step("undivided", func() { tabletest.Must(plan.Run(data, o)) })
	step("divide", func() { tabletest.Must(plan.Divide(data, o, 2, 1)) })
	step("both shares", readShares)
	step("merge", func() { tabletest.Must(plan.Merge(division.Survey, partials, o)) })
}

// countedBlob counts the reads of a file.
type countedBlob struct {
	store.Blob
	reads *int
}

func (b countedBlob) ReadAt(p []byte, offset int64) (int, error) {
	*b.reads++
	return b.Blob.ReadAt(p, offset)
}

func TestALookupReadsTheFootersOfSkippedFilesOnceWithAnyWorkers(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil)).View()
	data := laidOut(sales, "parquet filerows=20000 sort=synthetic_id")
	lastFileReads := 0
	last := &data.Files[len(data.Files)-1]
	last.Blob = countedBlob{last.Blob, &lastFileReads}
	plan := tabletest.Must(scan.Prepare("SELECT * FROM t WHERE synthetic_id < 100", sales.Schema))
	alone := tabletest.Must(plan.Run(data, scan.Options{}))
	want := lastFileReads
	lastFileReads = 0
	shared := tabletest.Must(plan.RunParallel(data, scan.Options{}, 4, 50_000))
	if lastFileReads != want || want == 0 {
		t.Errorf("a skipped file was read %d times, want %d", lastFileReads, want)
	}
	if shared.Cost != alone.Cost || shared.Workers != nil || !reflect.DeepEqual(answerText(shared), answerText(alone)) {
		t.Errorf("got %+v, want %+v", shared, alone)
	}
}

// limitedBlob is a file outside memory, whose reads a host bounds.
type limitedBlob struct {
	store.Blob
	limit store.ReadLimit
}

func (b limitedBlob) ReadLimit() *store.ReadLimit { return &b.limit }

func TestWorkersDivideTheReadLimitAndOneTakesOverWhereThatIsTooLittle(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil)).View()
	data := laidOut(sales, "parquet rowgroup=54000 codec=none")
	stored := data.Files[0].Blob
	plan := tabletest.Must(scan.Prepare("SELECT sum(synthetic_id) FROM t", sales.Schema))
	alone := tabletest.Must(plan.Run(data, scan.Options{}))
	chunk := alone.Cost.DataBytes / int64(alone.Cost.Groups.Read)
	for limit, workers := range map[int64]int{3 * chunk: 2, 3 * chunk / 2: 0} {
		data.Files[0].Blob = limitedBlob{stored, store.ReadLimit{Bytes: limit}}
		shared := tabletest.Must(plan.RunParallel(data, scan.Options{}, 2, 1))
		if len(shared.Workers) != workers || shared.Checksum != alone.Checksum {
			t.Errorf("with %d bytes for chunks of %d: %d workers, want %d", limit, chunk, len(shared.Workers), workers)
		}
	}
}
