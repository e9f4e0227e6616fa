package parquet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// drawNestedFile returns rows of one nested column, and their file.
func drawNestedFile(t *rapid.T) (table.View, store.Bytes) {
	seed := rapid.Uint64().Draw(t, "seed")
	rows := tabletest.Random(seed, rapid.IntRange(1, 300).Draw(t, "rows"), tabletest.Nested(t, 3)).View()
	pageBytes := rapid.SampledFrom([]int{0, 64, 700}).Draw(t, "page")
	return rows, write(rows, 200, source.Options{PageBytes: pageBytes, Bloom: []int{0}})
}

func TestNestedColumnsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, file := drawNestedFile(t)
		if err := sourcetest.Check(Format{}, file, rows); err != nil {
			t.Fatal(err)
		}
	})
}

// visits returns rows of one struct: an ascending id, and a list of text beside it.
func visits(rows int) table.View {
	t, _ := types.ParseType("struct<id: int64, pages: list<text>>")
	column := vector.Of(t)
	for i := range rows {
		column.AppendBytes(fmt.Appendf(nil, `{"id":%d,"pages":["/a/%x","/b/%x"]}`, i, kernels.Mix(uint64(i)), i))
	}
	return tabletest.Must(table.New(types.Schema{{Name: "visit", Type: t}}, column)).View()
}

func query(file store.Bytes, schema types.Schema, text string) *scan.Result {
	data := &source.Dataset{Schema: schema, Files: []source.File{{File: store.File{Blob: file}, Format: Format{}}}}
	return tabletest.Must(tabletest.Must(scan.Prepare(text, schema)).Run(data, scan.Options{}))
}

func TestAFieldIsReadAndSkippedByItsOwnLeaf(t *testing.T) {
	rows := visits(9000)
	file := write(rows, 3000, source.Options{PageBytes: 2000})
	f, leafBytes := mustOpen(file), int64(0)
	for group := range f.groups {
		leafBytes += f.footer.Chunk(group, 0).Stored
	}
	sum := query(file, rows.Schema, "SELECT sum(visit.id) FROM t")
	if sum.Cost.DataBytes != leafBytes || sum.Columns[0].Wides[0] != types.WideOf(9000*8999/2) {
		t.Errorf("a sum of %v read %d bytes, want the leaf's %d", sum.Columns[0].Wides, sum.Cost.DataBytes, leafBytes)
	}
	one := query(file, rows.Schema, "SELECT visit.pages FROM t WHERE visit.id = 4500")
	got := one.Columns[0].Value(0).Bytes
	if one.Cost.Groups.Read != 1 || one.Cost.Pages.Read > 8 || !strings.HasSuffix(got, strconv.FormatInt(4500, 16)+`"]`) {
		t.Errorf("a lookup gave %s at a cost of %+v", got, one.Cost)
	}
}

func TestLongListsComeInSmallerBatches(t *testing.T) {
	column := vector.Of(types.ListOf(types.Of(types.Int32)))
	for range 100 {
		column.AppendBytes([]byte("[" + strings.Repeat("7,", 5000) + "8]"))
	}
	rows := tabletest.Must(table.New(types.Schema{{Name: "a", Type: column.Type}}, column)).View()
	file := write(rows, 100, source.Options{})
	cursor := tabletest.Must(mustOpen(file).Scan(source.Request{Columns: []int{0}}))
	if n, err := cursor.Next(); n > 60 || err != nil {
		t.Errorf("the first batch has %d rows: %v", n, err)
	}
	if err := sourcetest.Check(Format{}, file, rows); err != nil {
		t.Error(err)
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	deep := types.Of(types.Int8)
	for depth := 1; depth <= types.MaxNesting+1; depth++ {
		deep = types.StructOf(types.Field{Name: "a", Type: deep})
		_, err := open(store.Unmetered(write(tabletest.Random(1, 1, deep).View(), 1, source.Options{})))
		if refused := strings.Contains(fmt.Sprint(err), "more than 64 deep"); refused != (depth > types.MaxNesting) {
			t.Fatalf("at depth %d: %v", depth, err)
		}
	}
}

func FuzzDamagedNestedPages(f *testing.F) {
	t, _ := types.ParseType("list<map<text, struct<a: list<bool>, b: float64>>>")
	whole := write(tabletest.Random(3, 40, t, visits(0).Schema[0].Type).View(), 25, source.Options{PageBytes: 100})
	f.Add(uint16(30), []byte{0xFF, 0x7F})
	f.Fuzz(func(_ *testing.T, at uint16, damage []byte) {
		file := slices.Clone(whole)
		copy(file[int(at)%len(file):], damage)
		_, _ = sourcetest.Read(Format{}, file)
	})
}

func BenchmarkNested(b *testing.B) {
	rows := visits(100_000)
	file := write(rows, rows.Len(), source.Options{})
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			write(rows, rows.Len(), source.Options{})
		}
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			query(file, rows.Schema, "SELECT count(visit) FROM t")
		}
	})
}
