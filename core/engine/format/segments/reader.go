package segments

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// reader is an open file.
type reader struct {
	bytes           *store.Reader
	schema          table.Schema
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

func (r *reader) Schema() table.Schema { return r.schema }

func (r *reader) Groups() []source.Group {
	groups := make([]source.Group, r.blocks())
	for i := range groups {
		groups[i].Rows = r.rowsIn(i)
	}
	return groups
}

// readIndexes reads the indexes of those of some columns that have none yet.
func (r *reader) readIndexes(columns ...int) error {
	var ranges []store.Range
	var unread []*column
	for _, i := range columns {
		if c := &r.columns[i]; c.starts == nil {
			ranges, unread = append(ranges, c.index), append(unread, c)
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
