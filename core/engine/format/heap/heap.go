// Package heap is the file of a row store: binary rows in slotted pages, in the
// order that they arrived, with no index.
//
//	file     header │ page │ page │ … │ trailer
//	header   "SLHEAP1\n" │ page size u32 │ codec u8 │ schema length u32 │ schema
//	trailer  rows u64 │ pages u32 │ "HEAP"
//
// Numbers are little-endian. Rows and the schema are those of package row. With
// a codec, each page is compressed alone and follows its stored size, a u32.
//
// A page's slots grow from its front and its rows from its back:
//
//	┌─────────┬───┬───────────┬──────────┬────────┬────────┬──────┬───────┬───────┐
//	│ kind u8 │ 0 │ slots u16 │ rest u32 │ slot 1 │ slot 2 │ free │ row 2 │ row 1 │
//	└─────────┴───┴───────────┴──────────┴────────┴────────┴──────┴───────┴───────┘
//
// A slot is a row's offset and length, each a u16. A row too large for a page
// takes overflow pages of its own, which have no slots: the row's bytes follow
// the header, where rest counts those in this page and the later ones.
package heap

import (
	"encoding/binary"
	"io"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

const (
	magic    = "SLHEAP1\n"
	endMagic = "HEAP"

	fixedHeaderBytes = len(magic) + 4 + 1 + 4
	trailerBytes     = 8 + 4 + len(endMagic)
	storedSizeBytes  = 4

	minPageBytes   = 64
	maxPageBytes   = 64 << 10 // What a slot's offset can reach.
	maxRowBytes    = 256 << 20
	maxSchemaBytes = 16 << 20
)

var le = binary.LittleEndian

// Definition describes the format.
var Definition = &source.Definition{
	Name:      "heap",
	Extension: ".heap",
	Magic:     magic,
	Settings:  []string{"codec", "page"},
	PageBytes: 8 << 10,
	NewWriter: newWriter,
	Format:    func(types.Schema, source.Options) source.Format { return format{} },
}

type format struct{}

// file is what a header and a trailer say.
type file struct {
	bytes     *store.Reader
	schema    types.Schema
	pageBytes int
	codec     codec.Kind
	rows      int64
	pages     int
	body      store.Range // The pages.
}

func (format) Open(r *store.Reader) (source.Reader, error) { return open(r) }

func (f *file) Schema() types.Schema { return f.schema }

func (f *file) Groups() []source.Group { return []source.Group{{Rows: f.rows, Pages: f.pages}} }

func open(r *store.Reader) (*file, error) {
	if r.Size() < int64(fixedHeaderBytes+trailerBytes) {
		return nil, phrase.Errorf("the file is too short to be a heap file")
	}
	f := &file{bytes: r}
	end := r.Size() - int64(trailerBytes)
	if err := f.readHeader(end); err != nil {
		return nil, err
	}
	trailer, err := r.Read(store.Range{Offset: end, Length: int64(trailerBytes)}, store.Metadata)
	if err != nil {
		return nil, err
	}
	if string(trailer[12:]) != endMagic {
		return nil, phrase.Errorf("the heap file is cut off: its trailer is missing")
	}
	f.rows, f.pages = int64(le.Uint64(trailer)), int(le.Uint32(trailer[8:]))
	pageBytes := int64(f.pages) * int64(f.pageBytes)
	rowsFit := f.rows >= 0 && f.rows <= pageBytes/slotBytes
	pagesFit := int64(f.pages)*storedSizeBytes <= f.body.Length
	if f.codec == codec.None {
		pagesFit = pageBytes == f.body.Length
	}
	if !rowsFit || !pagesFit {
		return nil, phrase.Errorf("the heap file is damaged: its trailer's counts don't fit its size")
	}
	return f, nil
}

func (f *file) readHeader(end int64) error {
	in, err := f.bytes.Stream(store.Range{Length: end}, store.Metadata)
	fixed := make([]byte, fixedHeaderBytes)
	if err == nil {
		_, err = io.ReadFull(in, fixed)
	}
	if err != nil {
		return err
	}
	if string(fixed[:len(magic)]) != magic {
		return phrase.Errorf("this is not a heap file")
	}
	fields := fixed[len(magic):]
	f.pageBytes, f.codec = int(le.Uint32(fields)), codec.Kind(fields[4])
	schemaBytes := int64(le.Uint32(fields[5:]))
	f.body.Offset = int64(fixedHeaderBytes) + schemaBytes
	f.body.Length = end - f.body.Offset
	validPageSize := f.pageBytes >= minPageBytes && f.pageBytes <= maxPageBytes
	if !validPageSize || f.codec > codec.LZ4 || schemaBytes > maxSchemaBytes || f.body.Length < 0 {
		return phrase.Errorf("the heap file's header is cut off or damaged")
	}
	schema := make([]byte, schemaBytes)
	_, err = io.ReadFull(in, schema)
	if err == nil {
		f.schema, _, err = row.ReadSchema(schema)
	}
	return err
}
