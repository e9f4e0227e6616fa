// Package row encodes whole rows, as the heap file and the leaves of the
// clustered tree hold them.
//
//	┌─────────────┬────────────────────┬────────────────────────────────┐
//	│ null bitmap │ fixed-width values │ length, bytes │ length, bytes …│
//	└─────────────┴────────────────────┴────────────────────────────────┘
//
// Bit c of the bitmap, counted from the low bit of the first byte, is set where
// column c is null. Fixed-width values follow in the schema's order, little-endian
// and at their natural widths, so each lies at the same offset in every row. Text
// and binary values come last, each after its length as a varint. A null is
// stored as zero, or as empty.
package row

import (
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Rows is a batch of encoded rows. They may lie anywhere in Data, in any order.
type Rows struct {
	Data    []byte
	Extents []vector.Extent
}

// Len is the number of rows.
func (r Rows) Len() int { return len(r.Extents) }

// At returns the bytes of row i.
func (r Rows) At(i int) []byte { return r.Data[r.Extents[i].Start:r.Extents[i].End] }

// Append copies an encoded row to the end.
func (r *Rows) Append(encoded []byte) {
	start := len(r.Data)
	r.Data = append(kernels.Grown(r.Data, len(encoded)), encoded...)
	r.Extents = append(r.Extents, vector.Extent{Start: uint32(start), End: uint32(len(r.Data))})
}

// Reset empties r, and keeps its memory.
func (r *Rows) Reset() { r.Data, r.Extents = r.Data[:0], r.Extents[:0] }

// shape says where each column lies in a row.
type shape struct {
	schema types.Schema
	// places holds a fixed-width column's offset, or a variable-width column's position in varying.
	places  []uint32
	varying []int // The columns of variable width: text and binary.
	bitmap  uint32
	fixed   uint32 // The bitmap and the fixed-width values.
}

func shapeOf(schema types.Schema) shape {
	// A row of no columns still takes a byte, so that it has a place in a page.
	s := shape{schema: schema, places: make([]uint32, len(schema)), bitmap: uint32(max(1, (len(schema)+7)/8))}
	s.fixed = s.bitmap
	for c, f := range schema {
		if f.Type.Lane() == types.BytesLane {
			s.places[c] = uint32(len(s.varying))
			s.varying = append(s.varying, c)
		} else {
			s.places[c] = s.fixed
			s.fixed += uint32(f.Type.Width())
		}
	}
	return s
}

func damaged() error {
	return phrase.Errorf("a row is damaged: its values don't fit in its length")
}
