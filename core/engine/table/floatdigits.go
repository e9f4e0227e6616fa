package table

import (
	"math"
	"strconv"
)

// FloatDigits spells a finite float of type t without an exponent: a whole
// number exactly, and any other in the fewest digits that read back as it.
func FloatDigits(f float64, t Type) string {
	if f == math.Trunc(f) {
		return strconv.FormatFloat(f, 'f', 0, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 8*t.Width())
}
