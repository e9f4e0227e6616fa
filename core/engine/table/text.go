package table

import (
	"bytes"
	"math"
	"strconv"
)

// Format returns a value as text. Null is "NULL".
func (t Type) Format(v Value) string {
	if v.Null {
		return "NULL"
	}
	switch t.Lane() {
	case IntLane:
		return string(t.AppendInt(nil, v.Int))
	case FloatLane:
		return string(t.AppendFloat(nil, v.Float))
	case WideLane:
		return string(t.appendWide(nil, v.Wide))
	}
	return string(t.appendBytes(nil, []byte(v.Bytes)))
}

// AppendText appends the text of row i, which is not null.
func (v *Vector) AppendText(dst []byte, i int) []byte {
	if v.Dict != nil {
		v, i = v.Dict, int(v.Codes[i])
	}
	switch v.Type.Lane() {
	case IntLane:
		return v.Type.AppendInt(dst, v.Ints[i])
	case FloatLane:
		return v.Type.AppendFloat(dst, v.Floats[i])
	case WideLane:
		return v.Type.appendWide(dst, v.Wides[i])
	}
	return v.Type.appendBytes(dst, v.Bytes(i))
}

// AppendInt appends the text of a value in the int lane.
func (t Type) AppendInt(dst []byte, v int64) []byte {
	if t.HasDate() && (v == t.Infinity() || v == -t.Infinity()) {
		return appendInfinity(dst, v)
	}
	switch t.Kind {
	case Bool:
		return strconv.AppendBool(dst, v != 0)
	case Decimal:
		return placePoint(strconv.AppendInt(dst, v, 10), len(dst), int(t.Scale))
	case Date:
		return appendDate(dst, v)
	case Time:
		if v < 0 {
			return appendClock(append(dst, '-'), -max(v, -math.MaxInt64), t.Scale)
		}
		return appendClock(dst, v, t.Scale)
	case Timestamp:
		days := FloorDiv(v, t.PerDay())
		return appendClock(append(appendDate(dst, days), ' '), v-days*t.PerDay(), t.Scale)
	}
	return strconv.AppendInt(dst, v, 10)
}

// AppendFloat appends the shortest digits that read back as v. A whole number
// keeps its ".0", so that a reader of the text still sees a float.
func (t Type) AppendFloat(dst []byte, v float64) []byte {
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return append(dst, "NaN"...)
	case math.IsInf(v, 1):
		return append(dst, "inf"...)
	case math.IsInf(v, -1):
		return append(dst, "-inf"...)
	case size >= 1e16, size < 1e-4 && v != 0:
		return strconv.AppendFloat(dst, v, 'e', -1, 8*t.Width())
	}
	start := len(dst)
	dst = strconv.AppendFloat(dst, v, 'f', -1, 8*t.Width())
	if bytes.IndexByte(dst[start:], '.') < 0 {
		dst = append(dst, ".0"...)
	}
	return dst
}

func (t Type) appendWide(dst []byte, v Wide) []byte {
	start := len(dst)
	if v.HighBits() == 0 {
		dst = strconv.AppendUint(dst, v.LowBits(), 10)
	} else {
		dst = v.BigInt().Append(dst, 10)
	}
	return placePoint(dst, start, int(t.Scale))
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

// appendBytes writes binary as printable ASCII, with \xNN for any other byte.
func (t Type) appendBytes(dst, v []byte) []byte {
	if t.Kind != Binary {
		return append(dst, v...)
	}
	const hex = "0123456789ABCDEF"
	for _, c := range v {
		if c < ' ' || c > '~' || c == '\\' || c == '\'' || c == '"' {
			dst = append(dst, '\\', 'x', hex[c>>4], hex[c&15])
		} else {
			dst = append(dst, c)
		}
	}
	return dst
}

func appendDate(dst []byte, days int64) []byte {
	year, month, day := Civil(days)
	if year < 0 {
		dst, year = append(dst, '-'), -year
	}
	dst = appendPair(appendPair(dst, int64(year/100)), int64(year%100))
	return append(dst, '-', byte('0'+month/10), byte('0'+month%10), '-', byte('0'+day/10), byte('0'+day%10))
}

func appendClock(dst []byte, v int64, scale uint8) []byte {
	seconds := v / Pow10[scale]
	nanos := (v - seconds*Pow10[scale]) * Pow10[9-scale]
	m, s := seconds/60%60, seconds%60
	dst = append(appendPair(dst, seconds/3600), ':', byte('0'+m/10), byte('0'+m%10), ':', byte('0'+s/10), byte('0'+s%10))
	if nanos == 0 {
		return dst
	}
	// The leading 1 keeps the fraction's zeros, and then gives way to the point.
	point := len(dst)
	dst = strconv.AppendInt(dst, 1e9+nanos, 10)
	dst[point] = '.'
	if nanos%1000 == 0 {
		return dst[:len(dst)-3]
	}
	return dst
}

// appendPair appends a number with at least two digits.
func appendPair(dst []byte, n int64) []byte {
	if n > 99 {
		return strconv.AppendInt(dst, n, 10)
	}
	return append(dst, byte('0'+n/10), byte('0'+n%10))
}
