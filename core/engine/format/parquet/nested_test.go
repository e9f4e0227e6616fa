package parquet

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/jsontext"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

// nestedFromArrow spells a list, a struct or a map that arrow-go has assembled.
func nestedFromArrow(shape *table.Shape, a arrow.Array, i int) string {
	spelled := func(field int, a arrow.Array, i int) string {
		t := shape.Fields[field].Type
		return string(table.VectorOf(t, fromArrow(t, a, i)).AppendJSON(nil, 0))
	}
	member := func(key, value string) string { return string(jsontext.AppendString(nil, key)) + ":" + value }
	var parts []string
	switch a := a.(type) {
	case *array.Struct:
		for f, field := range shape.Fields {
			parts = append(parts, member(field.Name, spelled(f, a.Field(f), i)))
		}
	case *array.Map:
		key := shape.Fields[0].Type
		for at, end := a.ValueOffsets(i); at < end; at++ {
			parts = append(parts, member(key.Format(fromArrow(key, a.Keys(), int(at))), spelled(1, a.Items(), int(at))))
		}
	case *array.List:
		for at, end := a.ValueOffsets(i); at < end; at++ {
			parts = append(parts, spelled(0, a.ListValues(), int(at)))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func TestNestedColumnsReadBackAndArrowReadsThemToo(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rows := tabletest.Random(rapid.Uint64().Draw(r, "seed"), rapid.IntRange(1, 300).Draw(r, "rows"), tabletest.Nested(r, 3)).View()
		file := write(rows, 200, source.Options{PageBytes: rapid.SampledFrom([]int{0, 64, 700}).Draw(r, "page"), Bloom: []int{0}})
		if err := sourcetest.Check(Format{}, file, rows); err != nil {
			r.Fatal(err)
		}
		if diff := tabletest.Diff(readWithArrow(t, file, rows.Schema).View(), rows); diff != "" {
			r.Fatal(diff)
		}
	})
}

func TestPublicNestedFilesReadAsArrowReadsThem(t *testing.T) {
	if len(publicFiles()) == 0 {
		t.Skip("there is no folder shared/parquet-testing beside the repository")
	}
	for _, path := range publicFiles() {
		file := store.Bytes(tabletest.Must(os.ReadFile(path)))
		if !slices.ContainsFunc(tabletest.Must(open(store.Unmetered(file))).schema, func(f table.Field) bool { return f.Type.Shape != nil }) {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			ours := tabletest.Must(sourcetest.Read(Format{}, file)).View()
			if filepath.Base(path) == "old_list_structure.parquet" {
				// arrow-go takes the inner list for a struct; pyarrow and the format's rules do not.
				if got := tabletest.Rows(ours)[0][0].Bytes; got != "[[1,2],[3,4]]" {
					t.Errorf("got %s", got)
				}
			} else if diff := tabletest.Diff(ours, readWithArrow(t, file, ours.Schema).View()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// visits returns rows of one struct: an ascending id, and a list of text beside it.
func visits(rows int) table.View {
	t, _ := table.ParseType("struct<id: int64, pages: list<text>>")
	column := table.VectorOf(t)
	for i := range rows {
		column.AppendBytes(fmt.Appendf(nil, `{"id":%d,"pages":["/a/%x","/b/%x"]}`, i, table.Mix(uint64(i)), i))
	}
	return tabletest.Must(table.New(table.Schema{{Name: "visit", Type: t}}, column)).View()
}

func query(file store.Bytes, schema table.Schema, text string) *scan.Result {
	data := &source.Dataset{Schema: schema, Files: []source.File{{File: store.File{Blob: file}, Format: Format{}}}}
	return tabletest.Must(tabletest.Must(scan.Prepare(text, schema)).Run(data, scan.Options{}))
}

func TestAFieldIsReadAndSkippedByItsOwnLeaf(t *testing.T) {
	rows := visits(9000)
	file := write(rows, 3000, source.Options{PageBytes: 2000})
	f, leafBytes := tabletest.Must(open(store.Unmetered(file))), int64(0)
	for group := range f.groups {
		leafBytes += f.footer.Chunk(group, 0).Stored
	}
	if sum := query(file, rows.Schema, "SELECT sum(visit.id) FROM t"); sum.Cost.DataBytes != leafBytes || sum.Columns[0].Wides[0] != table.WideOf(9000*8999/2) {
		t.Errorf("a sum of %v read %d bytes, want the leaf's %d", sum.Columns[0].Wides, sum.Cost.DataBytes, leafBytes)
	}
	one := query(file, rows.Schema, "SELECT visit.pages FROM t WHERE visit.id = 4500")
	if got := one.Columns[0].Value(0).Bytes; one.Cost.Groups.Read != 1 || one.Cost.Pages.Read > 8 || !strings.HasSuffix(got, strconv.FormatInt(4500, 16)+`"]`) {
		t.Errorf("a lookup gave %s at a cost of %+v", got, one.Cost)
	}
}

func TestLongListsComeInSmallerBatches(t *testing.T) {
	column := table.VectorOf(table.ListOf(table.Of(table.Int32)))
	for range 100 {
		column.AppendBytes([]byte("[" + strings.Repeat("7,", 5000) + "8]"))
	}
	rows := tabletest.Must(table.New(table.Schema{{Name: "a", Type: column.Type}}, column)).View()
	file := write(rows, 100, source.Options{})
	if n, err := tabletest.Must(tabletest.Must(open(store.Unmetered(file))).Scan(source.Request{Columns: []int{0}})).Next(); n > 60 || err != nil {
		t.Errorf("the first batch has %d rows: %v", n, err)
	}
	if err := sourcetest.Check(Format{}, file, rows); err != nil {
		t.Error(err)
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	deep := table.Of(table.Int8)
	for depth := 1; depth <= table.MaxNesting+1; depth++ {
		deep = table.StructOf(table.Field{Name: "a", Type: deep})
		_, err := open(store.Unmetered(write(tabletest.Random(1, 1, deep).View(), 1, source.Options{})))
		if refused := strings.Contains(fmt.Sprint(err), "more than 64 deep"); refused != (depth > table.MaxNesting) {
			t.Fatalf("at depth %d: %v", depth, err)
		}
	}
}

func FuzzDamagedNestedPages(f *testing.F) {
	t, _ := table.ParseType("list<map<text, struct<a: list<bool>, b: float64>>>")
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
