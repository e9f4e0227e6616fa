package types

import (
	"cmp"
	"math"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// Wide is a signed 128-bit integer.
type Wide = decimal128.Num

// Value is one cell, held in the field of its type's lane. It is for bounds,
// constants and tests; rows are held in vectors.
type Value struct {
	Null  bool
	Int   int64
	Float float64
	Wide  Wide
	Bytes string
}

// Compare orders two values as SQL does: text by its bytes, NaN above every
// number, -0.0 equal to 0.0, and null last.
func (t Type) Compare(a, b Value) int {
	switch {
	case a.Null && b.Null:
		return 0
	case a.Null:
		return 1
	case b.Null:
		return -1
	}
	switch t.Lane() {
	case IntLane:
		return cmp.Compare(a.Int, b.Int)
	case FloatLane:
		return cmp.Compare(FloatKey(a.Float), FloatKey(b.Float))
	case WideLane:
		return a.Wide.Cmp(b.Wide)
	}
	return strings.Compare(a.Bytes, b.Bytes)
}

// FloatKey maps a float to an integer with the same SQL order and equality.
func FloatKey(f float64) int64 {
	if math.IsNaN(f) {
		return math.MaxInt64
	}
	bits := int64(math.Float64bits(f))
	if bits < 0 {
		return math.MinInt64 - bits
	}
	return bits
}

// KeyFloat is the inverse of FloatKey.
func KeyFloat(key int64) float64 {
	if key < 0 {
		key = math.MinInt64 - key
	}
	return CanonicalFloat(math.Float64frombits(uint64(key)))
}

// CanonicalFloat returns the one float that stands for all that equal f: 0.0
// for -0.0, and a single NaN.
func CanonicalFloat(f float64) float64 {
	switch {
	case f == 0:
		return 0
	case math.IsNaN(f):
		return math.NaN()
	}
	return f
}
