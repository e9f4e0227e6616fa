package parquet

import (
	"github.com/scanlab/scanlab/core/engine/dremel"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/jsontext"
)

// nestedReader assembles a list, a struct or a map from the chunks of its leaves.
type nestedReader struct {
	root    *dremel.Node // Nil for a group with no leaf.
	typ     table.Type
	rows    int64 // In the group.
	streams []entryStream
	columns []dremel.Column

	assembler dremel.Assembler
	text      []byte
}

// newNestedReader starts on a column. indexed says that the chunks may hold only the pages that an offset index located.
func (f *file) newNestedReader(group int, n *node, chunks []*chunkReader, indexed bool) *nestedReader {
	r := &nestedReader{root: n.nested, typ: table.Of(table.JSON), columns: make([]dremel.Column, len(chunks))}
	r.rows = f.groups[group].Rows
	if n.nested != nil {
		r.typ = n.nested.ValueType()
	}
	for _, chunk := range chunks {
		r.streams = append(r.streams, entryStream{chunk: chunk, located: indexed && f.locations[chunk.leaf.index] != nil})
	}
	return r
}

// batchRows is how many rows of a nested column make a batch of modest size. A row may hold thousands of values.
func (f *file) batchRows(group int, chunks []*chunkReader) int64 {
	const batchBytes, entryBytes = 4 << 20, 16
	// Few batches repeat a dictionary's longest value throughout, so that case may take more.
	const worstCaseShare = 0.25
	size := 1.0
	for _, r := range chunks {
		c := f.footer.Chunk(group, r.leaf.index)
		size += max(0, float64(c.Uncompressed)+(entryBytes+worstCaseShare*float64(r.longestEntry()))*float64(c.Entries))
	}
	return int64(max(1, min(table.BatchRows, batchBytes*float64(f.groups[group].Rows)/size)))
}

// longestEntry is the most bytes of a value in the chunk's dictionary. A small dictionary counts as none.
func (r *chunkReader) longestEntry() (longest uint32) {
	const smallDictionary = 1 << 10
	// An error here comes again when a page needs the dictionary.
	if r.leaf.Physical < meta.ByteArray || r.dictionaryPage.Uncompressed <= smallDictionary || r.loadDictionary() != nil {
		return 0
	}
	for _, e := range r.dictionary.Extents {
		longest = max(longest, e.End-e.Start)
	}
	return longest
}

func (*nestedReader) rowsInPage(int64) int64 { return 0 }

func (r *nestedReader) read(start int64, n int, rows []uint32, dst *table.Vector) (err error) {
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
		dst.Extents[i] = table.Extent{Start: uint32(from), End: uint32(len(r.text))}
		if jsontext.IsNull(r.text[from:]) {
			dst.SetNull(i)
		}
	}
	dst.Data = r.text
	return nil
}
