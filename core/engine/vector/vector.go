// Package vector holds a batch of one column's values, in the form that readers fill and queries work on.
package vector

import (
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
)

// BatchRows is the most rows that a reader puts in one batch.
const BatchRows = 4096

// BatchBytes is about the most memory that a batch should take when it is copied. Batches of long values have fewer rows.
const BatchBytes = 4 << 20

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
	Type types.Type
	Len  int

	Nulls   []bool
	Ints    []int64
	Floats  []float64
	Wides   []types.Wide
	Extents []Extent
	Data    []byte

	Dict  *Vector
	Codes []uint32
	Run   bool // Every code is known to be the same.

	// Present lists the rows that are not null, where a reader knows them to be few. It is borrowed, and nil otherwise.
	Present []uint32

	owned []byte // The buffer that AppendBytes fills, kept while Data is borrowed.
}

// Reset makes v flat, with n rows, no nulls and arbitrary values for the caller to set.
func (v *Vector) Reset(t types.Type, n int) {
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
	case types.IntLane:
		v.Ints = kernels.Sized(v.Ints, n)
	case types.FloatLane:
		v.Floats = kernels.Sized(v.Floats, n)
	case types.WideLane:
		v.Wides = kernels.Sized(v.Wides, n)
	case types.BytesLane:
		v.Extents = kernels.Sized(v.Extents, n)
	}
}

// ResetCoded makes v coded, with n arbitrary codes for the caller to set.
func (v *Vector) ResetCoded(dict *Vector, n int) {
	v.Reset(dict.Type, 0)
	v.Len = n
	v.Dict = dict
	v.Codes = kernels.Sized(v.Codes, n)
}

// Repeat makes v a run of n rows of the first value of dict.
func (v *Vector) Repeat(dict *Vector, n int) {
	v.ResetCoded(dict, n)
	clear(v.Codes)
	v.Run = true
}

// Of returns a flat vector of these values.
func Of(t types.Type, values ...types.Value) *Vector {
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
func (v *Vector) Value(i int) types.Value {
	if v.Dict != nil {
		v, i = v.Dict, int(v.Codes[i])
	}
	if v.IsNull(i) {
		return types.Value{Null: true}
	}
	switch v.Type.Lane() {
	case types.IntLane:
		return types.Value{Int: v.Ints[i]}
	case types.FloatLane:
		return types.Value{Float: v.Floats[i]}
	case types.WideLane:
		return types.Value{Wide: v.Wides[i]}
	}
	return types.Value{Bytes: string(v.Bytes(i))}
}

// SetNull makes row i of a flat vector null.
func (v *Vector) SetNull(i int) {
	v.PadNulls(v.Len)
	v.Nulls[i] = true
	switch v.Type.Lane() {
	case types.IntLane:
		v.Ints[i] = 0
	case types.FloatLane:
		v.Floats[i] = 0
	case types.WideLane:
		v.Wides[i] = types.Wide{}
	case types.BytesLane:
		v.Extents[i] = Extent{}
	}
}

// SetBytes copies b to row i of a flat vector that has borrowed no Data since Reset.
func (v *Vector) SetBytes(i int, b []byte) {
	start := len(v.Data)
	v.owned = append(kernels.Grown(v.Data, len(b)), b...)
	v.Data = v.owned
	v.Extents[i] = Extent{uint32(start), uint32(len(v.Data))}
}

// Set copies a value to row i, which is not yet null. As for SetBytes, v must not have borrowed Data.
func (v *Vector) Set(i int, value types.Value) {
	lane := v.Type.Lane()
	switch {
	case value.Null:
		v.SetNull(i)
	case lane == types.IntLane:
		v.Ints[i] = value.Int
	case lane == types.FloatLane:
		v.Floats[i] = value.Float
	case lane == types.WideLane:
		v.Wides[i] = value.Wide
	default:
		v.SetBytes(i, []byte(value.Bytes))
	}
}

// Append copies a value to a new last row. As for SetBytes, v must not have borrowed Data.
func (v *Vector) Append(value types.Value) {
	v.Extend(1)
	v.Set(v.Len-1, value)
}

// AppendBytes copies b to a new last row. As for SetBytes, v must not have borrowed Data.
func (v *Vector) AppendBytes(b []byte) {
	v.Extend(1)
	v.SetBytes(v.Len-1, b)
}

// Extend adds n rows to a flat vector, with arbitrary values for the caller to set.
func (v *Vector) Extend(n int) {
	v.Len += n
	switch v.Type.Lane() {
	case types.IntLane:
		v.Ints = kernels.Grown(v.Ints, n)[:v.Len]
	case types.FloatLane:
		v.Floats = kernels.Grown(v.Floats, n)[:v.Len]
	case types.WideLane:
		v.Wides = kernels.Grown(v.Wides, n)[:v.Len]
	case types.BytesLane:
		v.Extents = kernels.Grown(v.Extents, n)[:v.Len]
	}
	if len(v.Nulls) > 0 {
		v.PadNulls(v.Len)
	}
}

// PadNulls extends Nulls to n rows. The rows that it adds are not null.
func (v *Vector) PadNulls(n int) {
	had := len(v.Nulls)
	if had < n {
		v.Nulls = kernels.Grown(v.Nulls, n-had)[:n]
		clear(v.Nulls[had:])
	}
}

// Size is the bytes of memory that v's rows take.
func (v *Vector) Size() int64 {
	words := len(v.Ints) + len(v.Floats) + len(v.Extents) + 2*len(v.Wides)
	return int64(len(v.Nulls)+len(v.Data)) + 4*int64(len(v.Codes)) + 8*int64(words)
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

// NewBatch returns an empty vector for each of n columns.
func NewBatch(n int) []*Vector {
	batch := make([]*Vector, n)
	for i := range batch {
		batch[i] = new(Vector)
	}
	return batch
}
