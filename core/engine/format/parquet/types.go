package parquet

import (
	"math"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

const uuidBytes = 16

var (
	// unannotated gives the type of each physical type. INT96 is read as microseconds,
	// because 64 bits of nanoseconds end in the year 2262.
	unannotated = [...]types.Kind{
		meta.Boolean:           types.Bool,
		meta.Int32:             types.Int32,
		meta.Int64:             types.Int64,
		meta.Int96:             types.Timestamp,
		meta.Float:             types.Float32,
		meta.Double:            types.Float64,
		meta.ByteArray:         types.Binary,
		meta.FixedLenByteArray: types.Binary,
	}
	physicalSizes = [...]int{
		meta.Boolean:   1,
		meta.Int32:     4,
		meta.Int64:     8,
		meta.Int96:     12,
		meta.Float:     4,
		meta.Double:    8,
		meta.ByteArray: 0,
	}
	signedKinds   = map[int]types.Kind{8: types.Int8, 16: types.Int16, 32: types.Int32, 64: types.Int64}
	unsignedKinds = map[int]types.Kind{8: types.Uint8, 16: types.Uint16, 32: types.Uint32, 64: types.Uint64}
)

// typeOf returns the type of a leaf's values. A logical type that is unknown, or
// that doesn't suit the physical type, leaves the values as they are stored.
func typeOf(el *meta.Element) (types.Type, error) {
	if el.Physical < 0 || el.Physical > meta.FixedLenByteArray || el.Physical == meta.FixedLenByteArray && el.Length <= 0 {
		return types.Type{}, phrase.Errorf("its physical type, %s, is unknown or has no length", el.Physical)
	}
	if t := annotated(el); t.Kind != types.Null {
		return t, nil
	}
	return types.Of(unannotated[el.Physical]), nil
}

// annotated returns the type that a logical type gives, or the zero Type.
func annotated(el *meta.Element) types.Type {
	l, stored := el.Logical, el.Physical
	fixed := func(size int) bool { return stored == meta.FixedLenByteArray && el.Length == size }
	switch {
	case stored >= meta.ByteArray && (l.Kind == meta.String || l.Kind == meta.Enum):
		return types.Of(types.Text)
	case stored == meta.ByteArray && l.Kind == meta.JSON:
		return types.Of(types.JSON)
	case l.Kind == meta.UUID && fixed(uuidBytes):
		return types.Of(types.UUID)
	case l.Kind == meta.Float16 && fixed(2):
		return types.Of(types.Float64)
	case l.Kind == meta.Decimal:
		return decimalType(l, stored)
	case l.Kind == meta.Date && stored == meta.Int32:
		return types.Of(types.Date)
	case l.Kind == meta.Time && (stored == meta.Int32 && l.Scale == 3 || stored == meta.Int64 && l.Scale > 3):
		return types.Type{Kind: types.Time, Scale: uint8(l.Scale)}
	case l.Kind == meta.Timestamp && stored == meta.Int64 && l.Scale > 0:
		return types.Type{Kind: types.Timestamp, Scale: uint8(l.Scale), UTC: l.UTC}
	case l.Kind != meta.Integer, stored != integerOf(l.Bits/8):
		return types.Type{}
	case l.Signed:
		return types.Of(signedKinds[l.Bits])
	}
	return types.Of(unsignedKinds[l.Bits])
}

// maxDecimalDigits is the most that a long decimal may have, as in PostgreSQL.
const maxDecimalDigits = 1000

// decimalBytes is the bytes that hold so many digits and a sign.
func decimalBytes(precision int) int {
	return int(math.Ceil((float64(precision)*math.Log2(10) + 1) / 8))
}

// decimalType gives text past the 38 digits that a table holds.
func decimalType(l meta.Logical, stored meta.Physical) types.Type {
	switch {
	case l.Precision < 1, l.Precision > maxDecimalDigits, l.Scale < 0, l.Scale > l.Precision:
		return types.Type{}
	case stored == meta.Int32 || stored == meta.Int64:
		if l.Precision > types.MaxPrecision {
			return types.Type{}
		}
	case stored < meta.ByteArray:
		return types.Type{}
	case l.Precision > types.MaxPrecision:
		return types.Of(types.Text)
	}
	return types.DecimalOf(l.Precision, l.Scale)
}

func integerOf(bytes int) meta.Physical {
	if bytes <= 4 {
		return meta.Int32
	}
	return meta.Int64
}

// elementOf returns the optional leaf that holds a field.
func elementOf(f types.Field) meta.Element {
	t := f.Type
	el := meta.Element{Name: f.Name, Physical: integerOf(t.Width()), Repetition: meta.Optional}
	switch t.Kind {
	case types.Bool:
		el.Physical = meta.Boolean
	case types.Int8, types.Int16, types.Uint8, types.Uint16, types.Uint32, types.Uint64:
		el.Logical = meta.Logical{Kind: meta.Integer, Bits: 8 * t.Width(), Signed: t.Kind < types.Uint8}
	case types.Float32:
		el.Physical = meta.Float
	case types.Float64:
		el.Physical = meta.Double
	case types.Decimal:
		el.Logical = meta.Logical{Kind: meta.Decimal, Precision: int(t.Precision), Scale: int(t.Scale)}
		bytes := decimalBytes(int(t.Precision))
		el.Physical = integerOf(bytes)
		if bytes > 8 {
			el.Physical, el.Length = meta.FixedLenByteArray, bytes
		}
	case types.Date:
		el.Logical.Kind = meta.Date
	case types.Time:
		el.Logical = meta.Logical{Kind: meta.Time, Scale: int(t.Scale)}
		if t.Scale == 3 {
			el.Physical = meta.Int32
		}
	case types.Timestamp:
		el.Logical = meta.Logical{Kind: meta.Timestamp, Scale: int(t.Scale), UTC: t.UTC}
	case types.Text:
		el.Physical, el.Logical.Kind = meta.ByteArray, meta.String
	case types.Binary:
		el.Physical = meta.ByteArray
	case types.UUID:
		el.Physical = meta.FixedLenByteArray
		el.Length = uuidBytes
		el.Logical.Kind = meta.UUID
	case types.JSON:
		el.Physical, el.Logical.Kind = meta.ByteArray, meta.JSON
	}
	return el
}

// size is the bytes of a plain value, or 0 where that varies. A boolean takes a byte in statistics.
func (l *leaf) size() int {
	if l.Physical == meta.FixedLenByteArray {
		return l.Length
	}
	return physicalSizes[l.Physical]
}

// isOrdered reports whether the values that are read have the order that statistics give them.
func (l *leaf) isOrdered() bool {
	if l.isLongDecimal() {
		return l.typ.Kind == types.Decimal
	}
	return l.Logical.Kind == meta.Unannotated || l.Logical.Kind == meta.BSON || annotated(l.Element).Kind != types.Null
}

func (l *leaf) isInteger() bool { return l.Physical == meta.Int32 || l.Physical == meta.Int64 }

func (l *leaf) isFloat() bool { return l.Physical == meta.Float || l.Physical == meta.Double }
