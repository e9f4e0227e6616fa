package parquet

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
)

// foreign is a file of one chunk, in a form that our writer never makes.
type foreign struct {
	element   meta.Element
	rows      int
	codec     meta.Codec
	pages     []byte
	createdBy string
	uncounted int // Bytes that the chunk's size leaves out.
}

func (f foreign) file() store.Bytes {
	chunk := meta.Chunk{
		Codec:      f.codec,
		Entries:    int64(f.rows),
		DataOffset: 4,
		Stored:     int64(len(f.pages) - f.uncounted),
		Statistics: meta.NoStatistics,
		Physical:   f.element.Physical,
	}
	footer := (&meta.Footer{
		Rows:      int64(f.rows),
		Schema:    []meta.Element{{Physical: meta.Absent, Children: 1}, f.element},
		CreatedBy: f.createdBy,
		Groups:    []meta.Group{{Rows: int64(f.rows), Chunks: []meta.Chunk{chunk}}},
	}).Append(nil, [][]string{{""}})
	return slices.Concat([]byte(magic), f.pages, binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), []byte(magic))
}

func pageOf(h meta.PageHeader, body ...byte) []byte {
	h.Stored = len(body)
	h.Uncompressed = cmp.Or(h.Uncompressed, len(body))
	return append(h.Append(nil), body...)
}

func checkedPage(checksum uint32, body ...byte) []byte {
	return pageOf(meta.PageHeader{Entries: len(body) / 4, Checksum: checksum, HasChecksum: true}, body...)
}

// hadoop frames parts of one buffer as Hadoop's LZ4 stream does.
func hadoop(parts ...[]byte) []byte {
	out := binary.BigEndian.AppendUint32(nil, uint32(len(slices.Concat(parts...))))
	for _, part := range parts {
		block := codec.Spec{Kind: codec.LZ4}.Compress(nil, part)
		out = append(binary.BigEndian.AppendUint32(out, uint32(len(block))), block...)
	}
	return out
}

