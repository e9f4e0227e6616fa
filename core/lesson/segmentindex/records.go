package segmentindex

import (
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

var schema = types.Schema{
	{Name: "order", Type: types.Of(types.Int64)},
	{Name: "city", Type: types.Of(types.Text)},
	{Name: "note", Type: types.Of(types.Text)},
}

// The values of the text columns. Their lengths differ, which is what makes columns hard to cut.
var (
	cities = dictionary("harbor", "riverside", "oldtown", "hillcrest")
	notes  = dictionary("", "", "", "hot", "oat milk", "no ice", "two cups, one bag", "leave it at the side door and ring twice")
)

func dictionary(texts ...string) *vector.Vector {
	v := vector.Of(types.Of(types.Text))
	for _, text := range texts {
		v.Append(types.Value{Bytes: text})
	}
	return v
}

// codes returns the city and the note of a record, from a hash of its number. Records count from 0.
func codes(record int) (city, note uint32) {
	x := uint64(record+1) * 0x9E3779B97F4A7C15
	x = (x ^ x>>32) * 0xBF58476D1CE4E5B9
	return uint32(x >> 62), uint32(x>>59) & 7
}

func records(first, n int) (*table.Table, error) {
	batch := vector.NewBatch(len(schema))
	batch[0].Reset(schema[0].Type, n)
	batch[1].ResetCoded(cities, n)
	batch[2].ResetCoded(notes, n)
	for i := range n {
		batch[0].Ints[i] = int64(first + i + 1)
		batch[1].Codes[i], batch[2].Codes[i] = codes(first + i)
	}
	return table.New(schema, batch...)
}

// plainSizes returns the bytes of a record's values without any encoding. A text has one byte for its length.
func plainSizes(record int) [3]int64 {
	city, note := codes(record)
	return [3]int64{8, 1 + int64(len(cities.Bytes(int(city)))), 1 + int64(len(notes.Bytes(int(note))))}
}
