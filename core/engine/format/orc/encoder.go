package orc

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// chunk is one column of a stripe that is being written.
type chunk struct {
	*column
	encoding
	outputs []output
	strides []statsCollector
	filters message
}

func (c *chunk) size() (size int) {
	for _, o := range c.outputs {
		size += len(o.stored)
	}
	return size
}

// encoder turns columns into streams. Throughout, cuts holds the row at which each stride starts, and then the end.
type encoder struct {
	*compression
	runs     runWriter
	content  []byte
	interner *intern.Interner

	wroteNegativeFraction bool

	// These serve one column at a time. A nested column has finished with them before its children start.
	flat, present   vector.Vector
	numbers, second []int64
	rows, ids       []uint32
	ranks           []uint64
}

// columnOptions is what a layout sets for a column and all below it.
type columnOptions struct {
	encoding string
	bloom    bool
}

// appendChunks appends the chunk of a column, and those of all below it.
func (e *encoder) appendChunks(chunks []*chunk, c *column, v *vector.Vector, cuts []int, chosen columnOptions) ([]*chunk, error) {
	out := &chunk{column: c}
	rowCuts := cuts
	if v.MayHaveNulls() {
		v, cuts = e.dropNulls(out, v, cuts)
	}
	flat := v.Flat(&e.flat)
	for i := range len(cuts) - 1 {
		t := collectStats(flat, cuts[i], cuts[i+1])
		t.hasNull = t.values < int64(rowCuts[i+1]-rowCuts[i])
		out.strides = append(out.strides, t)
		if chosen.bloom && c.Type.Shape == nil {
			out.filters = out.filters.bytes(bloomIndexFilters, encodeFilter(c, flat, cuts[i], cuts[i+1]))
		}
	}
	parts := c.valueParts(encoding{})
	out.version2 = slices.ContainsFunc(parts, func(p part) bool { return p.coding >= unsignedRuns })
	chunks = append(chunks, out)
	switch {
	case c.Type.Shape != nil:
		return e.appendNested(chunks, flat, cuts, columnOptions{encoding: chosen.encoding})
	case c.kind == kindString:
		e.addText(out, v, flat, cuts, chosen.encoding)
	default:
		out.outputs = append(out.outputs, e.values(c, flat, cuts)...)
	}
	return chunks, nil
}

// dropNulls returns the values that are not null, and adds the PRESENT stream if any is.
func (e *encoder) dropNulls(out *chunk, v *vector.Vector, cuts []int) (*vector.Vector, []int) {
	e.numbers, e.rows = kernels.Sized(e.numbers, v.Len), kernels.Sized(e.rows, v.Len)
	present := e.numbers
	rows := e.rows[:0]
	kept := []int{0}
	clear(present)
	for k := range len(cuts) - 1 {
		for i := cuts[k]; i < cuts[k+1]; i++ {
			if !v.IsNull(i) {
				present[i], rows = 1, append(rows, uint32(i))
			}
		}
		kept = append(kept, len(rows))
	}
	if len(rows) < v.Len {
		out.outputs = append(out.outputs, e.ints(presentPart, present, cuts))
	}
	e.present.Take(v, rows)
	return &e.present, kept
}

func (e *encoder) appendNested(chunks []*chunk, values *vector.Vector, cuts []int, chosen columnOptions) ([]*chunk, error) {
	out := chunks[len(chunks)-1]
	below, lengths, err := shred(out.column, values)
	if err == nil && out.kind != kindStruct {
		out.outputs = append(out.outputs, e.ints(out.valueParts(encoding{})[0], lengths, cuts))
		items := make([]int, len(cuts))
		for k := range len(cuts) - 1 {
			items[k+1] = items[k]
			for _, n := range lengths[cuts[k]:cuts[k+1]] {
				items[k+1] += int(n)
			}
		}
		cuts = items
	}
	for i := 0; i < len(below) && err == nil; i++ {
		chunks, err = e.appendChunks(chunks, out.children[i], below[i], cuts, chosen)
	}
	return chunks, err
}

// values returns the streams of a flat vector that has no nulls, without a dictionary.
func (e *encoder) values(c *column, v *vector.Vector, cuts []int) []output {
	parts := c.valueParts(encoding{})
	if c.Type.IsFloat() {
		return []output{e.plain(parts[0], cuts, func(dst []byte, i int) []byte {
			if c.kind == kindFloat {
				return binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(v.Floats[i])))
			}
			return binary.LittleEndian.AppendUint64(dst, math.Float64bits(v.Floats[i]))
		})}
	}
	if len(parts) == 1 {
		return []output{e.ints(parts[0], v.Ints, cuts)}
	}
	var data output
	e.numbers, e.second = kernels.Sized(e.numbers, v.Len), kernels.Sized(e.second, v.Len)
	second := e.second
	switch {
	case c.isTimestamp():
		e.splitTimestamps(c, v.Ints, e.numbers, second)
		data = e.ints(parts[0], e.numbers, cuts)
	case c.kind == kindDecimal:
		fillSequence(second, int64(c.Type.Scale), 0)
		data = e.plain(parts[0], cuts, func(dst []byte, i int) []byte {
			if len(v.Ints) > 0 {
				return binary.AppendVarint(dst, v.Ints[i])
			}
			return appendDecimal(dst, v.Wides[i])
		})
	default:
		data = e.plain(parts[0], cuts, func(dst []byte, i int) []byte {
			second[i] = int64(len(v.Bytes(i)))
			return append(dst, v.Bytes(i)...)
		})
	}
	return []output{data, e.ints(parts[1], second, cuts)}
}
