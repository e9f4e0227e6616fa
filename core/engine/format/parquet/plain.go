package parquet

import (
	"encoding/binary"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// This file turns plain-encoded values into a table's values and back. Every
// other encoding, and statistics and Bloom filters, go through it.

// appendPlain appends a flat vector with no nulls. Booleans take a byte each.
func (l *leaf) appendPlain(dst []byte, v *vector.Vector) []byte {
	switch {
	case l.Physical == meta.Int32:
		return encoding.AppendPlain[int32](dst, v.Ints)
	case l.Physical == meta.Int64:
		return encoding.AppendPlain[int64](dst, integersOf(v))
	case l.Physical == meta.Float:
		return encoding.AppendPlain[float32](dst, v.Floats)
	case l.Physical == meta.Double:
		return encoding.AppendPlain[float64](dst, v.Floats)
	case l.Physical == meta.ByteArray:
		return (&encoding.Arrays{Extents: v.Extents, Data: v.Data}).AppendPlain(dst)
	case l.Physical == meta.Boolean:
		for _, x := range v.Ints {
			dst = append(dst, byte(x))
		}
	case l.typ.Kind == types.UUID:
		for i := range v.Len {
			dst = appendUUID(dst, v.Bytes(i))
		}
	case l.isLongDecimal():
		return l.appendLongDecimals(dst, v)
	case l.typ.Kind == types.Binary:
		for i := range v.Len {
			dst = append(dst, v.Bytes(i)...)
		}
	case l.Logical.Kind == meta.Float16:
		for _, x := range v.Floats {
			dst = binary.LittleEndian.AppendUint16(dst, float16Bits(x))
		}
	default:
		var both [16]byte
		for _, w := range v.Wides {
			binary.BigEndian.PutUint64(both[:], uint64(w.HighBits()))
			binary.BigEndian.PutUint64(both[8:], w.LowBits())
			dst = append(dst, both[len(both)-l.Length:]...)
		}
	}
	return dst
}

// integersOf returns the bits of each value of an integer column.
func integersOf(v *vector.Vector) []int64 {
	if len(v.Wides) == 0 {
		return v.Ints
	}
	ints := make([]int64, len(v.Wides))
	for i, w := range v.Wides {
		ints[i] = int64(w.LowBits())
	}
	return ints
}

// decodeNumbers makes dst the plain values of an integer or float leaf.
func (l *leaf) decodeNumbers(dst *vector.Vector, plain []byte) error {
	dst.Reset(l.typ, len(plain)/l.size())
	switch {
	case l.Physical == meta.Float:
		encoding.DecodePlain[float32](dst.Floats, plain)
	case l.Physical == meta.Double:
		encoding.DecodePlain[float64](dst.Floats, plain)
	case l.typ.Lane() == types.WideLane:
		for i := range dst.Wides {
			if l.Physical == meta.Int32 {
				dst.Wides[i] = types.WideOf(int64(int32(binary.LittleEndian.Uint32(plain[4*i:]))))
			} else if bits := binary.LittleEndian.Uint64(plain[8*i:]); l.typ.Kind == types.Uint64 {
				dst.Wides[i] = decimal128.FromU64(bits)
			} else {
				dst.Wides[i] = types.WideOf(int64(bits))
			}
		}
	case l.Physical == meta.Int64:
		encoding.DecodePlain[int64](dst.Ints, plain)
	case l.typ.Kind == types.Uint32:
		encoding.DecodePlain[uint32](dst.Ints, plain)
	default:
		encoding.DecodePlain[int32](dst.Ints, plain)
	}
	return l.toGregorian(dst)
}

func (l *leaf) toGregorian(values *vector.Vector) error {
	if l.rebase == nil {
		return nil
	}
	return l.rebase.apply(values.Ints)
}

// decodeArrays makes dst the values of a leaf that stores them as bytes. Text borrows the data.
func (l *leaf) decodeArrays(dst *vector.Vector, data []byte, extents []vector.Extent) (err error) {
	dst.Reset(l.typ, len(extents))
	if l.isLongDecimal() {
		return l.decodeLongDecimals(dst, data, extents)
	}
	if l.typ.Lane() == types.BytesLane && l.typ.Kind != types.UUID {
		dst.Data = data
		copy(dst.Extents, extents)
		return nil
	}
	size, lane := l.size(), l.typ.Lane()
	for i, e := range extents {
		switch b := data[e.Start:e.End]; {
		case size > 0 && len(b) != size:
			return phrase.Errorf("a value has %d bytes, where its type has %d", len(b), size)
		case l.typ.Kind == types.Decimal:
			w, fits := bigEndian(b)
			if lane == types.IntLane && fits {
				dst.Ints[i], fits = types.Narrow(w)
			} else if fits {
				dst.Wides[i] = w
			}
			if !fits {
				return phrase.Errorf("a value has more digits than %s holds", l.typ)
			}
		case l.Physical == meta.Int96:
			if dst.Ints[i], err = l.decodeInt96(b); err != nil {
				return err
			}
		case l.typ.Kind == types.UUID:
			setUUID(dst, i, b)
		default:
			dst.Floats[i] = float16(binary.LittleEndian.Uint16(b))
		}
	}
	return l.toGregorian(dst)
}

// bigEndian reads a two's-complement integer of any length, and reports whether it fits in 128 bits.
func bigEndian(b []byte) (types.Wide, bool) {
	var hi int64
	if len(b) > 0 {
		hi = int64(int8(b[0])) >> 7
	}
	lo := uint64(hi)
	sign := hi
	fits := true
	for _, next := range b {
		fits = fits && hi>>55 == sign
		hi = hi<<8 | int64(lo>>56)
		lo = lo<<8 | uint64(next)
	}
	return decimal128.New(hi, lo), fits
}

// value reads one plain value that has no length before it, as statistics hold them.
func (l *leaf) value(plain []byte, scratch *vector.Vector) (types.Value, bool) {
	switch {
	case plain == nil, l.size() > 0 && len(plain) != l.size() && l.typ.Kind != types.Binary:
		return types.Value{}, false
	case l.Physical == meta.Boolean:
		return types.Value{Int: int64(plain[0] & 1)}, true
	case l.isInteger() || l.isFloat():
		if l.decodeNumbers(scratch, plain) != nil {
			return types.Value{}, false
		}
	case len(plain) == 0 && l.typ.Lane() != types.BytesLane,
		l.decodeArrays(scratch, plain, []vector.Extent{{End: uint32(len(plain))}}) != nil:
		return types.Value{}, false
	}
	return scratch.Value(0), true
}

// plain is the inverse of value, for the types that are written.
func (l *leaf) plain(v types.Value) []byte {
	if l.Physical == meta.ByteArray {
		return append([]byte{}, v.Bytes...)
	}
	return l.appendPlain(nil, vector.Of(l.typ, v))
}
