package orc

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/sample"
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

func write(rows table.View, o source.Options, stripe int, stride int64) store.Bytes {
	var out bytes.Buffer
	w := tabletest.Must(newWriter(&out, rows.Schema, o, stride))
	for part := range rows.Batches(stripe) {
		tabletest.Must(0, w.Write(part))
	}
	tabletest.Must(w.Close())
	return out.Bytes()
}

func ask(blob store.Blob, sql, profile string) (*scan.Result, error) {
	r, err := Format{}.Open(store.Unmetered(blob))
	if err != nil {
		return nil, err
	}
	plan, err := scan.Prepare(sql, r.Schema())
	if err != nil {
		return nil, err
	}
	data := &source.Dataset{Schema: r.Schema(), Files: []source.File{{File: store.File{Blob: blob}, Format: Format{}}}}
	return plan.Run(data, scan.Options{Profile: tabletest.Must(scan.ParseProfile(profile))})
}

func drawFile(t *rapid.T, maxRows int) (table.View, store.Bytes) {
	types := rapid.SliceOfN(rapid.SampledFrom(tabletest.Types), 1, 4).Draw(t, "types")
	if rapid.IntRange(0, 2).Draw(t, "nested") == 2 {
		types = append(types, tabletest.Nested(t, 3))
	}
	seed := rapid.Uint64().Draw(t, "seed")
	rows := tabletest.Random(seed, int(seed*7919%uint64(maxRows)), types...).View()
	o := source.Options{
		Codec:       codec.Spec{Kind: codec.Kind(rapid.IntRange(0, len(codec.Names)-1).Draw(t, "codec"))},
		PageBytes:   rapid.SampledFrom([]int{4096, 100}).Draw(t, "block"),
		NoStats:     rapid.IntRange(0, 5).Draw(t, "stats") == 5,
		NoPageIndex: rapid.IntRange(0, 5).Draw(t, "index") == 5,
	}
	for i := range types {
		o.Encodings = append(o.Encodings, rapid.SampledFrom(Definition.Encodings).Draw(t, "encoding"))
		if rapid.Bool().Draw(t, "bloom") {
			o.Bloom = append(o.Bloom, i)
		}
	}
	stripeRows := rapid.SampledFrom([]int{maxRows, maxRows / 3}).Draw(t, "stripe")
	strides := rapid.SampledFrom([]int{19, 7}).Draw(t, "strides")
	return rows, write(rows, o, stripeRows, int64(maxRows/strides))
}

func TestAFileHoldsItsRowsAndExplainsEveryByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, blob := drawFile(t, rapid.SampledFrom([]int{60, 600, 60, 600, 6000}).Draw(t, "size"))
		if err := sourcetest.Check(Format{}, blob, rows); err != nil {
			t.Fatal(err)
		}
	})
}

func checkQueries(rows table.View, blob store.Blob, seed uint64, n int, fatalf func(string, ...any)) {
	for _, q := range scantest.Queries(rows, seed, n) {
		result, err := ask(blob, q.SQL, "")
		if err == nil {
			err = q.Check(result.Columns)
		}
		if err != nil {
			fatalf("%s: %v", q.SQL, err)
		}
	}
}

func TestSkippingNeverChangesAnAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, blob := drawFile(t, 300)
		checkQueries(rows, blob, uint64(len(blob)), 12, t.Fatalf)
	})
}

func TestEachLevelOfStatisticsSavesReads(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil)).View()
	blob := write(sales, source.Options{Codec: Definition.Codec}, 50_000, Stride)
	const oneDay = "SELECT sum(amount_cents) FROM t WHERE order_date = DATE '2027-01-15' AND product_code = 0"
	var before int64
	for _, step := range []struct {
		profile string
		stripes int
		rows    int64
	}{{"", 1, 10_000}, {"pageindex=off", 1, 50_000}, {"pageindex=off stats=off", 5, 216_000}} {
		r := tabletest.Must(ask(blob, oneDay, step.profile))
		sum := string(r.Columns[0].AppendText(nil, 0))
		if sum != "2660000" || r.Cost.Groups.Read != step.stripes || r.Cost.RowsExamined != step.rows || r.Cost.DataBytes <= before {
			t.Errorf("with %q the sum is %s at a cost of %+v", step.profile, sum, r.Cost)
		}
		before = r.Cost.DataBytes
	}
	f := tabletest.Must(openFile(store.Unmetered(blob)))
	r := tabletest.Must(ask(blob, "SELECT count(*) FROM t WHERE order_date < DATE '2020-01-01'", ""))
	if want := blob.Size() - f.footer.Offset; r.Cost.Bytes() != want {
		t.Errorf("where the file's statistics rule it out, %d bytes were read; want the footer's %d", r.Cost.Bytes(), want)
	}
}

