package spell

import (
	"bytes"

	"github.com/scanlab/scanlab/core/engine/table"
)

// Classifier tells the class of single cells.
type Classifier struct {
	guess Guess
	cells Cells
}

// Class returns the class of a CSV field.
func (k *Classifier) Class(text []byte) Class {
	k.cells.Resize(1)
	k.cells.Data, k.cells.Extents[0], k.cells.Marks[0] = text, table.Extent{End: uint32(len(text))}, Bare
	return k.guess.classify(&k.cells, 0)
}

// classify looks closely at one cell, and records what it rules out.
func (g *Guess) classify(c *Cells, i int) Class {
	text := c.Bytes(i)
	inString := c.Typed && c.Marks[i] == Quoted
	if !c.Typed {
		text = trim(text)
		g.padded = g.padded || len(text) < len(c.Bytes(i))
		if len(text) == 0 {
			return Empty
		} else if isNullWord(text) {
			g.nullWords++
			c.keep(&g.firstNullWord, i)
			return Empty
		}
	}
	if _, ok := table.Of(table.Bool).ParseInt(text); ok && !inString {
		return Truth
	}
	if !inString || isFloatWord(text) {
		if class := g.addNumber(c, i, text); class != Words {
			return class
		}
	}
	if len(text) < 4 || len(text) > 48 {
		return Words
	}
	if isInfiniteDate(text) {
		g.infinities++
		return Empty
	}
	if g.addStamp(c, i, text) {
		return Stamp
	}
	g.scratch[0] = respellClock(g.scratch[0][:0], text)
	if isClock(g.scratch[0]) {
		_, nanos := clockTraits(g.scratch[0])
		g.nanos, g.respelled = g.nanos || nanos, g.respelled || len(text) < 8
		return Clock
	}
	return Words
}

func (g *Guess) addNumber(c *Cells, i int, text []byte) Class {
	var found [2]number
	var ok [2]bool
	for k, point := range []byte{'.', ','} {
		g.scratch[k], found[k], ok[k] = respellNumber(g.scratch[k][:0], text, point)
	}
	switch {
	case !ok[0] && !ok[1]:
		return Words
	case ok[0] && found[0].traits&code != 0, !ok[0] && found[1].traits&code != 0:
		return Code
	case ok[0] && ok[1] && !bytes.Equal(g.scratch[0], g.scratch[1]):
		c.keep(&g.torn, i)
	}
	for k, n := range found {
		p := &g.points[k]
		if !ok[k] {
			c.keep(&p.misfit, i)
			continue
		}
		p.traits |= n.traits
		if n.traits&exponent != 0 {
			continue
		}
		p.wholes, p.scales = p.wholes|1<<min(63, n.whole), p.scales|1<<min(63, n.scale)
		if n.scale == 0 && n.whole > 15 {
			_, fits := table.Of(table.Int64).ParseInt(g.scratch[k])
			p.longInteger, p.pastInt64 = true, p.pastInt64 || !fits
		}
	}
	return Number
}

func (g *Guess) addStamp(c *Cells, i int, text []byte) bool {
	var ok [2]bool
	var form dateForm
	for k := 0; k == 0 || k == 1 && form.ordered; k++ {
		g.scratch[k], form, ok[k] = Spelling{Order: Order(k)}.respellStamp(g.scratch[k][:0], text)
		if ok[k] {
			_, ok[k] = table.Of(table.Timestamp).ParseInt(g.scratch[k])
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
			c.keep(&g.orders[k].misfit, i)
		}
	}
	if ok[0] && ok[1] && !bytes.Equal(g.scratch[0], g.scratch[1]) {
		c.keep(&g.torn, i)
	}
	iso := g.scratch[table.Bit[int](!ok[0])]
	g.respelled = g.respelled || !bytes.HasPrefix(text, iso[:10])
	if _, reached := (table.Type{Kind: table.Timestamp, Scale: 9}).ParseInt(iso); !reached {
		c.keep(&g.far, i)
	}
	if at := bytes.IndexAny(iso, " Tt"); at >= 0 {
		zoned, nanos := clockTraits(iso[at:])
		if nanos {
			c.keep(&g.firstNanos, i)
		}
		g.timed = true
		g.zoned = g.zoned || zoned
		g.nanos = g.nanos || nanos
	}
	return true
}
