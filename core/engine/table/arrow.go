package table

import "github.com/apache/arrow-go/v18/arrow"

// Arrow returns the Arrow type that holds t.
func (t Type) Arrow() arrow.DataType {
	unit := arrow.TimeUnit(t.Scale / 3)
	switch t.Kind {
	case Decimal:
		if t.Lane() == IntLane {
			return &arrow.Decimal64Type{Precision: int32(t.Precision), Scale: int32(t.Scale)}
		}
		return &arrow.Decimal128Type{Precision: int32(t.Precision), Scale: int32(t.Scale)}
	case Time:
		if t.Scale == 3 {
			return &arrow.Time32Type{Unit: unit}
		}
		return &arrow.Time64Type{Unit: unit}
	case Timestamp:
		if t.UTC {
			return &arrow.TimestampType{Unit: unit, TimeZone: "UTC"}
		}
		return &arrow.TimestampType{Unit: unit}
	}
	return plainArrowTypes[t.Kind]
}

var plainArrowTypes = [...]arrow.DataType{
	Null: arrow.PrimitiveTypes.Int64, Bool: arrow.FixedWidthTypes.Boolean,
	Int8: arrow.PrimitiveTypes.Int8, Int16: arrow.PrimitiveTypes.Int16,
	Int32: arrow.PrimitiveTypes.Int32, Int64: arrow.PrimitiveTypes.Int64,
	Uint8: arrow.PrimitiveTypes.Uint8, Uint16: arrow.PrimitiveTypes.Uint16,
	Uint32: arrow.PrimitiveTypes.Uint32, Uint64: arrow.PrimitiveTypes.Uint64,
	Float32: arrow.PrimitiveTypes.Float32, Float64: arrow.PrimitiveTypes.Float64,
	Date: arrow.PrimitiveTypes.Date32, Binary: arrow.BinaryTypes.Binary,
	Text: arrow.BinaryTypes.String, UUID: arrow.BinaryTypes.String, JSON: arrow.BinaryTypes.String,
}
