package table

import "slices"

// BatchRows is the most rows that a reader puts in one batch.
const BatchRows = 4096

// Extent is where a value lies in a vector's Data.
type Extent struct{ Start, End uint32 }

// Vector is a batch of one column's values, either flat or coded.
//
// A flat vector has Len values in the slice of its type's lane. Nulls is empty
// or has Len entries, and a null row's value is zero or empty.
//
// A coded vector has only Codes: positions in Dict, which is flat and holds a
// null entry if any row is null. Results are cached by the Dict pointer, so a
// dictionary must not change; a new one needs a new Vector.
//
// A vector owns its slices, and Reset keeps them for the next batch. Only Data
// may be borrowed, from a page or a table: assign it to borrow.
type Vector struct {
	Type Type
	Len  int

	Nulls   []bool
	Ints    []int64
	Floats  []float64
	Wides   []Wide
	Extents []Extent
	Data    []byte

	Dict  *Vector
	Codes []uint32
	Run   bool // Every code is known to be the same.

	// Present lists the rows that are not null, where a reader knows them to be few. It is borrowed, and nil otherwise.
	Present []uint32

	owned []byte // The buffer that AppendBytes fills, kept while Data is borrowed.
}

// Sized returns s with length n, reusing its memory where it can. The contents are arbitrary.
func Sized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// Reset makes v flat, with n rows, no nulls and arbitrary values for the caller to set.
func (v *Vector) Reset(t Type, n int) {
	v.Type = t
	v.Len = n
	v.Dict = nil
	v.Run = false
	v.Present = nil
	v.Nulls = v.Nulls[:0]
	v.Codes = v.Codes[:0]
	v.Data = v.owned[:0]
	v.Ints = v.Ints[:0]
	v.Floats = v.Floats[:0]
	v.Wides = v.Wides[:0]
	v.Extents = v.Extents[:0]
	switch t.Lane() {
	case IntLane:
		v.Ints = Sized(v.Ints, n)
	case FloatLane:
		v.Floats = Sized(v.Floats, n)
	case WideLane:
		v.Wides = Sized(v.Wides, n)
	case BytesLane:
		v.Extents = Sized(v.Extents, n)
	}
}

// ResetCoded makes v coded, with n arbitrary codes for the caller to set.
func (v *Vector) ResetCoded(dict *Vector, n int) {
	v.Reset(dict.Type, 0)
	v.Len = n
	v.Dict = dict
	v.Codes = Sized(v.Codes, n)
}

// Repeat makes v a run of n rows of the first value of dict.
func (v *Vector) Repeat(dict *Vector, n int) {
	v.ResetCoded(dict, n)
	clear(v.Codes)
	v.Run = true
}

// VectorOf returns a flat vector of these values.
func VectorOf(t Type, values ...Value) *Vector {
	v := &Vector{Type: t}
	for _, value := range values {
		v.Append(value)
	}
	return v
}

// Values returns the flat vector that holds v's values: its dictionary, or v itself.
func (v *Vector) Values() *Vector {
	if v.Dict != nil {
		return v.Dict
	}
	return v
}

// MayHaveNulls is false where no row is null.
func (v *Vector) MayHaveNulls() bool { return len(v.Values().Nulls) > 0 }

// IsNull reports whether row i is null.
func (v *Vector) IsNull(i int) bool {
	if v.Dict != nil {
		v, i = v.Dict, int(v.Codes[i])
	}
	return len(v.Nulls) > 0 && v.Nulls[i]
}

// Bytes returns row i of a flat vector in the bytes lane.
func (v *Vector) Bytes(i int) []byte {
	e := v.Extents[i]
	return v.Data[e.Start:e.End]
}

// Value returns row i.
func (v *Vector) Value(i int) Value {
	if v.Dict != nil {
		v, i = v.Dict, int(v.Codes[i])
	}
	if v.IsNull(i) {
		return Value{Null: true}
	}
	switch v.Type.Lane() {
	case IntLane:
		return Value{Int: v.Ints[i]}
	case FloatLane:
		return Value{Float: v.Floats[i]}
	case WideLane:
		return Value{Wide: v.Wides[i]}
	}
	return Value{Bytes: string(v.Bytes(i))}
}

// SetNull makes row i of a flat vector null.
func (v *Vector) SetNull(i int) {
	v.padNulls(v.Len)
	v.Nulls[i] = true
	switch v.Type.Lane() {
	case IntLane:
		v.Ints[i] = 0
	case FloatLane:
		v.Floats[i] = 0
	case WideLane:
		v.Wides[i] = Wide{}
	case BytesLane:
		v.Extents[i] = Extent{}
	}
}

// SetBytes copies b to row i of a flat vector that has borrowed no Data since Reset.
func (v *Vector) SetBytes(i int, b []byte) {
	start := len(v.Data)
	v.owned = append(Grown(v.Data, len(b)), b...)
	v.Data = v.owned
	v.Extents[i] = Extent{uint32(start), uint32(len(v.Data))}
}

// Set copies a value to row i, which is not yet null, on the terms of SetBytes.
func (v *Vector) Set(i int, value Value) {
	switch lane := v.Type.Lane(); {
	case value.Null:
		v.SetNull(i)
	case lane == IntLane:
		v.Ints[i] = value.Int
	case lane == FloatLane:
		v.Floats[i] = value.Float
	case lane == WideLane:
		v.Wides[i] = value.Wide
	default:
		v.SetBytes(i, []byte(value.Bytes))
	}
}

// Append copies a value to a new last row, on the terms of SetBytes.
func (v *Vector) Append(value Value) {
	v.Extend(1)
	v.Set(v.Len-1, value)
}

// AppendBytes copies b to a new last row, on the terms of SetBytes.
func (v *Vector) AppendBytes(b []byte) {
	v.Extend(1)
	v.SetBytes(v.Len-1, b)
}

// Extend adds n rows to a flat vector, with arbitrary values for the caller to set.
func (v *Vector) Extend(n int) {
	v.Len += n
	switch v.Type.Lane() {
	case IntLane:
		v.Ints = Grown(v.Ints, n)[:v.Len]
	case FloatLane:
		v.Floats = Grown(v.Floats, n)[:v.Len]
	case WideLane:
		v.Wides = Grown(v.Wides, n)[:v.Len]
	case BytesLane:
		v.Extents = Grown(v.Extents, n)[:v.Len]
	}
	if len(v.Nulls) > 0 {
		v.padNulls(v.Len)
	}
}

func (v *Vector) padNulls(n int) {
	if had := len(v.Nulls); had < n {
		v.Nulls = Grown(v.Nulls, n-had)[:n]
		clear(v.Nulls[had:])
	}
}

// Grown returns s with room for n more. It doubles where append would add a
// quarter, which copies less and leaves less garbage in a heap that never shrinks.
func Grown[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return slices.Grow(s[:len(s):len(s)], max(n, len(s)))
}

// Size is the bytes of memory that v's rows take.
func (v *Vector) Size() int64 {
	return int64(len(v.Nulls)+len(v.Data)) + 4*int64(len(v.Codes)) + 8*int64(len(v.Ints)+len(v.Floats)+len(v.Extents)+2*len(v.Wides))
}

// TextBytes is what copying v's rows would add to another vector's Data.
func (v *Vector) TextBytes() (size int64) {
	for _, e := range v.Extents {
		size += int64(e.End - e.Start)
	}
	for i := 0; v.Dict != nil && len(v.Dict.Extents) > 0 && i < v.Len; i++ {
		size += int64(len(v.Dict.Bytes(int(v.Codes[i]))))
	}
	return size
}
