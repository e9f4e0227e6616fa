package parquet

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// exercise does to a file all that a query or a view can. Errors are expected; a panic or a gap among the spans is not.
func exercise(t *testing.T, file store.Bytes) {
	f, err := open(store.Unmetered(file))
	if err != nil {
		return
	}
	if err := sourcetest.CheckSpans(Format{}, file); err != nil {
		t.Fatal(err)
	}
	for group := range min(3, len(f.groups)) {
		for column := range min(8, len(f.schema)) {
			stats := f.Stats(group, column)
			if filter, _ := f.BloomFilter(group, column); filter != nil && stats.HasMin {
				filter(stats.Min)
			}
			request := source.Request{Group: group, Columns: []int{column}}
			skim(f, request, nil)
			if pages, _ := f.PageIndex(group, column); len(pages) > 0 {
				request.Rows = []source.RowRange{pages[len(pages)-1].Rows}
			}
			f.readAtOnce = 64
			skim(f, request, []uint32{0})
			f.readAtOnce = maxReadAtOnce
			_, _ = Format{}.Follow(file, group, column, 1)
		}
	}
}

// skim reads the first batches only, because a few bytes can rightly hold billions of rows.
func skim(f *file, request source.Request, rows []uint32) {
	cursor, err := f.Scan(request)
	var v vector.Vector
	for range 3 {
		if err != nil {
			return
		}
		if n, err := cursor.Next(); n == 0 || err != nil {
			return
		}
		err = cursor.Read(request.Columns[0], rows, &v)
		for i := 0; i < v.Len && err == nil; i++ {
			v.Type.Format(v.Value(i))
		}
	}
}

func seedFiles() (files []store.Bytes) {
	for i, typ := range tabletest.Types {
		for _, name := range Encodings(typ) {
			o := source.Options{Encodings: []string{name}, PageBytes: 100, Bloom: []int{0}}
			if i%5 == 4 {
				o.Codec.Kind = codec.Snappy
			}
			files = append(files, write(tabletest.Random(uint64(len(files)), 40, typ).View(), 30, o))
		}
	}
	return files
}

func TestDamageAnywhereGivesAnErrorOrRowsButNoPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range seedFiles() {
		for range 12 {
			damaged := slices.Clone(file)
			for range 1 + random.IntN(3) {
				damaged[random.IntN(len(file))] = byte(random.Uint32() >> random.IntN(32))
			}
			exercise(t, damaged)
		}
	}
}

func TestAFileThatIsCutOffSaysSo(t *testing.T) {
	file := write(counting(50), 50, source.Options{})
	for size := range file {
		if _, err := open(store.Unmetered(file[:size])); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Fatalf("%d of %d bytes give %v", size, len(file), err)
		}
	}
}

func FuzzFile(f *testing.F) {
	for _, file := range seedFiles() {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) { exercise(t, file) })
}

// FuzzPages keeps the footer valid, so that all the changes reach the pages.
func FuzzPages(f *testing.F) {
	for _, file := range seedFiles() {
		opened := mustOpen(file)
		c := opened.footer.Chunk(0, 0)
		f.Add([]byte(file[c.Range().Offset:c.Range().End()]), uint8(slices.Index(tabletest.Types, opened.schema[0].Type)), uint8(c.Codec))
	}
	f.Fuzz(func(t *testing.T, pages []byte, typ, codecID uint8) {
		element := elementOf(types.Field{Type: tabletest.Types[int(typ)%len(tabletest.Types)]})
		exercise(t, foreign{element: element, rows: 30, codec: meta.Codec(codecID % 8), pages: pages}.file())
	})
}
