package infer

import (
	"bytes"
	"sync"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/valuetext"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// The fast path keeps to the range of nanosecond timestamps. The slow path must record a year outside it.
const firstYear, lastYear = 1678, 2261

// monthStarts holds the first day of each month of those years, and of one more.
var monthStarts = sync.OnceValue(func() *[12*(lastYear-firstYear+1) + 1]int32 {
	var starts [12*(lastYear-firstYear+1) + 1]int32
	for i := range starts {
		starts[i] = int32(calendar.Days(firstYear+i/12, i%12+1, 1))
	}
	return &starts
})

// A date is compared with zeros a word at a time. Adding a word of limits then sets the top bit of each byte that is too large.
const (
	monthZeros, monthLimits = 0x2D30302D30303030, 0x7F76767F76767676 // 0000-00-
	dayZeros, dayLimits     = 0x30303A3030203030, 0x767A7F76767F7676 // 00 00:00
	restZeros, restLimits   = 0x303030302E30303A, 0x767676767F767A7F // :00.0000

	// dayPairs picks the day, the hour and the minute, once each digit has been joined with the next.
	dayPairs = 0xFF<<48 | 0xFF<<24 | 0xFF
)

func overLimits(x, limits uint64) uint64 { return (x + limits | x) & topBits }

// fastDates reads each cell of the form 2026-09-14[ 08:47:26[.123456][zone]] as microseconds, in UTC where it has a zone.
func (c *Cells) fastDates() batchSummary {
	found := c.plainDates(c.Extents)
	if found.count == len(c.Extents) || !c.cutZones() {
		return found
	}
	c.plainDates(c.beforeZones)
	found = batchSummary{}
	for i, s := range c.shapes {
		if hasZone := c.beforeZones[i] != c.Extents[i]; hasZone && s == localTime {
			c.values[i] -= int64(c.zoneSeconds[i]) * 1e6
			s = utcTime
		} else if hasZone {
			s = 0
		}
		c.shapes[i] = s
		found.dates |= s
		found.count += kernels.Bit[int](s != 0)
	}
	return found
}

// cutZones finds the zone at the end of each cell that has no shape, and reports whether any has one.
func (c *Cells) cutZones() (found bool) {
	const upToSeconds = len("2026-09-14 08:47:26")
	c.beforeZones = append(c.beforeZones[:0], c.Extents...)
	c.zoneSeconds = kernels.Sized(c.zoneSeconds, len(c.Extents))
	for i, s := range c.shapes {
		if s != 0 || len(c.Bytes(i)) <= upToSeconds {
			continue
		}
		rest := c.Bytes(i)[upToSeconds:]
		if rest[0] == '.' {
			_, rest = digits(rest[1:])
		}
		if seconds, ok := valuetext.ParseZone(bytes.TrimPrefix(rest, []byte(" "))); ok {
			c.beforeZones[i].End -= uint32(len(rest))
			c.zoneSeconds[i] = int32(seconds)
			found = true
		}
	}
	return found
}

// plainDates is fastDates for some extents of Data whose only zone is Z.
func (c *Cells) plainDates(extents []vector.Extent) batchSummary {
	data := c.Data
	values, shapes := c.results()
	values, shapes = values[:len(extents)], shapes[:len(extents)]
	starts := monthStarts()
	// Neighbouring rows mostly share a month. Its length is 0 if it is none.
	var month, length uint64
	var first int64
	var seen shape
	count := 0
	for i, e := range extents {
		at, n := int(e.Start), e.End-e.Start
		shapes[i] = 0
		if n < 10 || at+32 > len(data) {
			continue
		}
		text := data[at : at+32 : at+32]
		if w := word(text, 0); w != month {
			x := w ^ monthZeros
			pairs := x*10 + x>>8
			inYear := pairs>>40&0xFF - 1
			number := (pairs&0xFF*100+pairs>>16&0xFF-firstYear)*12 + inYear
			month, length = w, 0
			if overLimits(x, monthLimits) == 0 && inYear < 12 && number < uint64(len(starts)-1) {
				first, length = int64(starts[number]-1)*microsPerDay, uint64(starts[number+1]-starts[number])
			}
		}
		x := word(text, 8) ^ dayZeros
		s, micros := dateOnly, int64(0)
		if n == 10 {
			x &= 0xFFFF
		} else {
			if text[10] == 'T' {
				x ^= (' ' ^ 'T') << 16
			}
			s = localTime
			if text[(n-1)%32] == 'Z' {
				n, s = n-1, utcTime
			}
			rest := word(text, 16) ^ restZeros
			if n == 19 {
				rest &= 0xFFFFFF
			} else {
				fraction := (word(text, 20) ^ zeros) & (1<<((8*n-8*20)&63) - 1)
				if n-21 > 5 || aboveNine(fraction) != 0 {
					continue
				}
				rest &= 0xFFFFFFFF
				micros = eightDigits(fraction << 16)
			}
			if overLimits(rest, restLimits) != 0 {
				continue
			}
			micros += int64((rest*10+rest>>8)>>8&0xFF) * 1e6
		}
		pairs := (x*10 + x>>8) & dayPairs
		if overLimits(x, dayLimits) != 0 || pairs&0xFF-1 >= length || pairs>>24&0xFF > 23 {
			continue
		}
		minutes := pairs * (24*60<<48 | 60<<24 | 1) >> 48
		values[i], shapes[i] = first+int64(minutes)*60e6+micros, s
		seen |= s
		count++
	}
	return batchSummary{count: count, dates: seen}
}
