package row

import (
	"encoding/binary"
	"math"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Decoder takes columns out of a batch of rows.
type Decoder struct {
	shape
	rows     Rows
	nulls    []byte     // The rows' bitmaps, joined by OR.
	progress []progress // Empty until a varying column is read.
	all      []uint32
	starts   []uint32
}

// progress is the next variable-width value of a row, and its offset. Reading columns in order then takes linear time.
type progress struct{ place, at uint32 }

// NewDecoder returns a decoder for rows with this schema.
func NewDecoder(schema types.Schema) *Decoder {
	s := shapeOf(schema)
	return &Decoder{shape: s, nulls: make([]byte, s.bitmap)}
}

// Load starts on a batch, which it borrows. The rows may come from a damaged file.
func (d *Decoder) Load(rows Rows) error {
	d.rows, d.progress = Rows{}, d.progress[:0]
	for _, e := range rows.Extents {
		if uint64(e.Start)+uint64(d.fixed) > uint64(e.End) || int64(e.End) > int64(len(rows.Data)) {
			return damaged()
		}
	}
	for b := range d.nulls {
		var seen byte
		for _, e := range rows.Extents {
			seen |= rows.Data[int(e.Start)+b]
		}
		d.nulls[b] = seen
	}
	d.rows = rows
	if len(d.all) < rows.Len() {
		d.all = kernels.Sequence(d.all, 0, rows.Len())
	}
	return nil
}

// Read makes dst these rows of a column, as source.Cursor does; nil means all. Text borrows the batch's Data.
func (d *Decoder) Read(column int, chosen []uint32, dst *vector.Vector) error {
	if chosen == nil {
		chosen = d.all[:d.rows.Len()]
	}
	dst.Reset(d.schema[column].Type, len(chosen))
	if len(chosen) == 0 {
		return nil
	}
	d.starts = kernels.Sized(d.starts, len(chosen))
	for i, row := range chosen {
		d.starts[i] = d.rows.Extents[row].Start
	}
	if dst.Type.Lane() != types.BytesLane {
		getFixed(dst, d.rows.Data[d.places[column]:], d.starts)
	} else if !d.getVarying(dst, d.places[column], chosen) {
		return damaged()
	}
	if mask := byte(1) << (column % 8); d.nulls[column/8]&mask != 0 {
		for i, start := range d.starts {
			if d.rows.Data[int(start)+column/8]&mask != 0 {
				dst.SetNull(i)
			}
		}
	}
	return nil
}

func (d *Decoder) getVarying(dst *vector.Vector, place uint32, chosen []uint32) bool {
	if len(d.progress) == 0 {
		d.progress = kernels.Sized(d.progress, d.rows.Len())
		clear(d.progress)
	}
	dst.Data = d.rows.Data
	for i, row := range chosen {
		w, extent := d.progress[row], d.rows.Extents[row]
		if w.place == 0 || w.place > place {
			w = progress{0, extent.Start + d.fixed}
		}
		for ; w.place <= place; w.place++ {
			value, ok := varyingAt(d.rows.Data[:extent.End], w.at)
			if !ok {
				return false
			}
			dst.Extents[i], w.at = value, value.End
		}
		d.progress[row] = w
	}
	return true
}

// varyingAt finds the value whose length stands at an offset. data ends where its row does.
func varyingAt(data []byte, at uint32) (vector.Extent, bool) {
	length, n := binary.Uvarint(data[at:])
	start := at + uint32(n)
	return vector.Extent{Start: start, End: start + uint32(length)}, n > 0 && length <= uint64(len(data))-uint64(start)
}

func getFixed(dst *vector.Vector, data []byte, starts []uint32) {
	le := binary.LittleEndian
	lane, width := dst.Type.Lane(), dst.Type.Width()
	switch {
	case lane == types.IntLane:
		getInts(dst.Ints, dst.Type, data, starts)
	case lane == types.WideLane:
		for i, at := range starts {
			var high uint64
			if width == 16 {
				high = le.Uint64(data[at+8:])
			}
			dst.Wides[i] = decimal128.New(int64(high), le.Uint64(data[at:]))
		}
	case width == 4:
		for i, at := range starts {
			dst.Floats[i] = float64(math.Float32frombits(le.Uint32(data[at:])))
		}
	default:
		for i, at := range starts {
			dst.Floats[i] = math.Float64frombits(le.Uint64(data[at:]))
		}
	}
}

func getInts(dst []int64, t types.Type, data []byte, starts []uint32) {
	// Masking a sign-extended value gives the unsigned one.
	le, mask := binary.LittleEndian, int64(-1)
	if lo, hi := t.Bounds(); lo == 0 {
		mask = hi
	}
	switch t.Width() {
	case 1:
		for i, at := range starts {
			dst[i] = int64(int8(data[at])) & mask
		}
	case 2:
		for i, at := range starts {
			dst[i] = int64(int16(le.Uint16(data[at:]))) & mask
		}
	case 4:
		for i, at := range starts {
			dst[i] = int64(int32(le.Uint32(data[at:]))) & mask
		}
	default:
		for i, at := range starts {
			dst[i] = int64(le.Uint64(data[at:]))
		}
	}
}
