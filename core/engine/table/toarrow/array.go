// Package toarrow gives a table's columns as arrow-go arrays.
//
// Importing arrow/array links every kind of array into a binary, so this is apart from package table.
package toarrow

import (
	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Array returns a column's Arrow array, which shares the table's buffers.
func Array(t *table.Table, column int) arrow.Array {
	c := t.Buffers(column)
	typ := t.Schema[column].Type
	buffers := []*memory.Buffer{nil, memory.NewBufferBytes(c.Values)}
	if c.Nulls > 0 {
		buffers[0] = memory.NewBufferBytes(c.Valid)
	}
	if c.Dict != nil {
		coded := &arrow.DictionaryType{IndexType: arrow.PrimitiveTypes.Int32, ValueType: Type(typ)}
		return array.MakeFromData(array.NewDataWithDictionary(coded, t.Len(), buffers, c.Nulls, 0, dictionary(c.Dict)))
	}
	if typ.Lane() == types.BytesLane {
		buffers = append(buffers, memory.NewBufferBytes(c.Data))
	}
	return array.MakeFromData(array.NewData(Type(typ), t.Len(), buffers, nil, c.Nulls, 0))
}

// dictionary shares the bytes of a table's dictionary, whose values lie end to end.
func dictionary(dict *vector.Vector) *array.Data {
	offsets := make([]uint32, dict.Len+1)
	for i, e := range dict.Extents {
		offsets[i+1] = offsets[i] + e.End - e.Start
	}
	buffers := []*memory.Buffer{nil, memory.NewBufferBytes(arrow.GetBytes(offsets)), memory.NewBufferBytes(dict.Data)}
	return array.NewData(Type(dict.Type), dict.Len, buffers, nil, 0, 0)
}
