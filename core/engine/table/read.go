package table

import (
	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Read makes dst one column of the view. Repeated text comes coded, always with the same Dict.
func (v View) Read(column int, dst *vector.Vector) {
	c, t := v.table.columns[v.columns[column]], v.Schema[column].Type
	values := c.Values
	if c.Dict != nil {
		dst.ResetCoded(c.Dict, v.n)
		widen[uint32](dst.Codes, values, v)
		return
	}
	dst.Reset(t, v.n)
	switch t.Lane() {
	case types.IntLane:
		v.readInts(t, values, dst.Ints)
	case types.FloatLane:
		if t.Kind == types.Float32 {
			widen[float32](dst.Floats, values, v)
		} else {
			widen[float64](dst.Floats, values, v)
		}
	case types.WideLane:
		v.readWides(t, values, dst.Wides)
	case types.BytesLane:
		offsets := arrow.GetData[uint32](values)
		for i := range dst.Extents {
			row := v.row(i)
			dst.Extents[i] = vector.Extent{Start: offsets[row], End: offsets[row+1]}
		}
		dst.Data = c.Data
	}
	if c.Nulls > 0 {
		valid := c.Valid
		dst.Nulls = kernels.Sized(dst.Nulls, v.n)
		for i := range dst.Nulls {
			dst.Nulls[i] = bitutil.BitIsNotSet(valid, v.row(i))
		}
	}
}

// ReadAll reads every column of the view into a batch.
func (v View) ReadAll(batch []*vector.Vector) {
	for column, dst := range batch {
		v.Read(column, dst)
	}
}

func (v View) readInts(t types.Type, values []byte, dst []int64) {
	switch t.Kind {
	case types.Bool:
		for i := range dst {
			dst[i] = kernels.Bit[int64](bitutil.BitIsSet(values, v.row(i)))
		}
	case types.Int8:
		widen[int8](dst, values, v)
	case types.Int16:
		widen[int16](dst, values, v)
	case types.Int32, types.Date:
		widen[int32](dst, values, v)
	case types.Uint8:
		widen[uint8](dst, values, v)
	case types.Uint16:
		widen[uint16](dst, values, v)
	case types.Uint32:
		widen[uint32](dst, values, v)
	default:
		if t.Kind == types.Time && t.Scale == 3 {
			widen[int32](dst, values, v)
		} else {
			widen[int64](dst, values, v)
		}
	}
}

func (v View) readWides(t types.Type, values []byte, dst []types.Wide) {
	words := arrow.GetData[uint64](values)
	for i := range dst {
		row := v.row(i)
		if t.Kind == types.Uint64 {
			dst[i] = decimal128.FromU64(words[row])
		} else {
			dst[i] = decimal128.New(int64(words[2*row+1]), words[2*row])
		}
	}
}

// widen sets dst to the view's rows of a buffer that holds values of type S.
func widen[S, D kernels.Number](dst []D, buffer []byte, v View) {
	src := arrow.GetData[S](buffer)
	if v.rows == nil {
		kernels.Convert(dst, src[v.first:v.first+v.n])
	} else {
		kernels.GatherConverted(dst, src, v.rows)
	}
}
