// Package frame turns one vector into bytes and back, with nothing kept between
// frames. The reader must know the type and the number of rows.
//
//	frame    values                       for numbers, dates and times
//	         entries │ values │ [codes]   for text; no codes where every row has its own entry
//	values   has nulls │ [a bit per row] │ then, by lane: integers; plain floats;
//	         integers of high and of low halves; or integers of lengths, and the bytes
//	integers the least │ bit width │ each one's excess over the least, bit-packed
package frame

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Encoder holds the buffers that writing frames needs. Its zero value is ready.
type Encoder struct {
	interner *intern.Interner
	flat     vector.Vector
	codes    []uint32
	ints     []int64
	words    []uint32
}

// Append appends the frame of a vector.
func (e *Encoder) Append(dst []byte, v *vector.Vector) []byte {
	if v.Type.Lane() != types.BytesLane {
		return e.appendValues(dst, v.Flat(&e.flat))
	}
	if e.interner == nil {
		e.interner = intern.New(v.Type)
	}
	e.interner.Reset(v.Type)
	// A large dictionary would be cleared for each small frame, so its rows are hashed instead.
	if v.Dict != nil && v.Dict.Len > v.Len {
		v = v.Flat(&e.flat)
	}
	e.codes = e.interner.Intern(v, e.codes)
	entries := e.interner.Len()
	dst = e.appendValues(binary.AppendUvarint(dst, uint64(entries)), &e.interner.Values)
	if entries == v.Len {
		return dst
	}
	return appendPacked(dst, e.codes, encoding.Width(uint32(entries-1)))
}

func (e *Encoder) appendValues(dst []byte, v *vector.Vector) []byte {
	if slices.Contains(v.Nulls, true) {
		e.words = kernels.Sized(e.words, v.Len)
		for i, null := range v.Nulls {
			e.words[i] = kernels.Bit[uint32](null)
		}
		dst = appendPacked(append(dst, 1), e.words, 1)
	} else {
		dst = append(dst, 0)
	}
	e.ints = kernels.Sized(e.ints, v.Len)
	switch v.Type.Lane() {
	case types.IntLane:
		return e.appendInts(dst, v.Ints)
	case types.FloatLane:
		if v.Type.Kind == types.Float32 {
			return encoding.AppendPlain[float32](dst, v.Floats)
		}
		return encoding.AppendPlain[float64](dst, v.Floats)
	case types.WideLane:
		for i, w := range v.Wides {
			e.ints[i] = w.HighBits()
		}
		dst = e.appendInts(dst, e.ints)
		for i, w := range v.Wides {
			e.ints[i] = int64(w.LowBits())
		}
		return e.appendInts(dst, e.ints)
	}
	for i := range e.ints {
		e.ints[i] = int64(len(v.Bytes(i)))
	}
	dst = e.appendInts(dst, e.ints)
	for i := range v.Len {
		dst = append(dst, v.Bytes(i)...)
	}
	return dst
}

// appendInts packs the low 32 bits of every excess, and then any higher ones.
func (e *Encoder) appendInts(dst []byte, values []int64) []byte {
	if len(values) == 0 {
		return dst
	}
	least := slices.Min(values)
	width := bits.Len64(uint64(slices.Max(values) - least))
	dst = append(binary.AppendVarint(dst, least), byte(width))
	e.words = kernels.Sized(e.words, len(values))
	for shift := 0; shift < width; shift += 32 {
		for i, v := range values {
			e.words[i] = uint32(uint64(v-least) >> shift)
		}
		dst = appendPacked(dst, e.words, min(32, width-shift))
	}
	return dst
}

// appendPacked leaves off the padding to eight values, which would be a large part of a small frame.
func appendPacked(dst []byte, words []uint32, width int) []byte {
	return encoding.AppendPacked(dst, words, width)[:len(dst)+packedSize(len(words), width)]
}

func packedSize(n, width int) int { return (n*width + 7) / 8 }
