//go:build !browser

// Merely importing arrow/array links every kind of array, so the site's engines leave this file out.

package table

import (
	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
)

// Array returns a column's Arrow array, which shares the table's buffers.
func (t *Table) Array(column int) arrow.Array {
	c, typ := t.columns[column], t.Schema[column].Type
	buffers := []*memory.Buffer{nil, memory.NewBufferBytes(c.values)}
	if c.nulls > 0 {
		buffers[0] = memory.NewBufferBytes(c.valid)
	}
	if c.dict == nil {
		if typ.Lane() == BytesLane {
			buffers = append(buffers, memory.NewBufferBytes(c.data))
		}
		return array.MakeFromData(array.NewData(typ.Arrow(), t.rows, buffers, nil, c.nulls, 0))
	}
	// The interner laid its values end to end, so Arrow can share their bytes.
	offsets := make([]uint32, c.dict.Len+1)
	for i, e := range c.dict.Extents {
		offsets[i+1] = offsets[i] + e.End - e.Start
	}
	entries := array.NewData(typ.Arrow(), c.dict.Len,
		[]*memory.Buffer{nil, memory.NewBufferBytes(arrow.GetBytes(offsets)), memory.NewBufferBytes(c.dict.Data)}, nil, 0, 0)
	coded := &arrow.DictionaryType{IndexType: arrow.PrimitiveTypes.Int32, ValueType: typ.Arrow()}
	return array.MakeFromData(array.NewDataWithDictionary(coded, t.rows, buffers, c.nulls, 0, entries))
}
