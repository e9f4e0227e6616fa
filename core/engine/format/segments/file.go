package segments

import (
	"encoding/binary"
	"io"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/store"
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
		pieces = append(pieces, []byte(magic))
		added.offset = int64(len(magic))
	}
	var indexes []byte
	for _, c := range s.Columns {
		pieces = append(pieces, c.Stream)
		added.lengths = append(added.lengths, int64(len(c.Stream)))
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
