package frame

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

var intType = table.Of(table.Int64)

// Writer joins frames, each after its number of rows. A Reader must ask for the same types in the same order.
type Writer struct {
	Bytes   []byte
	encoder Encoder
}

// Vector adds a vector.
func (w *Writer) Vector(v *table.Vector) {
	w.Bytes = w.encoder.Append(binary.AppendUvarint(w.Bytes, uint64(v.Len)), v)
}

// Ints adds some integers.
func (w *Writer) Ints(values ...int64) {
	w.Vector(&table.Vector{Type: intType, Len: len(values), Ints: values})
}

// AnyRows lets a Reader take a vector of any length.
const AnyRows = -1

// Reader reads what a Writer joined. After a fault it keeps the error, and gives
// vectors of the rows asked for, so that a caller need check only at the end.
type Reader struct {
	rest     []byte
	mostRows int
	err      error
}

// NewReader returns a Reader that refuses a vector of more than mostRows.
func NewReader(src []byte, mostRows int) *Reader { return &Reader{rest: src, mostRows: mostRows} }

// Vector returns the next vector, which is flat.
func (r *Reader) Vector(t table.Type, rows int) *table.Vector {
	v := new(table.Vector)
	n, size := binary.Uvarint(r.rest)
	r.Require(size > 0 && n <= uint64(r.mostRows) && (rows == AnyRows || n == uint64(rows)))
	if r.err == nil {
		r.rest, r.err = new(Decoder).Read(v, t, int(n), r.rest[size:])
	}
	if r.err != nil {
		v = new(table.Vector)
		v.Reset(t, max(0, rows))
	}
	return v.Flat(new(table.Vector))
}

// Ints returns the next integers.
func (r *Reader) Ints(n int) []int64 { return r.Vector(intType, n).Ints }

// Require records a fault unless something that was read is as it must be, and returns that.
func (r *Reader) Require(sound bool) bool {
	if !sound && r.err == nil {
		r.err = phrase.Errorf("a frame of values is damaged")
	}
	return sound
}

// Close returns the first fault. Bytes that were never read are one.
func (r *Reader) Close() error {
	r.Require(len(r.rest) == 0)
	return r.err
}
