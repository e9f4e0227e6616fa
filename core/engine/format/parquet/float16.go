package parquet

import "math"

// float16 widens a half-precision float, subnormals included.
func float16(bits uint16) float64 {
	sign := 1 - 2*float64(bits>>15)
	exponent := int(bits >> 10 & 31)
	fraction := float64(bits & 1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

// float16Bits is the inverse of float16.
func float16Bits(x float64) uint16 {
	const (
		infinity    = 0x7C00
		nan         = 0x7E00
		leastNormal = 1.0 / (1 << 14)
	)
	sign := uint16(math.Float64bits(x)>>63) << 15
	x = math.Abs(x)
	switch {
	case math.IsNaN(x):
		return nan
	case math.IsInf(x, 0):
		return sign | infinity
	case x < leastNormal:
		return sign | uint16(math.Ldexp(x, 24))
	}
	fraction, exponent := math.Frexp(x)
	return sign | uint16(exponent+14)<<10 | uint16(2048*fraction-1024)
}
