package valuetext

import (
	"bytes"
	"math"
	"strconv"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"github.com/scanlab/scanlab/core/engine/kernels"
)

// AppendFloat appends the shortest digits that read back as v, a float of 32 or 64 bits.
// A whole number keeps its ".0", so that a reader of the text still sees a float.
func AppendFloat(dst []byte, v float64, bitSize int) []byte {
	size := math.Abs(v)
	switch {
	case math.IsNaN(v):
		return append(dst, "NaN"...)
	case math.IsInf(v, 1):
		return append(dst, "inf"...)
	case math.IsInf(v, -1):
		return append(dst, "-inf"...)
	case size >= 1e16, size < 1e-4 && v != 0:
		return strconv.AppendFloat(dst, v, 'e', -1, bitSize)
	}
	start := len(dst)
	dst = strconv.AppendFloat(dst, v, 'f', -1, bitSize)
	if bytes.IndexByte(dst[start:], '.') < 0 {
		dst = append(dst, ".0"...)
	}
	return dst
}

// ParseFloat reads a float of 32 or 64 bits.
func ParseFloat(text []byte, bitSize int) (float64, bool) {
	// strconv also takes hexadecimal, which in a data file is a code and not a number.
	for _, c := range text[:min(3, len(text))] {
		if c|0x20 == 'x' {
			return 0, false
		}
	}
	if bytes.IndexByte(text, '_') >= 0 {
		return 0, false
	}
	f, err := strconv.ParseFloat(unsafe.String(unsafe.SliceData(text), len(text)), bitSize)
	return f, err == nil
}

// AppendDecimal appends a count of 10^-scale.
func AppendDecimal(dst []byte, v int64, scale uint8) []byte {
	return placePoint(strconv.AppendInt(dst, v, 10), len(dst), int(scale))
}

// AppendWideDecimal is AppendDecimal for 128 bits.
func AppendWideDecimal(dst []byte, v decimal128.Num, scale uint8) []byte {
	start := len(dst)
	if v.HighBits() == 0 {
		dst = strconv.AppendUint(dst, v.LowBits(), 10)
	} else {
		dst = v.BigInt().Append(dst, 10)
	}
	return placePoint(dst, start, int(scale))
}

// placePoint turns the integer at dst[start:] into a decimal with this scale.
func placePoint(dst []byte, start, scale int) []byte {
	if scale == 0 {
		return dst
	}
	if dst[start] == '-' {
		start++
	}
	for len(dst)-start <= scale {
		dst = insertByte(dst, start, '0')
	}
	return insertByte(dst, len(dst)-scale, '.')
}

func insertByte(dst []byte, at int, c byte) []byte {
	dst = append(dst, 0)
	copy(dst[at+1:], dst[at:])
	dst[at] = c
	return dst
}

// ParseDecimal reads a number as a count of 10^-scale, which may have a point only if allowPoint is set.
// Fraction digits past the scale round half away from zero.
func ParseDecimal(text []byte, scale int, allowPoint bool) (decimal128.Num, bool) {
	negative := len(text) > 0 && text[0] == '-'
	if negative || len(text) > 0 && text[0] == '+' {
		text = text[1:]
	}
	whole, fraction, hasPoint := bytes.Cut(text, []byte("."))
	if len(whole)+len(fraction) == 0 || hasPoint && !allowPoint {
		return decimal128.Num{}, false
	}
	whole = bytes.TrimLeft(whole, "0")
	if len(whole)+scale > decimal128.MaxPrecision {
		return decimal128.Num{}, false
	}
	kept := min(scale, len(fraction))
	w, wholeOK := appendDigits(decimal128.Num{}, whole)
	w, keptOK := appendDigits(w, fraction[:kept])
	_, restOK := appendDigits(decimal128.Num{}, fraction[kept:])
	if kept < scale {
		w = w.IncreaseScaleBy(int32(scale - kept))
	} else if kept < len(fraction) && fraction[kept] >= '5' {
		w = w.Add(decimal128.FromI64(1))
	}
	if negative {
		w = w.Negate()
	}
	return w, wholeOK && keptOK && restOK
}

// appendDigits returns the number whose digits are those of w and then these.
func appendDigits(w decimal128.Num, digits []byte) (decimal128.Num, bool) {
	for len(digits) > 0 {
		v, rest := leadingNumber(digits, 18)
		if len(rest) == len(digits) {
			return w, false
		}
		if w != (decimal128.Num{}) {
			w = kernels.MulWide(w, uint64(kernels.Pow10[len(digits)-len(rest)]))
		}
		w, digits = w.Add(decimal128.FromI64(v)), rest
	}
	return w, true
}

// leadingNumber reads up to maxDigits digits.
func leadingNumber(text []byte, maxDigits int) (v int64, rest []byte) {
	i := 0
	for ; i < len(text) && i < maxDigits && text[i]-'0' <= 9; i++ {
		v = v*10 + int64(text[i]-'0')
	}
	return v, text[i:]
}
