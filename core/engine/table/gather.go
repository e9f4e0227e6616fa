package table

// Take makes v the given rows of src, another vector, whose Data or Dict it borrows.
func (v *Vector) Take(src *Vector, rows []uint32) {
	if src.Dict != nil {
		v.ResetCoded(src.Dict, len(rows))
		Gather(v.Codes, src.Codes, rows)
		v.Run = src.Run
		return
	}
	v.Reset(src.Type, len(rows))
	switch src.Type.Lane() {
	case IntLane:
		Gather(v.Ints, src.Ints, rows)
	case FloatLane:
		Gather(v.Floats, src.Floats, rows)
	case WideLane:
		Gather(v.Wides, src.Wides, rows)
	case BytesLane:
		Gather(v.Extents, src.Extents, rows)
		v.Data = src.Data
	}
	if len(src.Nulls) > 0 {
		v.Nulls = Sized(v.Nulls, len(rows))
		Gather(v.Nulls, src.Nulls, rows)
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

// AppendVector copies every row of src to the end of v, on the terms of SetBytes.
func (v *Vector) AppendVector(src *Vector) {
	at, values := v.Len, src.Values()
	v.Extend(src.Len)
	switch v.Type.Lane() {
	case IntLane:
		decode(v.Ints[at:], values.Ints, src)
	case FloatLane:
		decode(v.Floats[at:], values.Floats, src)
	case WideLane:
		decode(v.Wides[at:], values.Wides, src)
	case BytesLane:
		decode(v.Extents[at:], values.Extents, src)
		v.copyText(at, values.Data)
	}
	if src.MayHaveNulls() {
		v.padNulls(v.Len)
		decode(v.Nulls[at:], values.Nulls, src)
	}
}

// copyText copies the text of the rows from first on, whose extents still point into data.
// Where they repeat it, data is copied once, so that one long value in many rows takes no more memory than before.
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
	v.owned = append(Grown(v.Data, len(data)), data...)
	v.Data = v.owned
	for i, e := range extents {
		extents[i] = Extent{e.Start + shift, e.End + shift}
	}
}

// CopyBytes is what AppendVector would add to another vector's Data.
func (v *Vector) CopyBytes() int64 { return min(v.TextBytes(), int64(len(v.Values().Data))) }

func decode[T any](dst, values []T, src *Vector) {
	if src.Dict == nil {
		copy(dst, values)
	} else {
		Gather(dst, values, src.Codes)
	}
}

// Gather sets dst to some rows of src. It is unrolled because a loop's back edge is costly in Go's WebAssembly.
func Gather[T any](dst, src []T, rows []uint32) {
	for len(rows) >= 8 && len(dst) >= 8 {
		dst[0], dst[1], dst[2], dst[3] = src[rows[0]], src[rows[1]], src[rows[2]], src[rows[3]]
		dst[4], dst[5], dst[6], dst[7] = src[rows[4]], src[rows[5]], src[rows[6]], src[rows[7]]
		dst, rows = dst[8:], rows[8:]
	}
	for i, row := range rows {
		dst[i] = src[row]
	}
}

// Sequence returns s holding the n numbers from first on.
func Sequence(s []uint32, first, n int) []uint32 {
	s = Sized(s, n)
	for i := range s {
		s[i] = uint32(first + i)
	}
	return s
}
