package vector

import (
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Take makes v the given rows of src, another vector, whose Data or Dict it borrows.
func (v *Vector) Take(src *Vector, rows []uint32) {
	if src.Dict != nil {
		v.ResetCoded(src.Dict, len(rows))
		kernels.Gather(v.Codes, src.Codes, rows)
		v.Run = src.Run
		return
	}
	v.Reset(src.Type, len(rows))
	switch src.Type.Lane() {
	case types.IntLane:
		kernels.Gather(v.Ints, src.Ints, rows)
	case types.FloatLane:
		kernels.Gather(v.Floats, src.Floats, rows)
	case types.WideLane:
		kernels.Gather(v.Wides, src.Wides, rows)
	case types.BytesLane:
		kernels.Gather(v.Extents, src.Extents, rows)
		v.Data = src.Data
	}
	if len(src.Nulls) > 0 {
		v.Nulls = kernels.Sized(v.Nulls, len(rows))
		kernels.Gather(v.Nulls, src.Nulls, rows)
	}
}

// Flat returns v if it is flat, and otherwise its values laid out in scratch.
func (v *Vector) Flat(scratch *Vector) *Vector {
	if v.Dict == nil {
		return v
	}
	scratch.Take(v.Dict, v.Codes)
	return scratch
}

// AppendVector copies every row of src to the end of v. As for SetBytes, v must not have borrowed Data.
func (v *Vector) AppendVector(src *Vector) {
	at, values := v.Len, src.Values()
	v.Extend(src.Len)
	switch v.Type.Lane() {
	case types.IntLane:
		copyRows(v.Ints[at:], values.Ints, src)
	case types.FloatLane:
		copyRows(v.Floats[at:], values.Floats, src)
	case types.WideLane:
		copyRows(v.Wides[at:], values.Wides, src)
	case types.BytesLane:
		copyRows(v.Extents[at:], values.Extents, src)
		v.copyText(at, values.Data)
	}
	if src.MayHaveNulls() {
		v.PadNulls(v.Len)
		copyRows(v.Nulls[at:], values.Nulls, src)
	}
}

// copyText copies the text of the rows from first on, whose extents still point into data.
// If the rows repeat values, data is copied once as a whole, so that a long value in many rows is not copied for each.
func (v *Vector) copyText(first int, data []byte) {
	extents := v.Extents[first:]
	var size int64
	for _, e := range extents {
		size += int64(e.End - e.Start)
	}
	if size <= int64(len(data)) {
		for i, e := range extents {
			v.SetBytes(first+i, data[e.Start:e.End])
		}
		return
	}
	shift := uint32(len(v.Data))
	v.owned = append(kernels.Grown(v.Data, len(data)), data...)
	v.Data = v.owned
	for i, e := range extents {
		extents[i] = Extent{e.Start + shift, e.End + shift}
	}
}

// CopyBytes is what AppendVector would add to another vector's Data.
func (v *Vector) CopyBytes() int64 { return min(v.TextBytes(), int64(len(v.Values().Data))) }

// copyRows copies the values of a flat src, or looks up those of a coded one.
func copyRows[T any](dst, values []T, src *Vector) {
	if src.Dict == nil {
		copy(dst, values)
	} else {
		kernels.Gather(dst, values, src.Codes)
	}
}
