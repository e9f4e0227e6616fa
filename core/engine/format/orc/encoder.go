package orc

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/table"
)

// output is one stream of a stripe that is being written.
//
// Each stride starts a new run and a new block. The format doesn't ask for that,
// but it lets a reader fetch exactly the strides that it wants.
type output struct {
	part
	stored    []byte
	positions []position // Nil for a dictionary's streams, which are read whole.
	end       position   // The end of the content so far, as a place inside the last block.
}

// chunk is one column of a stripe that is being written.
type chunk struct {
	*column
	encoding
	outputs []output
	strides []tally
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
	runs    runWriter
	content []byte
	interns *table.Interner

	wroteNegativeFraction bool

	// These serve one column at a time. A nested one is done with them before it turns to those below it.
	flat, present   table.Vector
	numbers, second []int64
	rows, ids       []uint32
	ranks           []uint64
}

// choice is what a layout sets for a column and all below it.
type choice struct {
	encoding string
	bloom    bool
}

// appendChunks appends the chunk of a column, and those of all below it.
func (e *encoder) appendChunks(chunks []*chunk, c *column, v *table.Vector, cuts []int, chosen choice) ([]*chunk, error) {
	out := &chunk{column: c}
	rowCuts := cuts
	if v.MayHaveNulls() {
		v, cuts = e.dropNulls(out, v, cuts)
	}
	flat := v.Flat(&e.flat)
	for i := range len(cuts) - 1 {
		t := tallyOf(flat, cuts[i], cuts[i+1])
		t.hasNull = t.values < int64(rowCuts[i+1]-rowCuts[i])
		out.strides = append(out.strides, t)
		if chosen.bloom && c.Type.Shape == nil {
			out.filters = out.filters.bytes(1, encodeFilter(c, flat, cuts[i], cuts[i+1]))
		}
	}
	parts := c.valueParts(encoding{})
	out.version2 = slices.ContainsFunc(parts, func(p part) bool { return p.coding >= unsignedRuns })
	chunks = append(chunks, out)
	switch {
	case c.Type.Shape != nil:
		return e.appendNested(chunks, flat, cuts, choice{encoding: chosen.encoding})
	case c.kind == kindString:
		e.addText(out, v, flat, cuts, chosen.encoding)
	default:
		out.outputs = append(out.outputs, e.values(c, flat, cuts)...)
	}
	return chunks, nil
}

