package meta

import "github.com/scanlab/scanlab/core/engine/format/parquet/thrift"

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

// converted gives the meaning of each converted type, in the order of their numbers.
var converted = []Logical{
	{Kind: String},
	{Kind: Map},
	{Kind: MapKeyValue},
	{Kind: List},
	{Kind: Enum},
	{Kind: Decimal},
	{Kind: Date},
	{Kind: Time, Scale: 3, UTC: true},
	{Kind: Time, Scale: 6, UTC: true},
	{Kind: Timestamp, Scale: 3, UTC: true},
	{Kind: Timestamp, Scale: 6, UTC: true},
	{Kind: Integer, Bits: 8},
	{Kind: Integer, Bits: 16},
	{Kind: Integer, Bits: 32},
	{Kind: Integer, Bits: 64},
	{Kind: Integer, Bits: 8, Signed: true},
	{Kind: Integer, Bits: 16, Signed: true},
	{Kind: Integer, Bits: 32, Signed: true},
	{Kind: Integer, Bits: 64, Signed: true},
	{Kind: JSON},
	{Kind: BSON},
	{Kind: Interval},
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
			case l.Kind == Decimal && id == decimalScale:
				l.Scale = int(d.Int())
			case l.Kind == Decimal && id == decimalPrecision:
				l.Precision = int(d.Int())
			case isTime && id == timeIsAdjustedToUTC:
				l.UTC = d.Bool()
			case isTime && id == timeUnit:
				if unit := d.Union(); unit <= timeUnitNanos {
					l.Scale = digitsPerTimeUnit * unit
				}
			case l.Kind == Integer && id == intBitWidth:
				l.Bits = int(d.Int())
			case l.Kind == Integer && id == intIsSigned:
				l.Signed = d.Bool()
			default:
				d.Skip()
			}
		}
	}
}

func (l Logical) encodeConverted(e *thrift.Encoder) {
	// The specification asks for the converted type of a local time too, though it says UTC.
	for id, old := range converted {
		if old.Kind == l.Kind && old.Bits == l.Bits && old.Signed == l.Signed && (old.Scale == l.Scale || l.Kind == Decimal) {
			e.I32(elementConvertedType, id)
		}
	}
	if l.Kind == Decimal {
		e.I32(elementScale, l.Scale)
		e.I32(elementPrecision, l.Precision)
	}
}

func (l Logical) encode(e *thrift.Encoder) {
	e.Begin(elementLogicalType)
	if l.Parameters != "" {
		e.RawStruct(int(l.Kind), l.Parameters)
		e.End()
		return
	}
	e.Begin(int(l.Kind))
	switch l.Kind {
	case Decimal:
		e.I32(decimalScale, l.Scale)
		e.I32(decimalPrecision, l.Precision)
	case Time, Timestamp:
		e.Bool(timeIsAdjustedToUTC, l.UTC)
		e.Union(timeUnit, l.Scale/digitsPerTimeUnit)
	case Integer:
		e.I8(intBitWidth, l.Bits)
		e.Bool(intIsSigned, l.Signed)
	}
	e.End()
	e.End()
}
