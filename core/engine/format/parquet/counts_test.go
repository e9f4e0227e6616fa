package parquet

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// withFooter returns a file with its footer changed.
func withFooter(blob store.Bytes, change func(*meta.Footer)) store.Bytes {
	f := mustOpen(blob)
	var paths [][]string
	for _, l := range f.root.leaves {
		paths = append(paths, l.path())
		for group := range f.groups {
			f.footer.Groups[group].Chunks = append(f.footer.Groups[group].Chunks, f.footer.Chunk(group, l.index))
		}
	}
	change(f.footer)
	footer := f.footer.Append(nil, paths)
	return slices.Concat(blob[:f.footerRange.Offset], binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), []byte(magic))
}

// scanError reads every column of a request, holding so many bytes at once.
func scanError(blob store.Bytes, rows []source.RowRange, readAtOnce int64) error {
	f, err := open(store.Unmetered(blob))
	if err != nil {
		return err
	}
	f.readAtOnce = readAtOnce
	cursor, err := f.Scan(source.Request{Columns: f.schema.Positions(), Rows: rows})
	for n := 1; err == nil && n > 0; {
		n, err = cursor.Next()
		for column := 0; column < len(f.schema) && err == nil && n > 0; column++ {
			err = cursor.Read(column, nil, new(vector.Vector))
		}
	}
	return err
}

func lists(rows int) table.View {
	v := vector.Of(types.ListOf(types.Of(types.Int64)))
	for range rows {
		v.Append(types.Value{Bytes: "[1,2]"})
	}
	return tabletest.Must(table.New(types.Schema{{Name: "x", Type: v.Type}}, v)).View()
}

func TestCountsThatContradictEachOtherAreRefused(t *testing.T) {
	options := source.Options{PageBytes: 800, Encodings: []string{Plain, Plain}}
	flat, nested := write(counting(2000), 1000, options), write(lists(2000), 1000, options)
	groupAndFile := func(f *meta.Footer, rows int64) {
		f.Rows += rows
		f.Groups[0].Rows += rows
	}
	dropGroup := func(f *meta.Footer) { f.Groups = f.Groups[:1] }
	everyCount := func(rows int64) func(*meta.Footer) {
		return func(f *meta.Footer) {
			groupAndFile(f, rows)
			f.Groups[0].Chunks[0].Entries += rows
			f.Groups[0].Chunks[1].Entries += rows
		}
	}
	for name, c := range map[string]struct {
		file   store.Bytes
		change func(*meta.Footer)
		want   string
	}{
		"a lost group":         {flat, dropGroup, "counts 2,000 rows, but its row groups count 1,000"},
		"a file of no rows":    {flat, func(f *meta.Footer) { f.Rows = 0 }, "counts 0 rows"},
		"a short group":        {flat, func(f *meta.Footer) { groupAndFile(f, -1) }, `counts 999 rows, but its column "id" counts 1,000`},
		"a long group":         {nested, func(f *meta.Footer) { groupAndFile(f, 1001) }, "counts 2,001 rows"},
		"a short list group":   {nested, func(f *meta.Footer) { groupAndFile(f, -1) }, "its pages and the footer"},
		"part of a page":       {flat, everyCount(-1), "its pages and the footer"},
		"a missing page":       {flat, everyCount(100), "its pages and the footer"},
		"another type":         {flat, func(f *meta.Footer) { f.Schema[1].Physical = meta.Double }, "stores it as INT64"},
		"a field of no parent": {flat, func(f *meta.Footer) { f.Schema[0].Children-- }, "more fields than"},
		"an uncounted page":    {flat, everyCount(-200), "its pages and the footer"},
	} {
		for _, readAtOnce := range []int64{maxReadAtOnce, 1000} {
			err := scanError(withFooter(c.file, c.change), nil, readAtOnce)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s, holding %d bytes: got %v, want %q", name, readAtOnce, err, c.want)
			}
		}
	}
}

func TestAnOffsetIndexThatMiscountsAPageIsRefused(t *testing.T) {
	for _, rows := range []table.View{counting(1000), lists(1000)} {
		blob := write(rows, 1000, source.Options{PageBytes: 800, Encodings: []string{Plain, Plain}})
		f := mustOpen(blob)
		tabletest.Must(0, f.readOffsetIndexes(0, f.root.leaves[0]))
		f.locations[0][3].FirstRow++
		copy(blob[f.footer.Chunk(0, 0).OffsetIndex.Offset:], meta.AppendOffsetIndex(nil, f.locations[0]))
		err := scanError(blob, []source.RowRange{{Start: 120, End: 350}}, maxReadAtOnce)
		if err == nil || !strings.Contains(err.Error(), "the offset index count different rows") {
			t.Errorf("%s: got %v", rows.Schema[0].Type, err)
		}
	}
}

func TestANullCountThatCannotBeTrueSkipsNothing(t *testing.T) {
	for _, nulls := range []int64{10, 11} {
		setNulls := func(f *meta.Footer) { f.Groups[0].Chunks[0].Statistics.Nulls = nulls }
		blob := withFooter(write(counting(10), 10, source.Options{}), setNulls)
		checkSkipping(t, blob, counting(10))
	}
}

func TestAnEmptyBloomFilterHidesNoRow(t *testing.T) {
	rows := counting(10)
	blob := write(rows, 10, source.Options{Bloom: []int{0}})
	filter := mustOpen(blob).footer.Chunk(0, 0).Bloom
	clear(blob[filter.End()-32 : filter.End()])
	checkSkipping(t, blob, rows)
}

func TestNoFlippedBitInAChunkChangesAValue(t *testing.T) {
	rows := tabletest.Random(1, 60, types.Of(types.Int64), types.Of(types.Text), types.Of(types.Bool), types.Of(types.Float64)).View()
	for _, kind := range []codec.Kind{codec.None, codec.Snappy} {
		blob := write(rows, 60, source.Options{Codec: codec.Spec{Kind: kind}, PageBytes: 200})
		last := mustOpen(blob).footer.Chunk(0, 3)
		for bit := range 8 * last.Range().End() {
			damaged := store.Bytes(bytes.Clone(blob))
			damaged[bit/8] ^= 1 << (bit % 8)
			got, err := sourcetest.Read(Format{}, damaged)
			if err == nil && tabletest.Diff(got.View(), rows) != "" {
				t.Errorf("%s: bit %d of byte %d: %s", kind, bit%8, bit/8, tabletest.Diff(got.View(), rows))
			}
		}
	}
}