// dropNulls returns the values that are not null, and adds the PRESENT stream if any is.
func (e *encoder) dropNulls(out *chunk, v *table.Vector, cuts []int) (*table.Vector, []int) {
	e.numbers, e.rows = table.Sized(e.numbers, v.Len), table.Sized(e.rows, v.Len)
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

func (e *encoder) appendNested(chunks []*chunk, values *table.Vector, cuts []int, chosen choice) ([]*chunk, error) {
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
func (e *encoder) values(c *column, v *table.Vector, cuts []int) []output {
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
	e.numbers, e.second = table.Sized(e.numbers, v.Len), table.Sized(e.second, v.Len)
	second := e.second
	switch {
	case c.isTimestamp():
		e.splitTimestamps(c, v.Ints, e.numbers, second)
		data = e.ints(parts[0], e.numbers, cuts)
	case c.kind == kindDecimal:
		progression(second, int64(c.Type.Scale), 0)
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

// addText uses a dictionary unless over 80% of the values are distinct, as ORC's own writers do. "auto" tries both ways.
func (e *encoder) addText(out *chunk, v, flat *table.Vector, cuts []int, name string) {
	var coded chunk
	if name != "plain" {
		e.interns.Reset(v.Type)
		e.ids = e.interns.Intern(v, e.ids)
		if v.Len > 0 && (name == "auto" || 5*e.interns.Len() <= 4*v.Len) {
			coded.outputs = e.dictionary(out.column, e.ids, cuts)
		}
	}
	// Long values that repeat are not written out just to find that a dictionary is smaller.
	if coded.outputs == nil || name == "auto" && !repeatsLongText(v, &e.interns.Values) {
		if plain := (chunk{outputs: e.values(out.column, flat, cuts)}); coded.outputs == nil || plain.size() <= coded.size() {
			out.outputs = append(out.outputs, plain.outputs...)
			return
		}
	}
	out.outputs = append(out.outputs, coded.outputs...)
	out.dictionary = true
	out.entries = int64(e.interns.Len())
}

// dictionary returns the streams of the values just interned. ORC keeps a dictionary sorted.
func (e *encoder) dictionary(c *column, ids []uint32, cuts []int) []output {
	values := &e.interns.Values
	// The values are distinct, so their ranks are their places.
	e.ranks, e.rows = table.Ranks(e.ranks, values), table.Sized(e.rows, values.Len)
	order := e.rows
	for id, rank := range e.ranks {
		order[rank] = uint32(id)
	}
	var sorted table.Vector
	sorted.Take(values, order)
	entries := e.values(c, &sorted, []int{0, sorted.Len})
	entries[0].kind, entries[0].positions, entries[1].positions = dictionaryStream, nil, nil
	e.numbers = table.Sized(e.numbers, len(ids))
	codes := e.numbers
	for i, id := range ids {
		codes[i] = int64(e.ranks[id])
	}
	return append(entries, e.ints(part{dataStream, unsignedRuns}, codes, cuts))
}

func (e *encoder) plain(p part, cuts []int, appendRow func(dst []byte, i int) []byte) output {
	o := output{part: p}
	for k := range len(cuts) - 1 {
		e.content = e.content[:0]
		for i := cuts[k]; i < cuts[k+1]; i++ {
			e.content = appendRow(e.content, i)
		}
		e.endStride(&o, 0)
	}
	e.keepPositionsInside(&o)
	return o
}

func (e *encoder) ints(p part, values []int64, cuts []int) output {
	o := output{part: p}
	packed, perByte := packBytes(p.coding, values)
	for k := range len(cuts) - 1 {
		if p.coding >= unsignedRuns {
			e.runs.signed = p.coding == signedRuns
			e.content = e.runs.append(e.content[:0], values[cuts[k]:cuts[k+1]])
			e.endStride(&o, 0)
			continue
		}
		// Flags run on across strides, so a byte that two share goes with the later one.
		end := cuts[k+1] / perByte
		if k == len(cuts)-2 {
			end = len(packed)
		}
		e.content = appendByteRuns(e.content[:0], packed[cuts[k]/perByte:end])
		e.endStride(&o, cuts[k]%perByte)
	}
	e.keepPositionsInside(&o)
	return o
}

// packBytes returns the bytes of a stream that is kept in byte runs, and the values that each holds.
func packBytes(c coding, values []int64) (packed []byte, perByte int) {
	switch c {
	case byteRuns:
		packed = make([]byte, len(values))
		for i, v := range values {
			packed[i] = byte(v)
		}
	case bitRuns:
		packed = make([]byte, packedSize(len(values), 1))
		for i, v := range values {
			packed[i/8] |= byte(v) << (7 - i%8)
		}
		return packed, 8
	}
	return packed, 1
}

func (e *encoder) endStride(o *output, inByte int) {
	o.positions = append(o.positions, position{offset: int64(len(o.stored)), inByte: int64(inByte)})
	if len(e.content) == 0 {
		return
	}
	lastBlock := (len(e.content) - 1) / e.blockSize * e.blockSize
	o.stored = e.appendBlocks(o.stored, e.content[:lastBlock])
	o.end = position{offset: int64(len(o.stored)), inBlock: int64(len(e.content) - lastBlock)}
	o.stored = e.appendBlocks(o.stored, e.content[lastBlock:])
}

// keepPositionsInside deals with last strides that have no content, such as those of nulls. They start at the stream's
// end, where Java fails to seek if it reads only them. So they point at the end of the last block, or at a spare byte.
func (e *encoder) keepPositionsInside(o *output) {
	end := int64(len(o.stored))
	first := slices.IndexFunc(o.positions, func(p position) bool { return p.offset == end })
	switch {
	case first < 0 || end == 0:
	case e.on():
		for i := first; i < len(o.positions); i++ {
			o.positions[i] = o.end
		}
	default:
		o.stored = append(o.stored, 0)
	}
}
