package parquet

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
)

func open(r *store.Reader) (*file, error) { return Format{}.open(r) }

func mustOpen(blob store.Blob) *file { return tabletest.Must(open(store.Unmetered(blob))) }

func write(rows table.View, groupRows int, o source.Options) store.Bytes {
	var out bytes.Buffer
	w := tabletest.Must(Definition.NewWriter(&out, rows.Schema, o))
	for group := range rows.Batches(groupRows) {
		tabletest.Must(0, w.Write(group))
	}
	tabletest.Must(w.Close())
	return out.Bytes()
}

func drawOptions(t *rapid.T, schema types.Schema) source.Options {
	o := source.Options{
		Codec:           codec.Spec{Kind: codec.Kind(rapid.IntRange(0, len(codec.Names)-1).Draw(t, "codec"))},
		PageBytes:       rapid.SampledFrom([]int{0, 50, 700, 9000}).Draw(t, "page"),
		DictionaryBytes: rapid.SampledFrom([]int{0, 0, 60, 2000}).Draw(t, "dictionary"),
		NoPageIndex:     rapid.IntRange(0, 4).Draw(t, "noindex") == 4,
		NoStats:         rapid.IntRange(0, 4).Draw(t, "nostats") == 4,
	}
	for column, f := range schema {
		o.Encodings = append(o.Encodings, rapid.SampledFrom(append(Encodings(f.Type), Auto)).Draw(t, "encoding"))
		if rapid.Bool().Draw(t, "bloom") {
			o.Bloom = append(o.Bloom, column)
		}
	}
	return o
}

func TestAnyTableReadsBackAndIsExplained(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := tabletest.Table(t, 6000).View()
		file := write(rows, rapid.IntRange(rows.Len()/5+1, 7000).Draw(t, "group"), drawOptions(t, rows.Schema))
		if err := sourcetest.Check(Format{}, file, rows); err != nil {
			t.Fatal(err)
		}
	})
}
