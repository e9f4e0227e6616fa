package segments

import (
	"encoding/binary"
	"math"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/encoding/frame"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Store is a table that grows. Its streams are only ever added to.
type Store struct {
	Schema  types.Schema
	Columns []Column
	// Rows counts the records, and BlockRows those from one slot to the next.
	Rows, BlockRows int64
	// Cautions say what a reopened store left out of its file.
	Cautions []source.Fact

	// A reopened store knows its file's parts and size.
	parts    []part
	fileSize int64

	slots   int64
	codec   codec.Spec
	encoder frame.Encoder
	values  vector.Vector
	plain   []byte
	packed  []byte
}

// Column is one column's stream, and the slots of its index that are in use.
type Column struct {
	Stream []byte
	Starts []uint32

	written int64 // The bytes before Stream, which a reopened store leaves in its file.
}

// NewStore returns an empty store whose indexes have this many slots.
func NewStore(schema types.Schema, slots int, c codec.Spec) *Store {
	return &Store{Schema: schema, Columns: make([]Column, len(schema)), BlockRows: 1, slots: int64(slots), codec: c}
}

// Blocks is the number of slots in use.
func (s *Store) Blocks() int { return blocks(s.Rows, s.BlockRows) }

func blocks(rows, blockRows int64) int { return int((rows + blockRows - 1) / blockRows) }

// Append adds records. It halves the indexes first, as often as the records will
// need, so that it fills no slot only to drop it.
func (s *Store) Append(records ...table.View) error {
	total := s.Rows
	for _, rows := range records {
		total += int64(rows.Len())
	}
	for total > s.slots*s.BlockRows {
		s.halve()
	}
	for _, rows := range records {
		for rows.Len() > 0 {
			n := min(rows.Len(), int(s.BlockRows-s.Rows%s.BlockRows), vector.BatchRows)
			if err := s.appendFrames(rows.Slice(0, n)); err != nil {
				return err
			}
			rows = rows.Slice(n, rows.Len())
		}
	}
	return nil
}

func (s *Store) halve() {
	for i := range s.Columns {
		c := &s.Columns[i]
		kept := (len(c.Starts) + 1) / 2
		for k := range kept {
			c.Starts[k] = c.Starts[2*k]
		}
		c.Starts = c.Starts[:kept]
	}
	s.BlockRows *= 2
}

// appendFrames adds one frame to each column.
func (s *Store) appendFrames(rows table.View) error {
	const minCompressedBytes = 64
	for i := range s.Columns {
		c := &s.Columns[i]
		if s.Rows%s.BlockRows == 0 {
			c.Starts = append(c.Starts, uint32(c.written+int64(len(c.Stream))))
		}
		rows.Read(i, &s.values)
		s.plain = s.encoder.Append(s.plain[:0], &s.values)
		stored, size := s.plain, 0
		if s.codec.Kind != codec.None && len(s.plain) >= minCompressedBytes {
			s.packed = s.codec.Compress(s.packed[:0], s.plain)
			if len(s.packed) < len(s.plain) {
				stored, size = s.packed, len(s.plain)
			}
		}
		header := appendNumbers(make([]byte, 0, 3*binary.MaxVarintLen32), int64(rows.Len()), int64(len(stored)), int64(size))
		c.Stream = append(append(kernels.Grown(c.Stream, len(header)+len(stored)), header...), stored...)
		if c.written+int64(len(c.Stream)) > math.MaxUint32 || len(s.plain) > maxFrameBytes {
			return phrase.Errorf("column %q is too large for one file of segments; set filerows", s.Schema[i].Name)
		}
	}
	s.Rows += int64(rows.Len())
	return nil
}
