package frame

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

var intType = types.Of(types.Int64)

// Writer joins frames, each after its number of rows. A Reader must ask for the same types in the same order.
type Writer struct {
	Bytes   []byte
	encoder Encoder
}

// Vector adds a vector.
func (w *Writer) Vector(v *vector.Vector) {
	w.Bytes = w.encoder.Append(binary.AppendUvarint(w.Bytes, uint64(v.Len)), v)
}

// Ints adds some integers.
func (w *Writer) Ints(values ...int64) {
	w.Vector(&vector.Vector{Type: intType, Len: len(values), Ints: values})
}

// AnyRows lets a Reader take a vector of any length.
const AnyRows = -1

// Reader reads what a Writer joined. After an error it still returns vectors of the length
// asked for, so a caller needs to check only the error that Close returns.
type Reader struct {
	rest    []byte
	maxRows int
	err     error
}

// NewReader returns a Reader that refuses a vector of more than maxRows.
func NewReader(src []byte, maxRows int) *Reader { return &Reader{rest: src, maxRows: maxRows} }

// Vector returns the next vector, which is flat.
func (r *Reader) Vector(t types.Type, rows int) *vector.Vector {
	v := new(vector.Vector)
	n, size := binary.Uvarint(r.rest)
	r.Require(size > 0 && n <= uint64(r.maxRows) && (rows == AnyRows || n == uint64(rows)))
	if r.err == nil {
		r.rest, r.err = new(Decoder).Read(v, t, int(n), r.rest[size:])
	}
	if r.err != nil {
		v = new(vector.Vector)
		v.Reset(t, max(0, rows))
	}
	return v.Flat(new(vector.Vector))
}

// Ints returns the next integers.
func (r *Reader) Ints(n int) []int64 { return r.Vector(intType, n).Ints }

// Require marks the input as damaged unless valid is true, and returns valid.
func (r *Reader) Require(valid bool) bool {
	if !valid && r.err == nil {
		r.err = phrase.Errorf("a frame of values is damaged")
	}
	return valid
}

// Close returns the first error. Bytes that were never read count as damage.
func (r *Reader) Close() error {
	r.Require(len(r.rest) == 0)
	return r.err
}
