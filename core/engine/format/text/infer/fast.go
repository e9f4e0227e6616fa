package infer

import (
	"encoding/binary"
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/kernels"
)

// shape is what the fast path saw in a cell, or 0 if it can't read the cell.
// For a number it is the digits before the point times 256, plus those after.
type shape uint16

// The shapes of dates.
const (
	dateOnly shape = 1 << iota
	localTime
	utcTime
)

func (s shape) whole() int { return int(s >> 8) }
func (s shape) scale() int { return int(s & 63) }

const (
	eachByte = 0x0101010101010101
	topBits  = 0x80 * eachByte
	zeros    = '0' * eachByte

	microsPerDay = 86400e6
)

// aboveNine sets the top bit of each byte of a word that is above 9. Bytes after the first such byte may be set wrongly.
func aboveNine(w uint64) uint64 { return (w + 0x76*eachByte | w) & topBits }

// eightDigits returns the number whose eight digits are the bytes of a word, the first digit in the lowest byte.
func eightDigits(w uint64) int64 {
	w = (w * (10<<8 + 1) >> 8) & 0x00FF00FF00FF00FF
	w = (w * (100<<16 + 1) >> 16) & 0x0000FFFF0000FFFF
	return int64(w * (10000<<32 + 1) >> 32)
}

func (c *Cells) results() ([]int64, []shape) {
	c.values, c.shapes = kernels.Sized(c.values, len(c.Extents)), kernels.Sized(c.shapes, len(c.Extents))
	return c.values, c.shapes
}

// batchSummary sums up the plain cells of a batch.
type batchSummary struct {
	count int
	// A bit for each count of digits seen before the point, and after it.
	wholeDigits, scales uint64
	longInteger         bool  // A whole number that a float would round.
	dates               shape // The set of the dates' shapes.
}

// fastNumbers reads each cell of the form -12.5, with at most 18 digits and no
// leading zero, as its digits without the point.
func (c *Cells) fastNumbers(point byte) (t batchSummary) {
	data, extents := c.Data, c.Extents
	values, shapes := c.results()
	values, shapes = values[:len(extents)], shapes[:len(extents)]
	for i, e := range extents {
		at := int(e.Start)
		end := int(e.End)
		sign := int64(1)
		shapes[i] = 0
		if at == end || at+9 > len(data) {
			continue
		}
		w := binary.LittleEndian.Uint64(data[at : at+8])
		if byte(w) == '-' {
			at, sign = at+1, -1
			w = binary.LittleEndian.Uint64(data[at : at+8])
		}
		if uint(end-at-1) >= 8 {
			if v, s := longNumber(data[at:end], point); s != 0 {
				values[i], shapes[i] = sign*v, s
				t.count++
				t.wholeDigits |= 1 << (s.whole() & 63)
				t.scales |= 1 << s.scale()
				t.longInteger = t.longInteger || s > floatDigits<<8 && s.scale() == 0
			}
			continue
		}
		// The shift drops what follows the cell, and pads the number with zeros in front.
		x := (w ^ zeros) << (uint(64-8*(end-at)) & 63)
		whole := end - at
		scale := 0
		if odd := aboveNine(x); odd != 0 {
			shift := uint(bits.TrailingZeros64(odd)) & 56
			scale = 7 - int(shift>>3)
			whole -= scale + 1
			if odd&(odd-1) != 0 || byte(x>>shift) != point^'0' || scale == 0 || whole == 0 {
				continue
			}
			before := uint64(1)<<shift - 1
			x = x&(^before<<8) | x&before<<8
		}
		if byte(w) != '0' || whole == 1 {
			values[i], shapes[i] = sign*eightDigits(x), shape(whole<<8|scale)
			t.count++
			t.wholeDigits |= 1 << (whole & 63)
			t.scales |= 1 << (scale & 63)
		}
	}
	return t
}

func longNumber(text []byte, point byte) (v int64, s shape) {
	whole, scale := len(text), 0
	for i, c := range text {
		switch {
		case isDigit(c):
			v = v*10 + int64(c-'0')
		case c == point && scale == 0 && i < len(text)-1:
			whole, scale = i, len(text)-1-i
		default:
			return 0, 0
		}
	}
	if whole == 0 || whole+scale > 18 || whole > 1 && text[0] == '0' {
		return 0, 0
	}
	return v, shape(whole<<8 | scale)
}

// The words of "0000-00-" and "00:00:00", and the bytes of each that hold no digit.
const (
	monthWord, monthMarks = 0x2D30302D30303030, 0xFF0000FF00000000
	clockWord, clockMarks = 0x30303A30303A3030, 0x0000FF0000FF0000
)

// fastDates reads each cell of the form 2026-09-14[ 08:47:26[.123456][Z]] as microseconds.
func (c *Cells) fastDates() (t batchSummary) {
	data, extents := c.Data, c.Extents
	values, shapes := c.results()
	values, shapes = values[:len(extents)], shapes[:len(extents)]
	// Neighbouring rows mostly share a month, whose first day is worked out once.
	month := uint64(0)
	first := int64(0)
	length := uint64(0)
	for i, e := range extents {
		at, n := int(e.Start), int(e.End-e.Start)
		shapes[i] = 0
		if n < 10 || at+32 > len(data) {
			continue
		}
		text := (*[32]byte)(data[at : at+32])
		if w := binary.LittleEndian.Uint64(text[:]); w != month {
			month = w
			first, length = monthOf(w)
		}
		day := uint64(text[8]-'0')*10 + uint64(text[9]-'0') - 1
		if day >= length || !isDigit(text[9]) {
			continue
		}
		v, s := (first+int64(day))*microsPerDay, dateOnly
		if n > 10 {
			x := binary.LittleEndian.Uint64(text[11:]) ^ clockWord
			pairs := x*10 + x>>8
			hour := pairs & 0xFF
			minute := pairs >> 24 & 0xFF
			second := pairs >> 48 & 0xFF
			if n < 19 || text[10] != ' ' && text[10] != 'T' || x&clockMarks|aboveNine(x) != 0 || hour > 23 || minute > 59 || second > 59 {
				continue
			}
			v, s = v+int64(hour*3600+minute*60+second)*1e6, localTime
			if data[at+n-1] == 'Z' {
				n, s = n-1, utcTime
			}
			if n > 19 {
				fraction := (binary.LittleEndian.Uint64(text[20:]) ^ zeros) & (1<<(uint(8*(n-20))&63) - 1)
				if text[19] != '.' || n == 20 || n > 26 || aboveNine(fraction) != 0 {
					continue
				}
				v += eightDigits(fraction << 16)
			}
		}
		values[i] = v
		shapes[i] = s
		t.count++
		t.dates |= s
	}
	return t
}

// monthOf returns the first day and the length of a month, given the eight bytes "2026-09-". The length is 0
// for any other text, and for a year outside the range of nanosecond timestamps, which the slow path must record.
func monthOf(w uint64) (firstDay int64, length uint64) {
	x := w ^ monthWord
	pairs := x*10 + x>>8
	year, month := int(pairs&0xFF*100+pairs>>16&0xFF), int(pairs>>40&0xFF)
	if x&monthMarks|aboveNine(x) != 0 || month < 1 || month > 12 || year < 1678 || year > 2261 {
		return 0, 0
	}
	firstDay = calendar.Days(year, month, 1)
	return firstDay, uint64(calendar.Days(year+month/12, month%12+1, 1) - firstDay)
}
