package orc

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// decoder turns one column's streams into vectors.
type decoder struct {
	*column
	children []*decoder
	stripe   *stripe
	clock    clock

	parts    []part
	pieces   []piece // For each range of rows, one for each part.
	nullable bool
	streams  [3]stream // PRESENT, then the parts that hold values.

	dictionaryData, dictionaryLengths []byte
	dictionary                        *vector.Vector // Nil until a row needs it.

	rowRange int   // The cursor's range of rows that the streams are in.
	row      int64 // The next row that the streams yield.
	whole    vector.Vector
	nulls    []bool
	ints     []int64
	text     []byte

	heldText, heldItems, heldDictionary int // The largest that each has been, in bytes.
}

// piece is a stream from where a range of rows starts.
type piece struct {
	stored []byte
	start  position
}

func newDecoder(c *column) *decoder {
	d := &decoder{column: c}
	for _, child := range c.children {
		d.children = append(d.children, newDecoder(child))
	}
	return d
}

// appendAll appends the decoder and all below it.
func (d *decoder) appendAll(all []*decoder) []*decoder {
	all = append(all, d)
	for _, child := range d.children {
		all = child.appendAll(all)
	}
	return all
}

// enter starts on a stripe. The caller then fills in the pieces.
func (d *decoder) enter(s *stripe, parts []part, rowRanges int) (err error) {
	d.stripe = s
	d.parts = parts
	d.rowRange = -1
	d.dictionary = nil
	d.nullable = s.has(d.column, presentStream)
	d.pieces = kernels.Sized(d.pieces, rowRanges*len(parts))
	switch {
	case d.kind == kindInstant:
		d.clock, err = s.clockOf("UTC")
	case d.kind == kindTimestamp && (s.zone == "" || s.zone != d.clock.zone):
		d.clock, err = s.clockOf(s.zone)
	}
	return err
}

// streamOf returns the stream that decodes the i-th part.
func (d *decoder) streamOf(i int) *stream {
	if d.nullable {
		return &d.streams[i]
	}
	return &d.streams[i+1]
}

func (d *decoder) seek(rowRange int) {
	d.rowRange = rowRange
	for i := range d.streams {
		d.streams[i].err = nil
	}
	for i, part := range d.parts {
		s, from := d.streamOf(i), d.pieces[rowRange*len(d.parts)+i]
		s.coding, s.version2 = part.coding, d.stripe.encodings[d.id].version2
		s.seek(&d.stripe.compression, from.stored, from.start)
	}
	for _, child := range d.children {
		child.seek(rowRange)
	}
}

// read makes dst the next n rows. Streams hold only the values that are not null.
func (d *decoder) read(n int, dst *vector.Vector) (err error) {
	present := n
	if d.nullable {
		d.nulls = kernels.Sized(d.nulls, n)
		d.streams[0].bools(d.nulls, false)
		for _, null := range d.nulls {
			present -= kernels.Bit[int](null)
		}
	}
	if d.narrowed {
		return cmp.Or(d.streams[0].err, d.readField(n, present, dst))
	}
	switch {
	case d.stripe.usesDictionary(d.column):
		err = d.readCodes(n, present, dst)
	case d.Type.Shape != nil:
		dst.Reset(d.Type, n)
		err = d.readNested(present, dst)
	default:
		dst.Reset(d.Type, n)
		err = d.readFlat(present, dst)
	}
	err = cmp.Or(d.streams[0].err, d.streams[1].err, d.streams[2].err, err)
	if err == nil && present < n {
		d.placeNulls(present, dst)
	}
	return err
}

// placeNulls moves the values from the front of dst to their rows.
func (d *decoder) placeNulls(present int, dst *vector.Vector) {
	if dst.Dict != nil {
		spread(dst.Codes, d.nulls, present, uint32(dst.Dict.Len-1))
		return
	}
	spread(dst.Ints, d.nulls, present, 0)
	spread(dst.Floats, d.nulls, present, 0)
	spread(dst.Wides, d.nulls, present, types.Wide{})
	spread(dst.Extents, d.nulls, present, vector.Extent{})
	dst.Nulls = append(dst.Nulls, d.nulls...)
}

func spread[T any](values []T, nulls []bool, present int, blank T) {
	for i := len(values) - 1; i >= present; i-- {
		if nulls[i] {
			values[i] = blank
		} else {
			present--
			values[i] = values[present]
		}
	}
}

// next returns the next n integers of a stream, in the decoder's own memory.
func (d *decoder) next(s *stream, n int) []int64 {
	d.ints = kernels.Sized(d.ints, n)
	s.ints(d.ints)
	return d.ints
}

// readFlat sets the first n rows of dst.
func (d *decoder) readFlat(n int, dst *vector.Vector) error {
	data, second := &d.streams[1], &d.streams[2]
	switch d.kind {
	case kindBoolean:
		flags := make([]bool, n)
		data.bools(flags, true)
		for i, flag := range flags {
			dst.Ints[i] = kernels.Bit[int64](flag)
		}
	case kindByte, kindShort, kindInt, kindLong, kindDate:
		data.ints(dst.Ints[:n])
		if d.kind == kindDate && d.stripe.isHybrid() {
			fromHybridDates(dst.Ints[:n])
		}
		if d.Type.Kind == types.Time {
			return d.checkBounds(dst.Ints[:n])
		}
	case kindFloat:
		for i, src := 0, data.take(4*n); len(src) >= 4; i, src = i+1, src[4:] {
			dst.Floats[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(src)))
		}
	case kindDouble:
		for i, src := 0, data.take(8*n); len(src) >= 8; i, src = i+1, src[8:] {
			dst.Floats[i] = math.Float64frombits(binary.LittleEndian.Uint64(src))
		}
	case kindDecimal:
		return d.readDecimals(d.next(second, n), dst)
	case kindTimestamp, kindInstant:
		data.ints(dst.Ints[:n])
		return d.joinTimestamps(dst.Ints[:n], d.next(second, n))
	default:
		size, err := setExtents(dst.Extents, d.next(second, n), 0)
		if err := cmp.Or(err, d.reserve(&d.heldText, size)); err != nil {
			return err
		}
		dst.Data = data.take(size)
	}
	return nil
}

// checkBounds refuses values that the ORC type holds and the table's type doesn't.
func (d *decoder) checkBounds(values []int64) error {
	lowest, highest := d.Type.Bounds()
	if slices.ContainsFunc(values, func(v int64) bool { return v < lowest || v > highest }) {
		return d.errOutOfRange()
	}
	return nil
}

func (d *decoder) errOutOfRange() error {
	return damaged(phrase.F("a value doesn't fit the type %s", d.Type))
}

// setExtents sets the extents of values that lie end to end from an offset on, and returns where they end.
func setExtents(extents []vector.Extent, lengths []int64, at int) (int, error) {
	for i, length := range lengths {
		if uint64(length) > uint64(maxDecompressed-at) {
			return 0, errTooLarge()
		}
		extents[i] = vector.Extent{Start: uint32(at), End: uint32(at + int(length))}
		at += int(length)
	}
	return at, nil
}
