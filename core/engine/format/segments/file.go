package segments

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// part is what one write put in a file: an extent of each column's stream, side by side.
type part struct {
	offset  int64
	lengths []int64
}

// Reopen returns a store that goes on from a file's last record. It reads only the footer and the indexes.
// The bytes of an unfinished append stay in the file, unused.
func Reopen(blob store.Blob) (*Store, error) {
	r, err := open(store.Unmetered(blob))
	if err != nil {
		return nil, err
	}
	s := NewStore(r.schema, Slots, codec.Spec{Kind: r.codec})
	s.Rows = r.rows
	s.BlockRows = r.blockRows
	s.parts = r.parts
	s.fileSize = blob.Size()
	s.Cautions = r.cautions()
	for i := range s.Columns {
		if err := r.readIndexes(i); err != nil {
			return nil, err
		}
		c := &s.Columns[i]
		c.written = r.columns[i].length
		for _, start := range r.columns[i].starts[:r.blocks()] {
			c.Starts = append(c.Starts, uint32(start))
		}
	}
	return s, nil
}

// WriteTo writes a new store's file. For a reopened store it writes only what is to be added to the end of its file.
func (s *Store) WriteTo(w io.Writer) (written int64, err error) {
	var pieces [][]byte
	added := part{offset: s.fileSize}
	if s.fileSize == 0 {
		pieces, added.offset = append(pieces, []byte(magic)), int64(len(magic))
	}
	var indexes []byte
	for _, c := range s.Columns {
		pieces, added.lengths = append(pieces, c.Stream), append(added.lengths, int64(len(c.Stream)))
		for _, start := range c.Starts {
			indexes = binary.LittleEndian.AppendUint32(indexes, start)
		}
	}
	footer := appendNumbers(row.AppendSchema(nil, s.Schema), int64(s.codec.Kind), s.Rows, s.BlockRows)
	footer = appendParts(appendParts(footer, s.parts...), added)
	for _, piece := range append(pieces, indexes, binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), []byte(magic)) {
		n, err := w.Write(piece)
		written += int64(n)
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

func appendParts(dst []byte, parts ...part) []byte {
	for _, p := range parts {
		dst = appendNumbers(appendNumbers(dst, p.offset), p.lengths...)
	}
	return dst
}

// place finds each extent and index, and reports whether they fit the file.
func (r *reader) place(footer []byte) bool {
	var kind int64
	footer, ok := readNumbers(footer, &kind, &r.rows, &r.blockRows)
	if !ok || kind >= int64(len(codec.Names)) || r.blockRows == 0 || r.rows > r.blockRows*Slots || len(r.schema) == 0 {
		return false
	}
	r.codec, r.columns = codec.Kind(kind), make([]column, len(r.schema))
	at := int64(len(magic))
	for len(footer) > 0 {
		p := part{lengths: make([]int64, len(r.columns))}
		footer, ok = readNumbers(footer, &p.offset)
		if !ok || p.offset < at {
			return false
		}
		at = p.offset
		for i := range r.columns {
			c := &r.columns[i]
			footer, ok = readNumbers(footer, &p.lengths[i])
			if !ok || c.length+p.lengths[i] > math.MaxUint32 {
				return false
			}
			c.extents = append(c.extents, extent{store.Range{Offset: at, Length: p.lengths[i]}, c.length})
			at, c.length = at+p.lengths[i], c.length+p.lengths[i]
		}
		r.parts = append(r.parts, p)
	}
	for i := range r.columns {
		c := &r.columns[i]
		// Every frame takes some bytes, which bounds the rows that a file can claim.
		if r.rows > c.length*table.BatchRows || r.rows == 0 && c.length > 0 {
			return false
		}
		c.index = store.Range{Offset: at, Length: slotBytes * int64(r.blocks())}
		at = c.index.End()
	}
	return at == r.footer.Offset
}

func appendNumbers(dst []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		dst = binary.AppendUvarint(dst, uint64(n))
	}
	return dst
}

// readNumbers fills dst, and returns the bytes after them.
func readNumbers(src []byte, dst ...*int64) (rest []byte, ok bool) {
	for _, number := range dst {
		v, n := binary.Uvarint(src)
		if n <= 0 || v > 1<<48 {
			return nil, false
		}
		*number, src = int64(v), src[n:]
	}
	return src, true
}
