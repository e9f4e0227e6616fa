package row

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// maxBatchBytes keeps every offset in a batch within an Extent.
const maxBatchBytes = 1 << 30

// Encoder turns columns into rows. It fills one column of all the rows at a
// time, so that no value costs a switch on its type.
type Encoder struct {
	shape
	rows    Rows
	columns []*vector.Vector
	ends    []uint32 // Where each row's next varying value goes.
	flat    vector.Vector
}

// NewEncoder returns an encoder for views with this schema.
func NewEncoder(schema types.Schema) *Encoder {
	return &Encoder{shape: shapeOf(schema), columns: vector.NewBatch(len(schema))}
}

// Encode returns the view's rows, back to back. They are valid until the next call.
// A view of vector.BatchRows rows or fewer keeps the work within the processor's cache.
func (e *Encoder) Encode(view table.View) (Rows, error) {
	view.ReadAll(e.columns)
	if err := e.place(view.Len()); err != nil {
		return Rows{}, err
	}
	data, rows := e.rows.Data, e.rows.Extents
	for c, column := range e.columns {
		v := column.Flat(&e.flat)
		for i, null := range v.Nulls {
			data[rows[i].Start+uint32(c/8)] |= kernels.Bit[uint8](null) << (c % 8)
		}
		if v.Type.Lane() != types.BytesLane {
			putFixed(data[min(len(data), int(e.places[c])):], rows, v)
			continue
		}
		for i, at := range e.ends {
			value := v.Bytes(i)
			at += uint32(binary.PutUvarint(data[at:], uint64(len(value))))
			e.ends[i] = at + uint32(copy(data[at:], value))
		}
	}
	return e.rows, nil
}

// place gives each of n rows its extent, filled with zeros.
func (e *Encoder) place(n int) error {
	e.ends, e.rows.Extents = kernels.Sized(e.ends, n), kernels.Sized(e.rows.Extents, n)
	clear(e.ends)
	total := int64(n) * int64(e.fixed)
	for _, c := range e.varying {
		for i, value := range e.columns[c].Flat(&e.flat).Extents {
			length := value.End - value.Start
			length += uint32(bits.Len32(length|1)+6) / 7
			e.ends[i] += length
			total += int64(length)
		}
	}
	if total > maxBatchBytes {
		return phrase.Errorf("these rows are too long to store whole: %s take %s", phrase.N(n, "%s row", "%s rows"), phrase.Bytes(total))
	}
	var at uint32
	for i, length := range e.ends {
		e.ends[i] = at + e.fixed
		e.rows.Extents[i] = vector.Extent{Start: at, End: e.ends[i] + length}
		at = e.ends[i] + length
	}
	e.rows.Data = kernels.Sized(e.rows.Data, int(total))
	clear(e.rows.Data)
	return nil
}

// putFixed writes each value at its row's start in data, which begins at the column's offset.
func putFixed(data []byte, rows []vector.Extent, v *vector.Vector) {
	le := binary.LittleEndian
	lane, width := v.Type.Lane(), v.Type.Width()
	switch {
	case lane == types.WideLane:
		for i, x := range v.Wides {
			le.PutUint64(data[rows[i].Start:], x.LowBits())
			if width == 16 {
				le.PutUint64(data[rows[i].Start+8:], uint64(x.HighBits()))
			}
		}
	case lane == types.FloatLane && width == 4:
		for i, x := range v.Floats {
			le.PutUint32(data[rows[i].Start:], math.Float32bits(float32(x)))
		}
	case lane == types.FloatLane:
		for i, x := range v.Floats {
			le.PutUint64(data[rows[i].Start:], math.Float64bits(x))
		}
	case width == 1:
		for i, x := range v.Ints {
			data[rows[i].Start] = byte(x)
		}
	case width == 2:
		for i, x := range v.Ints {
			le.PutUint16(data[rows[i].Start:], uint16(x))
		}
	case width == 4:
		for i, x := range v.Ints {
			le.PutUint32(data[rows[i].Start:], uint32(x))
		}
	default:
		for i, x := range v.Ints {
			le.PutUint64(data[rows[i].Start:], uint64(x))
		}
	}
}
