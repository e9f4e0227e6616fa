package parquet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/format/parquet/thrift"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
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
	chunk := meta.Chunk{Codec: f.codec, Entries: int64(f.rows), DataOffset: 4, Stored: int64(len(f.pages) - f.uncounted), Statistics: meta.NoStatistics}
	chunk.Physical = f.element.Physical
	footer := (&meta.Footer{
		Rows:   int64(f.rows),
		Schema: []meta.Element{{Physical: meta.Absent, Children: 1}, f.element}, CreatedBy: f.createdBy,
		Groups: []meta.Group{{Rows: int64(f.rows), Chunks: []meta.Chunk{chunk}}},
	}).Append(nil, [][]string{{""}})
	return slices.Concat([]byte(magic), f.pages, binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), []byte(magic))
}

func pageOf(h meta.PageHeader, body ...byte) []byte {
	h.Stored, h.Uncompressed = len(body), max(h.Uncompressed, len(body)*table.Bit[int](h.Uncompressed == 0))
	return append(h.Append(nil), body...)
}

func checkedPage(checksum uint32, body ...byte) []byte {
	var e thrift.Encoder
	for i, v := range []int{int(meta.DataPage), len(body), len(body), int(int32(checksum))} {
		e.I32(i+1, v)
	}
	e.Begin(5)
	e.I32(1, len(body)/4)
	e.End()
	return append(e.End(), body...)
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
	for name, c := range map[string]struct {
		foreign
		want string
	}{
		"bit-packed levels": {foreign{element: meta.Element{Physical: meta.Int32, Repetition: meta.Optional}, rows: 3,
			pages: pageOf(meta.PageHeader{Entries: 3, DefinitionEncoding: meta.BitPacked}, append([]byte{0b01100000}, both...)...)}, "int32 NULL 7 8"},
		"a good checksum":       {foreign{element: number, rows: 2, pages: checkedPage(crc32.ChecksumIEEE(both), both...)}, "int32 7 8"},
		"a bad checksum":        {foreign{element: number, rows: 2, pages: checkedPage(1, both...)}, "row group 1, page at offset 4: its checksum does not match"},
		"Hadoop frames":         {foreign{element: number, rows: 2, codec: meta.LZ4, pages: pageOf(two, append(hadoop(seven), hadoop(eight)...)...)}, "int32 7 8"},
		"Hadoop split blocks":   {foreign{element: number, rows: 2, codec: meta.LZ4, pages: pageOf(two, hadoop(seven, eight)...)}, "int32 7 8"},
		"bare LZ4, old id":      {foreign{element: number, rows: 2, codec: meta.LZ4, pages: pageOf(two, hadoop(both)[8:]...)}, "int32 7 8"},
		"LZO":                   {foreign{element: number, rows: 2, codec: meta.LZO, pages: pageOf(two, both...)}, "compressed with LZO"},
		"an unknown encoding":   {foreign{element: number, rows: 2, pages: pageOf(meta.PageHeader{Entries: 2, Encoding: 77}, both...)}, "the encoding 77"},
		"codes of width zero":   {foreign{element: number, rows: 2, pages: coded(0, 4)}, "int32 7 7"},
		"a code past the end":   {foreign{element: number, rows: 2, pages: coded(2, 3, 0b1001)}, "past the 2 entries"},
		"a run past the end":    {foreign{element: number, rows: 2, pages: coded(2, 4, 2)}, "past the 2 entries"},
		"a short chunk size":    {foreign{element: number, rows: 2, pages: coded(1, 3, 1), createdBy: "parquet-mr", uncounted: 13}, "int32 8 7"},
		"too few values":        {foreign{element: number, rows: 2, pages: pageOf(two, seven...)}, "fewer values"},
		"too few pages":         {foreign{element: number, rows: 3, pages: pageOf(two, both...)}, "count different rows"},
		"a false size":          {foreign{element: number, rows: 2, codec: meta.Snappy, pages: pageOf(meta.PageHeader{Entries: 2, Uncompressed: 1 << 28}, 1)}, "sizes don't agree"},
		"a page past the limit": {foreign{element: number, rows: 2, codec: meta.Zstd, pages: pageOf(meta.PageHeader{Entries: 2, Uncompressed: 1 << 30}, 1)}, "limit for a page is 537 MB"},
		"a date on the wrong type": {foreign{element: fixed(4, meta.Logical{Kind: meta.Date}), rows: 1,
			pages: pageOf(meta.PageHeader{Entries: 1}, 'a', 'b', 'c', 'd')}, "binary abcd"},
		"half floats": {foreign{element: fixed(2, meta.Logical{Kind: meta.Float16}), rows: 4,
			pages: pageOf(meta.PageHeader{Entries: 4}, 1, 0, 0xFF, 0x7B, 0, 0xFC, 0, 0x80)}, "float64 5.960464477539063e-08 65504.0 -inf -0.0"},
		"a padded decimal": {foreign{element: fixed(20, meta.Logical{Kind: meta.Decimal, Precision: 5, Scale: 2}), rows: 1,
			pages: pageOf(meta.PageHeader{Entries: 1}, append(bytes.Repeat([]byte{0xFF}, 19), 0x85)...)}, "decimal(5,2) -1.23"},
		"a decimal that overflows": {foreign{element: fixed(20, meta.Logical{Kind: meta.Decimal, Precision: 38}), rows: 1,
			pages: pageOf(meta.PageHeader{Entries: 1}, bytes.Repeat([]byte{1}, 20)...)}, "more digits than decimal(38,0)"},
		"a decimal of 76 digits": {foreign{element: fixed(32, meta.Logical{Kind: meta.Decimal, Precision: 76, Scale: 2}), rows: 1,
			pages: pageOf(meta.PageHeader{Entries: 1}, append(bytes.Repeat([]byte{0xFF}, 31), 0x85)...)}, "text -1.23"},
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
	var schema table.Schema
	for _, name := range []string{"a", "a", "a_2", "a"} {
		schema = append(schema, table.Field{Name: name, Type: table.Of(table.Bool)})
	}
	if got := tabletest.Must(schemaOf(tabletest.Must(newTree(elementsOf(schema))))).Names(); fmt.Sprint(got) != "[a a_1 a_2 a_3]" {
		t.Errorf("the names are %v", got)
	}
}
