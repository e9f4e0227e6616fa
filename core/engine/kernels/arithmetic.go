package kernels

import (
	"math/bits"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// Pow10 holds the powers of ten that fit in 64 bits.
var Pow10 = [...]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// Bit is 1 for true and 0 for false. It lets a hot loop avoid a branch; elsewhere, write an if.
func Bit[T ~int | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64](b bool) T {
	if b {
		return 1
	}
	return 0
}

// FloorDiv divides by a positive number, rounding down.
func FloorDiv(a, b int64) int64 {
	q := a / b
	if q*b > a {
		q--
	}
	return q
}

// MulWide multiplies modulo 2^128, without the allocations of Num.Mul.
func MulWide(w decimal128.Num, by uint64) decimal128.Num {
	hi, lo := bits.Mul64(w.LowBits(), by)
	return decimal128.New(int64(hi+uint64(w.HighBits())*by), lo)
}
