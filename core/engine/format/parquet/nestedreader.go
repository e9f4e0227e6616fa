package parquet

import (
	"github.com/scanlab/scanlab/core/engine/dremel"
	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// nestedReader assembles a list, a struct or a map from the chunks of its leaves.
type nestedReader struct {
	root    *dremel.Node // Nil for a group with no leaf.
	typ     types.Type
	rows    int64 // In the group.
	streams []entryStream
	columns []dremel.Column

	assembler dremel.Assembler
	text      []byte
}

// newNestedReader starts on a column. indexed says that the chunks may hold only the pages that an offset index located.
func (f *file) newNestedReader(group int, n *node, chunks []*chunkReader, indexed bool) *nestedReader {
	r := &nestedReader{root: n.nested, typ: types.Of(types.JSON), columns: make([]dremel.Column, len(chunks))}
	r.rows = f.groups[group].Rows
	if n.nested != nil {
		r.typ = n.nested.ValueType()
	}
	for _, chunk := range chunks {
		r.streams = append(r.streams, entryStream{chunk: chunk, located: indexed && f.locations[chunk.leaf.index] != nil})
	}
	return r
}

func (*nestedReader) rowsInPage(int64) int64 { return 0 }

func (r *nestedReader) read(start int64, n int, rows []uint32, dst *vector.Vector) (err error) {
	budget := int64(dremel.MaxText)
	for i := range r.streams {
		if err := r.streams[i].read(start, n, &r.columns[i], &budget); err != nil {
			return err
		}
		if start+int64(n) == r.rows && len(r.streams[i].repetitions) > 0 {
			return r.streams[i].chunk.errPageCounts()
		}
	}
	dst.Reset(r.typ, countPicked(n, rows))
	r.assembler.Start(r.root, r.columns)
	r.text = r.text[:0]
	for i, row := 0, uint32(0); i < dst.Len; i, row = i+1, row+1 {
		for ; rows != nil && row < rows[i]; row++ {
			r.assembler.Skip()
		}
		from := len(r.text)
		if r.root != nil {
			if r.text, err = r.assembler.Append(r.text); err != nil {
				return err
			}
		}
		dst.Extents[i] = vector.Extent{Start: uint32(from), End: uint32(len(r.text))}
		if jsontext.IsNull(r.text[from:]) {
			dst.SetNull(i)
		}
	}
	dst.Data = r.text
	return nil
}
