package sorting

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// OrderKeys turns nested values into bytes that compare as SQL compares the values:
// part by part, each by its own type, with null last and a shorter list first.
// Their JSON text does not do that, as it puts [10] before [9].
//
//	null           2
//	number, date   1, then 8 or 16 bytes, most significant first
//	text           1, then its bytes with each 0 written as 0 255, then 0 0
//	struct         1, then each field, then 0
//	list           1, then each element, then 0
//	map            1, then each key and its value, then 0
type OrderKeys struct{ leaf vector.Vector }

// The first byte of each part of a key.
const (
	endMark = iota
	valueMark
	nullMark
)

// Flipping signBit makes signed numbers compare as unsigned ones.
const signBit = 1 << 63

// Append appends the key of a value, which is in its type's normal form.
func (o *OrderKeys) Append(dst []byte, t types.Type, value []byte) []byte {
	if jsontext.IsNull(value) {
		return append(dst, nullMark)
	}
	dst = append(dst, valueMark)
	if t.Shape == nil {
		o.leaf.Reset(t, 1)
		o.leaf.SetJSON(0, value)
		return o.appendLeaf(dst)
	}
	fields := t.Shape.Fields
	switch t.Shape.Form {
	case types.List:
		for element := range jsontext.Elements(value) {
			dst = o.Append(dst, fields[0].Type, element)
		}
	case types.Map:
		for key, member := range jsontext.Members(value) {
			dst = o.appendMapKey(dst, fields[0].Type, key)
			dst = o.Append(dst, fields[1].Type, member)
		}
	case types.Struct:
		for name, member := range jsontext.Members(value) {
			if at, known := t.Shape.Position(string(name)); known {
				dst = o.Append(dst, fields[at].Type, member)
			}
		}
	}
	return append(dst, endMark)
}

func (o *OrderKeys) appendMapKey(dst []byte, t types.Type, key []byte) []byte {
	if t.Shape != nil {
		return o.Append(dst, t, key)
	}
	o.leaf.Reset(t, 1)
	o.leaf.SetKey(0, key)
	return o.appendLeaf(append(dst, valueMark))
}

func (o *OrderKeys) appendLeaf(dst []byte) []byte {
	switch o.leaf.Type.Lane() {
	case types.IntLane:
		return binary.BigEndian.AppendUint64(dst, uint64(o.leaf.Ints[0])^signBit)
	case types.FloatLane:
		return binary.BigEndian.AppendUint64(dst, uint64(types.FloatKey(o.leaf.Floats[0]))^signBit)
	case types.WideLane:
		dst = binary.BigEndian.AppendUint64(dst, uint64(o.leaf.Wides[0].HighBits())^signBit)
		return binary.BigEndian.AppendUint64(dst, o.leaf.Wides[0].LowBits())
	}
	for _, c := range o.leaf.Bytes(0) {
		dst = append(dst, c)
		if c == 0 {
			dst = append(dst, 255)
		}
	}
	return append(dst, 0, 0)
}