func TestFormsThatOtherWritersMakeAreReadOrNamed(t *testing.T) {
	number := meta.Element{Physical: meta.Int32}
	seven := []byte{7, 0, 0, 0}
	eight := []byte{8, 0, 0, 0}
	both, two := slices.Concat(seven, eight), meta.PageHeader{Entries: 2, Uncompressed: 8}
	fixed := func(length int, l meta.Logical) meta.Element {
		return meta.Element{Physical: meta.FixedLenByteArray, Length: length, Logical: l}
	}
	dictionary := pageOf(meta.PageHeader{Type: meta.DictionaryPage, Entries: 2, Encoding: meta.PlainDictionary}, both...)
	coded := func(codes ...byte) []byte {
		return slices.Concat(dictionary, pageOf(meta.PageHeader{Entries: 2, Encoding: meta.PlainDictionary}, codes...))
	}
	twoNumbers := func(c meta.Codec, pages []byte) foreign {
		return foreign{element: number, rows: 2, codec: c, pages: pages}
	}
	raw := func(pages []byte) foreign { return twoNumbers(meta.Uncompressed, pages) }
	oneValue := func(element meta.Element, value ...byte) foreign {
		return foreign{element: element, rows: 1, pages: pageOf(meta.PageHeader{Entries: 1}, value...)}
	}
	decimal := func(length, precision, scale int) meta.Element {
		return fixed(length, meta.Logical{Kind: meta.Decimal, Precision: precision, Scale: scale})
	}
	minus123 := func(length int) []byte { return append(bytes.Repeat([]byte{0xFF}, length-1), 0x85) }
	claiming := func(size int) []byte { return pageOf(meta.PageHeader{Entries: 2, Uncompressed: size}, 1) }
	bitPacked := foreign{
		element: meta.Element{Physical: meta.Int32, Repetition: meta.Optional},
		rows:    3,
		pages:   pageOf(meta.PageHeader{Entries: 3, DefinitionEncoding: meta.BitPacked}, append([]byte{0b01100000}, both...)...),
	}
	halfFloats := foreign{
		element: fixed(2, meta.Logical{Kind: meta.Float16}),
		rows:    4,
		pages:   pageOf(meta.PageHeader{Entries: 4}, 1, 0, 0xFF, 0x7B, 0, 0xFC, 0, 0x80),
	}
	shortChunk := foreign{element: number, rows: 2, pages: coded(1, 3, 1), createdBy: "parquet-mr", uncounted: 13}
	for name, c := range map[string]struct {
		foreign
		want string
	}{
		"bit-packed levels":        {bitPacked, "int32 NULL 7 8"},
		"a good checksum":          {raw(checkedPage(crc32.ChecksumIEEE(both), both...)), "int32 7 8"},
		"a bad checksum":           {raw(checkedPage(1, both...)), "row group 1, page at offset 4: its checksum does not match"},
		"Hadoop frames":            {twoNumbers(meta.LZ4, pageOf(two, append(hadoop(seven), hadoop(eight)...)...)), "int32 7 8"},
		"Hadoop split blocks":      {twoNumbers(meta.LZ4, pageOf(two, hadoop(seven, eight)...)), "int32 7 8"},
		"bare LZ4, old id":         {twoNumbers(meta.LZ4, pageOf(two, hadoop(both)[8:]...)), "int32 7 8"},
		"LZO":                      {twoNumbers(meta.LZO, pageOf(two, both...)), "compressed with LZO"},
		"an unknown encoding":      {raw(pageOf(meta.PageHeader{Entries: 2, Encoding: 77}, both...)), "the encoding 77"},
		"codes of width zero":      {raw(coded(0, 4)), "int32 7 7"},
		"a code past the end":      {raw(coded(2, 3, 0b1001)), "past the 2 entries"},
		"a run past the end":       {raw(coded(2, 4, 2)), "past the 2 entries"},
		"a short chunk size":       {shortChunk, "int32 8 7"},
		"too few values":           {raw(pageOf(two, seven...)), "fewer values"},
		"too few pages":            {foreign{element: number, rows: 3, pages: pageOf(two, both...)}, "count different rows"},
		"a false size":             {twoNumbers(meta.Snappy, claiming(1<<28)), "sizes don't agree"},
		"a page past the limit":    {twoNumbers(meta.Zstd, claiming(1<<30)), "limit for a page is 537 MB"},
		"a date on the wrong type": {oneValue(fixed(4, meta.Logical{Kind: meta.Date}), 'a', 'b', 'c', 'd'), "binary abcd"},
		"half floats":              {halfFloats, "float64 5.960464477539063e-08 65504.0 -inf -0.0"},
		"a padded decimal":         {oneValue(decimal(20, 5, 2), minus123(20)...), "decimal(5,2) -1.23"},
		"a decimal that overflows": {oneValue(decimal(20, 38, 0), bytes.Repeat([]byte{1}, 20)...), "more digits than decimal(38,0)"},
		"a decimal of 76 digits":   {oneValue(decimal(32, 76, 2), minus123(32)...), "text -1.23"},
	} {
		rows, err := sourcetest.Read(Format{}, c.file())
		got := fmt.Sprint(err)
		if err == nil {
			got = rows.Schema[0].Type.String()
			for _, row := range tabletest.Rows(rows.View()) {
				got += " " + rows.Schema[0].Type.Format(row[0])
			}
		}
		if got != c.want && (err == nil || !strings.Contains(got, c.want)) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if err := sourcetest.CheckSpans(Format{}, c.file()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheFirstOfEqualNamesKeepsIt(t *testing.T) {
	var schema types.Schema
	for _, name := range []string{"a", "a", "a_2", "a"} {
		schema = append(schema, types.Field{Name: name, Type: types.Of(types.Bool)})
	}
	if got := tabletest.Must(schemaOf(tabletest.Must(newTree(elementsOf(schema))))).Names(); fmt.Sprint(got) != "[a a_1 a_2 a_3]" {
		t.Errorf("the names are %v", got)
	}
}
