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

// LogicalKind is the id of a logical type in its union. One that is not listed here is still kept.
type LogicalKind int

// The logical types. Interval and MapKeyValue exist only as converted types.
const (
	Unannotated LogicalKind = iota
	String
	Map
	List
	Enum
	Decimal
	Date
	Time
	Timestamp
	Interval
	Integer
	Unknown // A column that is always null.
	JSON
	BSON
	UUID
	Float16
	MapKeyValue LogicalKind = -1
)

// Logical says what stored values mean. It is read from the logical type, or else
// from the older converted type, and is written as both.
type Logical struct {
	Kind             LogicalKind
	Precision, Scale int // Scale is also the fraction digits of a time: 3, 6, 9, or 0 for an unknown unit.
	UTC              bool
	Bits             int
	Signed           bool
	// Parameters is the encoded struct of a kind that is not listed above, such as a geometry and its CRS.
	Parameters string
}

// IsOpaque reports whether the values are read just as they are stored, whatever they mean.
func (l Logical) IsOpaque() bool {
	return l.Kind == BSON || l.Kind == Interval || l.Kind == Unknown || l.Kind > Float16
}

// converted gives the meaning of each converted type.
var converted = []Logical{
	{Kind: String}, {Kind: Map}, {Kind: MapKeyValue}, {Kind: List}, {Kind: Enum}, {Kind: Decimal}, {Kind: Date},
	{Kind: Time, Scale: 3, UTC: true}, {Kind: Time, Scale: 6, UTC: true},
	{Kind: Timestamp, Scale: 3, UTC: true}, {Kind: Timestamp, Scale: 6, UTC: true},
	{Kind: Integer, Bits: 8}, {Kind: Integer, Bits: 16}, {Kind: Integer, Bits: 32}, {Kind: Integer, Bits: 64},
	{Kind: Integer, Bits: 8, Signed: true}, {Kind: Integer, Bits: 16, Signed: true},
	{Kind: Integer, Bits: 32, Signed: true}, {Kind: Integer, Bits: 64, Signed: true},
	{Kind: JSON}, {Kind: BSON}, {Kind: Interval},
}

func (el *Element) decode(d *thrift.Decoder) {
	var old Logical
	var precision, scale int
	el.Physical = Absent
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case 1:
			el.Physical = Physical(d.Int())
		case 2:
			el.Length = int(int32(d.Int()))
		case 3:
			el.Repetition = Repetition(d.Int())
		case 4:
			el.Name = string(d.Bytes())
		case 5:
			el.Children = d.Size()
		case 6:
			if at := uint64(d.Int()); at < uint64(len(converted)) {
				old = converted[at]
			}
		case 7:
			scale = int(d.Int())
		case 8:
			precision = int(d.Int())
		case 9:
			el.ID, el.HasID = int32(d.Int()), true
		case 10:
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

func (l *Logical) decode(d *thrift.Decoder) {
	for kind := d.First(); kind != 0; kind = d.Next(kind) {
		l.Kind = LogicalKind(kind)
		if l.Kind > Float16 && d.Type() == thrift.Struct {
			l.Parameters = string(d.Raw())
			continue
		}
		isTime := l.Kind == Time || l.Kind == Timestamp
		for id := d.First(); id != 0; id = d.Next(id) {
			switch {
			case l.Kind == Decimal && id == 1:
				l.Scale = int(d.Int())
			case l.Kind == Decimal && id == 2:
				l.Precision = int(d.Int())
			case isTime && id == 1:
				l.UTC = d.Bool()
			case isTime && id == 2:
				if unit := d.Union(); unit <= 3 {
					l.Scale = 3 * unit
				}
			case l.Kind == Integer && id == 1:
				l.Bits = int(d.Int())
			case l.Kind == Integer && id == 2:
				l.Signed = d.Bool()
			default:
				d.Skip()
			}
		}
	}
}

func (el *Element) encode(e *thrift.Encoder, root bool) {
	e.Begin(thrift.Item)
	if el.Physical != Absent {
		e.I32(1, int(el.Physical))
	}
	if el.Physical == FixedLenByteArray {
		e.I32(2, el.Length)
	}
	if !root {
		e.I32(3, int(el.Repetition))
	}
	e.Bytes(4, []byte(el.Name))
	if el.Physical == Absent {
		e.I32(5, el.Children)
	}
	el.Logical.encodeConverted(e)
	if el.HasID {
		e.I32(9, int(el.ID))
	}
	if el.Logical.Kind > Unannotated && el.Logical.Kind != Interval {
		el.Logical.encode(e)
	}
	e.End()
}

func (l Logical) encodeConverted(e *thrift.Encoder) {
	// The specification asks for the converted type of a local time too, though it says UTC.
	for id, old := range converted {
		if old.Kind == l.Kind && old.Bits == l.Bits && old.Signed == l.Signed && (old.Scale == l.Scale || l.Kind == Decimal) {
			e.I32(6, id)
		}
	}
	if l.Kind == Decimal {
		e.I32(7, l.Scale)
		e.I32(8, l.Precision)
	}
}

func (l Logical) encode(e *thrift.Encoder) {
	e.Begin(10)
	if l.Parameters != "" {
		e.RawStruct(int(l.Kind), l.Parameters)
		e.End()
		return
	}
	e.Begin(int(l.Kind))
	switch l.Kind {
	case Decimal:
		e.I32(1, l.Scale)
		e.I32(2, l.Precision)
	case Time, Timestamp:
		e.Bool(1, l.UTC)
		e.Union(2, l.Scale/3)
	case Integer:
		e.I8(1, l.Bits)
		e.Bool(2, l.Signed)
	}
	e.End()
	e.End()
}
