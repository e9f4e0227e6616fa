package spell

import (
	"bytes"
	"encoding/json"
	"math/bits"
	"slices"

	"github.com/scanlab/scanlab/core/engine/table"
)

// Class is the family that a single cell seems to belong to.
type Class uint8

// The classes.
const (
	Empty Class = iota // Nothing, spaces, or a word for a missing value.
	Number
	Stamp // A date, with or without a time.
	Clock
	Truth
	Code // Digits whose spelling matters, as in 007.
	Words
	classes
)

// Guess gathers what a column's cells allow. The zero Guess has seen none.
type Guess struct {
	counts [classes]int64
	first  [classes]*Example
	marks  Mark
	nested nestedGuess

	nullWords     int64
	firstNullWord *Example
	malformed     *Example // Something like a JSON number that is none.
	padded        bool     // A cell has spaces around it.
	quotedAtWill  bool     // A cell has quotes that no comma calls for.
	verbatim      bool     // See Cells.Verbatim.
	freeJSON      bool     // See Cells.FreeJSON.

	points [2]numbers // Read with a decimal point, and with a decimal comma.
	orders [2]reading // Read with the day first, and with the month first.
	// torn is the first cell that both readings take, for different values.
	torn *Example

	timed, zoned, nanos, respelled bool

	far, firstNanos *Example // A date that nanoseconds don't reach, and one that has them.
	infinities      int64
	latestShortYear int // The latest year that two digits were taken for.
	latestShortDate *Example

	scratch [2][]byte
}

// reading is one way to read a column.
type reading struct {
	misfit *Example // The first cell of the column's class that rules it out.
}

type numbers struct {
	reading
	wholes, scales uint64 // A bit for each count of digits seen.
	longInteger    bool   // A whole number that a float would round.
	pastInt64      bool
	traits         trait
}

// patience is how many cells may be at odds with the rest before the column is plainly text.
const patience = 16

// Decided reports whether further cells of a CSV file can't change the guess.
func (g *Guess) Decided() bool {
	_, _, misfits := g.majority()
	return g.counts[Code] > 0 || misfits > patience
}

// majority returns the commonest class with a type, its cells, and the other cells.
func (g *Guess) majority() (class Class, fits, misfits int64) {
	for c := Number; c < classes; c++ {
		misfits += g.counts[c]
		if c < Code && g.counts[c] > fits {
			class, fits = c, g.counts[c]
		}
	}
	return class, fits, misfits - fits
}

// Blank reports whether no cell held anything.
func (g *Guess) Blank() bool {
	return slices.Max(g.counts[Number:]) == 0 && g.nullWords+g.infinities == 0
}

// Add takes in a batch.
func (g *Guess) Add(c *Cells) {
	marks := c.seen()
	g.marks, g.verbatim = g.marks|marks, g.verbatim || c.Verbatim
	g.freeJSON = g.freeJSON || c.FreeJSON
	g.addNested(c)
	if marks&^Missing == 0 || g.marks&Nested != 0 || g.Decided() {
		return
	}
	for i := 0; g.marks&Bare == 0 && !g.quotedAtWill && i < len(c.Marks); i++ {
		g.quotedAtWill = len(c.Bytes(i)) > 0 && bytes.IndexByte(c.Bytes(i), ',') < 0
	}
	switch {
	case g.counts[Stamp] > 0 && g.addPlainStamps(c):
		return
	case g.counts[Stamp] > 0:
	case g.counts[Number] > 0 && (!c.Typed || marks&Quoted == 0):
		if g.addPlainNumbers(c) {
			return
		}
	case g.addFirst(c):
		return
	}
	for i, s := range c.shapes {
		if s == 0 && c.Marks[i] != Missing {
			if class := g.add(c, i); class >= Code && g.Decided() {
				return
			}
		}
	}
}

// addFirst looks at the first cells one by one, so that the rest can take the plain reader that suits them.
func (g *Guess) addFirst(c *Cells) bool {
	const few = 32
	if len(c.Marks) <= few || g.counts[Number] > 0 {
		_, shapes := c.results()
		clear(shapes)
		return false
	}
	for i := range few {
		if c.Marks[i] != Missing {
			g.add(c, i)
		}
	}
	extents, marks := c.Extents, c.Marks
	c.Extents, c.Marks = extents[few:], marks[few:]
	defer func() { c.Extents, c.Marks = extents, marks }()
	if g.counts[Number]+g.counts[Stamp] > 0 {
		g.Add(c)
		return true
	}
	for i := 0; i < len(c.Marks) && g.counts[Words] <= patience; i++ {
		if c.Marks[i] != Missing {
			g.add(c, i)
		}
	}
	return true
}

func (g *Guess) addPlainNumbers(c *Cells) (all bool) {
	comma := g.points[0].misfit != nil
	t := c.plainNumbers(Spelling{DecimalComma: comma}.point())
	if !comma && g.points[1].misfit == nil && t.scales > 1 {
		// While both marks are possible, cells with a mark need a closer look.
		clear(c.shapes)
		return false
	}
	for i := 0; i < len(g.points) && t.count > 0; i++ {
		p := &g.points[i]
		p.wholes = p.wholes | t.wholes
		p.scales = p.scales | t.scales
		p.longInteger = p.longInteger || t.longInteger
		p.traits = p.traits | unbracketed
	}
	g.counts[Number] += int64(t.count)
	return t.count == len(c.shapes)
}

func (g *Guess) addPlainStamps(c *Cells) (all bool) {
	t := c.plainStamps()
	g.timed, g.zoned = g.timed || shape(t.scales)&withClock != 0, g.zoned || shape(t.scales)&withZone != 0
	g.counts[Stamp] += int64(t.count)
	return t.count == len(c.shapes)
}

func (g *Guess) add(c *Cells, i int) Class {
	class := g.classify(c, i)
	g.counts[class]++
	c.keep(&g.first[class], i)
	if c.Typed && c.Marks[i] == Bare && class >= Code && !json.Valid(c.Bytes(i)) {
		c.keep(&g.malformed, i)
	}
	return class
}

// digits is how many digits a decimal would need to hold every number.
func (n *numbers) digits() int { return bits.Len64(n.wholes) - 1 + bits.Len64(n.scales) - 1 }

// typeOf returns the narrowest type that keeps every number, which is text where none does.
func (n *numbers) typeOf() table.Type {
	whole, scale := bits.Len64(n.wholes)-1, bits.Len64(n.scales)-1
	// Prices have the same digits after the point throughout; measurements have as many as they need.
	fixed := n.scales&(n.scales-1) == 0 && (scale > 1 || whole+scale > 15)
	switch {
	case n.traits&exponent != 0:
	case scale == 0 && (n.traits&spaced != 0 || n.traits&unbracketed == 0 || whole > table.MaxPrecision):
		return table.Of(table.Text)
	case scale == 0 && !n.pastInt64:
		return table.Of(table.Int64)
	case (fixed || n.longInteger) && whole+scale <= 18:
		return table.DecimalOf(18, scale)
	case (fixed || n.longInteger) && whole+scale <= table.MaxPrecision:
		return table.DecimalOf(table.MaxPrecision, scale)
	}
	return table.Of(table.Float64)
}
