package meta

import "github.com/scanlab/scanlab/core/engine/format/parquet/thrift"

// Element is a node of the schema, which the footer lists depth first.
type Element struct {
	Name       string
	Physical   Physical // Absent for a group.
	Length     int      // Of a FixedLenByteArray.
	Repetition Repetition
	Children   int
	Logical    Logical
	ID         int32 // The field id, if HasID.
	HasID      bool
}

// Marshal returns the element as a footer holds it.
func (el *Element) Marshal() string {
	var e thrift.Encoder
	el.encode(&e, false)
	return string(e.Data)
}

// UnmarshalElement is the inverse of Marshal.
func UnmarshalElement(text string) (el Element) {
	d := thrift.NewDecoder([]byte(text), 0)
	el.decode(&d)
	return el
}

func (el *Element) decode(d *thrift.Decoder) {
	var old Logical
	var precision, scale int
	el.Physical = Absent
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case elementType:
			el.Physical = Physical(d.Int())
		case elementTypeLength:
			el.Length = int(int32(d.Int()))
		case elementRepetitionType:
			el.Repetition = Repetition(d.Int())
		case elementName:
			el.Name = string(d.Bytes())
		case elementNumChildren:
			el.Children = d.Size()
		case elementConvertedType:
			if at := uint64(d.Int()); at < uint64(len(converted)) {
				old = converted[at]
			}
		case elementScale:
			scale = int(d.Int())
		case elementPrecision:
			precision = int(d.Int())
		case elementFieldID:
			el.ID, el.HasID = int32(d.Int()), true
		case elementLogicalType:
			el.Logical.decode(d)
		default:
			d.Skip()
		}
	}
	if old.Kind == Decimal {
		old.Precision, old.Scale = precision, scale
	}
	if el.Logical.Kind == Unannotated || el.Logical.Kind > Float16 && old.Kind != Unannotated {
		el.Logical = old
	}
}

func (el *Element) encode(e *thrift.Encoder, root bool) {
	e.Begin(thrift.Item)
	if el.Physical != Absent {
		e.I32(elementType, int(el.Physical))
	}
	if el.Physical == FixedLenByteArray {
		e.I32(elementTypeLength, el.Length)
	}
	if !root {
		e.I32(elementRepetitionType, int(el.Repetition))
	}
	e.Bytes(elementName, []byte(el.Name))
	if el.Physical == Absent {
		e.I32(elementNumChildren, el.Children)
	}
	el.Logical.encodeConverted(e)
	if el.HasID {
		e.I32(elementFieldID, int(el.ID))
	}
	if el.Logical.Kind > Unannotated && el.Logical.Kind != Interval {
		el.Logical.encode(e)
	}
	e.End()
}
