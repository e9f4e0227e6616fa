package infer

import (
	"bytes"

	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Classifier tells the class of single cells.
type Classifier struct {
	evidence Evidence
	cells    Cells
}

// Class returns the class of a CSV field.
func (k *Classifier) Class(text []byte) Class {
	k.cells.Resize(1)
	k.cells.Data = text
	k.cells.Extents[0] = vector.Extent{End: uint32(len(text))}
	k.cells.Forms[0] = Bare
	return k.evidence.classify(&k.cells, 0)
}

// classify is the slow path for one cell. It returns the cell's class, and records which readings the cell rules out.
func (g *Evidence) classify(c *Cells, i int) Class {
	text := c.Bytes(i)
	inString := c.Typed && c.Forms[i] == Quoted
	if !c.Typed {
		text = trim(text)
		g.padded = g.padded || len(text) < len(c.Bytes(i))
		if len(text) == 0 {
			return Empty
		} else if isNullWord(text) {
			g.nullWords++
			c.keepExample(&g.firstNullWord, i)
			return Empty
		}
	}
	if _, ok := types.Of(types.Bool).ParseInt(text); ok && !inString {
		return Boolean
	}
	// No number has a colon, and most other cells that get here are times.
	if bytes.IndexByte(text, ':') < 0 && (!inString || isFloatWord(text)) {
		if class := g.addNumber(c, i, text); class != Words {
			return class
		}
	}
	const shortestTime, longestTimestamp = len("8:47"), 48
	if len(text) < shortestTime || len(text) > longestTimestamp {
		return Words
	}
	if isInfiniteDate(text) {
		g.infinities++
		return Empty
	}
	if g.addDate(c, i, text) {
		return DateTime
	}
	g.scratch[0] = normalizeTime(g.scratch[0][:0], text)
	if isTime(g.scratch[0]) {
		_, nanos := timeTraits(g.scratch[0])
		g.nanos = g.nanos || nanos
		g.notISO = g.notISO || len(text) < len("08:47:26")
		return TimeOfDay
	}
	return Words
}

// addNumber reads a cell with a decimal point, and again with a decimal comma.
func (g *Evidence) addNumber(c *Cells, i int, text []byte) Class {
	var found [2]number
	var ok [2]bool
	for k, point := range []byte{'.', ','} {
		g.scratch[k], found[k], ok[k] = normalizeNumber(g.scratch[k][:0], text, point)
	}
	switch {
	case !ok[0] && !ok[1]:
		return Words
	case ok[0] && found[0].traits&code != 0, !ok[0] && found[1].traits&code != 0:
		return Code
	case ok[0] && ok[1] && !bytes.Equal(g.scratch[0], g.scratch[1]):
		c.keepExample(&g.ambiguous, i)
	}
	for k, n := range found {
		p := &g.decimalMarks[k]
		if !ok[k] {
			c.keepExample(&p.counterexample, i)
			continue
		}
		p.traits |= n.traits
		if n.traits&exponent != 0 {
			continue
		}
		p.wholeDigits |= 1 << min(63, n.whole)
		p.scales |= 1 << min(63, n.scale)
		if n.scale == 0 && n.whole > floatDigits {
			_, fits := types.Of(types.Int64).ParseInt(g.scratch[k])
			p.longInteger, p.pastInt64 = true, p.pastInt64 || !fits
		}
	}
	return Number
}

// addDate reads a cell as a date with the day first and, if the order is open, again with the month first.
func (g *Evidence) addDate(c *Cells, i int, text []byte) bool {
	var ok [2]bool
	var form dateForm
	for k := 0; k == 0 || k == 1 && form.ordered; k++ {
		g.scratch[k], form, ok[k] = Notation{Order: Order(k)}.normalizeDate(g.scratch[k][:0], text)
		if ok[k] {
			_, ok[k] = types.Of(types.Timestamp).ParseInt(g.scratch[k])
		}
	}
	if !ok[0] && !ok[1] {
		return false
	}
	if form.shortYear > g.latestShortYear {
		g.latestShortYear, g.latestShortDate = form.shortYear, c.Example(i)
	}
	for k := 0; k < len(ok) && form.ordered; k++ {
		if !ok[k] {
			c.keepExample(&g.orders[k].counterexample, i)
		}
	}
	if ok[0] && ok[1] && !bytes.Equal(g.scratch[0], g.scratch[1]) {
		c.keepExample(&g.ambiguous, i)
	}
	iso := g.scratch[DayFirst]
	if !ok[DayFirst] {
		iso = g.scratch[MonthFirst]
	}
	g.addISO(c, i, text, iso)
	return true
}

// addISO records the range, the precision and the zone of a cell, given its text and its ISO 8601 form.
func (g *Evidence) addISO(c *Cells, i int, text, iso []byte) {
	g.notISO = g.notISO || !bytes.HasPrefix(text, iso[:len("2026-09-14")])
	if !fitsNanos(iso) {
		c.keepExample(&g.beyondNanos, i)
	}
	var zoned, nanos bool
	if at := bytes.IndexAny(iso, " Tt"); at >= 0 {
		zoned, nanos = timeTraits(iso[at:])
		g.hasTime = true
	}
	if nanos {
		g.nanos = true
		c.keepExample(&g.firstNanos, i)
	}
	if zoned {
		c.keepExample(&g.withZone, i)
	} else {
		c.keepExample(&g.withoutZone, i)
	}
}

// fitsNanos reports whether a timestamp of nanoseconds can hold a valid one in ISO 8601.
func fitsNanos(iso []byte) bool {
	if year, _, ok := cutDatePart(iso); ok && year.value >= firstYear && year.value <= lastYear {
		return true
	}
	_, fits := types.Type{Kind: types.Timestamp, Scale: 9}.ParseInt(iso)
	return fits
}
