package toarrow

import (
	"github.com/apache/arrow-go/v18/arrow"

	"github.com/scanlab/scanlab/core/engine/types"
)

// Type returns the Arrow type that holds t.
func Type(t types.Type) arrow.DataType {
	unit := arrow.TimeUnit(t.Scale / 3)
	switch t.Kind {
	case types.Decimal:
		if t.Lane() == types.IntLane {
			return &arrow.Decimal64Type{Precision: int32(t.Precision), Scale: int32(t.Scale)}
		}
		return &arrow.Decimal128Type{Precision: int32(t.Precision), Scale: int32(t.Scale)}
	case types.Time:
		if t.Scale == 3 {
			return &arrow.Time32Type{Unit: unit}
		}
		return &arrow.Time64Type{Unit: unit}
	case types.Timestamp:
		if t.UTC {
			return &arrow.TimestampType{Unit: unit, TimeZone: "UTC"}
		}
		return &arrow.TimestampType{Unit: unit}
	}
	return plainArrowTypes[t.Kind]
}

var plainArrowTypes = [...]arrow.DataType{
	types.Null:    arrow.PrimitiveTypes.Int64,
	types.Bool:    arrow.FixedWidthTypes.Boolean,
	types.Int8:    arrow.PrimitiveTypes.Int8,
	types.Int16:   arrow.PrimitiveTypes.Int16,
	types.Int32:   arrow.PrimitiveTypes.Int32,
	types.Int64:   arrow.PrimitiveTypes.Int64,
	types.Uint8:   arrow.PrimitiveTypes.Uint8,
	types.Uint16:  arrow.PrimitiveTypes.Uint16,
	types.Uint32:  arrow.PrimitiveTypes.Uint32,
	types.Uint64:  arrow.PrimitiveTypes.Uint64,
	types.Float32: arrow.PrimitiveTypes.Float32,
	types.Float64: arrow.PrimitiveTypes.Float64,
	types.Date:    arrow.PrimitiveTypes.Date32,
	types.Binary:  arrow.BinaryTypes.Binary,
	types.Text:    arrow.BinaryTypes.String,
	types.UUID:    arrow.BinaryTypes.String,
	types.JSON:    arrow.BinaryTypes.String,
}