func TestBloomFiltersLeaveOneStride(t *testing.T) {
	ids := vector.Of(types.Of(types.Int64))
	for i := range int64(60_000) {
		ids.Append(types.Value{Int: i * 7919 % 60_000})
	}
	rows := tabletest.Must(table.New(types.Schema{{Name: "id", Type: ids.Type}}, ids)).View()
	blob := write(rows, source.Options{Bloom: []int{0}}, 30_000, Stride)
	for profile, want := range map[string]int64{"": 10_000, "pageindex=off": 30_000, "bloom=off": 60_000} {
		if r := tabletest.Must(ask(blob, "SELECT id FROM t WHERE id = 31234", profile)); r.Rows != 1 || r.Cost.RowsExamined != want {
			t.Errorf("with %q, %d rows were found among %d; want 1 among %d", profile, r.Rows, r.Cost.RowsExamined, want)
		}
	}
}

func TestAStructsFieldIsReadAlone(t *testing.T) {
	pair := types.StructOf(types.Field{Name: "a", Type: types.Of(types.Int8)}, types.Field{Name: "b", Type: types.Of(types.UUID)})
	blob := write(tabletest.Random(3, 2000, pair).View(), source.Options{Encodings: []string{"plain"}}, 2000, Stride)
	field, whole := tabletest.Must(ask(blob, "SELECT c0.a FROM t", "")), tabletest.Must(ask(blob, "SELECT c0 FROM t", ""))
	if 10*field.Cost.DataBytes > whole.Cost.DataBytes {
		t.Errorf("one small field took %d bytes of the struct's %d", field.Cost.DataBytes, whole.Cost.DataBytes)
	}
}

func TestLongTextIsBoundedByShortText(t *testing.T) {
	long := strings.Repeat("東", 400)
	blob := write(oneColumn("text", long), source.Options{}, 1, Stride)
	r := tabletest.Must(Format{}.Open(store.Unmetered(blob)))
	s := r.(source.Summarizer).Stats(0, 0)
	if !s.HasMin || !s.HasMax || s.Min.Bytes > long || s.Max.Bytes < long || len(s.Max.Bytes) > maxBoundBytes {
		t.Errorf("the bounds are %+v", s)
	}
}

func TestACutOffFileIsRefused(t *testing.T) {
	blob := write(tabletest.Random(1, 50, tabletest.Types...).View(), source.Options{}, 20, 8)
	for size := 0; size < len(blob); size += 37 {
		if _, err := sourcetest.Read(Format{}, blob[:size]); err == nil {
			t.Fatalf("the first %d of %d bytes were read as a file", size, len(blob))
		}
	}
}

func FuzzRead(f *testing.F) {
	list := types.ListOf(types.StructOf(types.Field{Name: "a", Type: types.MapOf(types.Of(types.Text), types.Of(types.Int8))}))
	for i, typ := range append([]types.Type{list}, tabletest.Types...) {
		o := source.Options{Bloom: []int{0}}
		if i%4 == 3 {
			o.Codec.Kind = codec.Snappy
		}
		f.Add([]byte(write(tabletest.Random(uint64(i), 30, typ).View(), o, 20, 8)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := openFile(store.Unmetered(store.Bytes(data)))
		if err != nil || file.rows > 100_000 {
			return
		}
		for _, sql := range []string{"SELECT * FROM t", "SELECT * FROM t WHERE c0 IS NULL", "SELECT c0 FROM t WHERE c0 = '7'"} {
			_, _ = ask(store.Bytes(data), sql, "")
		}
		if err := sourcetest.CheckSpans(Format{}, store.Bytes(data)); err != nil && strings.Contains(err.Error(), "want") {
			t.Fatal(err)
		}
	})
}

func BenchmarkWriteOrders(b *testing.B) {
	orders := tabletest.Must(sample.Load("orders/2026-09-07..2026-09-13", nil)).View()
	for b.Loop() {
		write(orders, source.Options{Codec: Definition.Codec}, orders.Len(), Stride)
	}
}

func BenchmarkReadOrders(b *testing.B) {
	orders := tabletest.Must(sample.Load("orders/2026-09-07..2026-09-13", nil)).View()
	blob := write(orders, source.Options{Codec: Definition.Codec}, orders.Len(), Stride)
	for b.Loop() {
		tabletest.Must(ask(blob, "SELECT city, sum(net_amount), max(updated_at) FROM t GROUP BY city", ""))
	}
}
