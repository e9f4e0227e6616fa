package segments

import (
	"encoding/binary"
	"math"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// reader is an open file.
type reader struct {
	bytes           *store.Reader
	schema          types.Schema
	codec           codec.Kind
	rows, blockRows int64
	footer          store.Range
	parts           []part
	columns         []column
}

// Open reads the footer.
func (Format) Open(r *store.Reader) (source.Reader, error) { return open(r) }

func (r *reader) blocks() int { return blocks(r.rows, r.blockRows) }

func (r *reader) rowsIn(block int) int64 { return min(r.blockRows, r.rows-int64(block)*r.blockRows) }

// StoresColumnsApart makes it a source.Columnar.
func (*reader) StoresColumnsApart() {}

func (r *reader) Schema() types.Schema { return r.schema }

func (r *reader) Groups() []source.Group {
	groups := make([]source.Group, r.blocks())
	for i := range groups {
		groups[i].Rows = r.rowsIn(i)
	}
	return groups
}

// readIndexes reads the indexes of these columns, unless they were read already.
func (r *reader) readIndexes(columns ...int) error {
	var ranges []store.Range
	var unread []*column
	for _, i := range columns {
		if c := &r.columns[i]; c.starts == nil {
			ranges = append(ranges, c.index)
			unread = append(unread, c)
		}
	}
	stored, err := r.bytes.ReadAll(ranges, store.Metadata)
	for i, index := range stored {
		c := unread[i]
		starts := make([]int64, r.blocks()+1)
		starts[r.blocks()] = c.length
		for k := r.blocks() - 1; k >= 0; k-- {
			starts[k] = int64(binary.LittleEndian.Uint32(index[slotBytes*k:]))
			if starts[k] >= starts[k+1] {
				return damaged(phrase.T("the slots of an index are out of order"))
			}
		}
		if starts[0] != 0 {
			return damaged(phrase.T("the slots of an index are out of order"))
		}
		c.starts = starts
	}
	return err
}

// parseFooter reads what follows the schema, finds each extent and index, and reports whether they fit the file.
func (r *reader) parseFooter(footer []byte) bool {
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
			at += p.lengths[i]
			c.length += p.lengths[i]
		}
		r.parts = append(r.parts, p)
	}
	for i := range r.columns {
		c := &r.columns[i]
		// Every frame takes some bytes, which bounds the rows that a file can claim.
		if r.rows > c.length*vector.BatchRows || r.rows == 0 && c.length > 0 {
			return false
		}
		c.index = store.Range{Offset: at, Length: slotBytes * int64(r.blocks())}
		at = c.index.End()
	}
	return at == r.footer.Offset
}
