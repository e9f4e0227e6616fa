package infer

import (
	"bytes"
	"encoding/json"
	"math/bits"
	"slices"

	"github.com/scanlab/scanlab/core/engine/types"
)

// Class is the family that a single cell seems to belong to.
type Class uint8

// The classes.
const (
	Empty Class = iota // Nothing, spaces, or a word for a missing value.
	Number
	DateTime // A date, with or without a time.
	TimeOfDay
	Boolean
	Code // Digits that a number would not keep as they are, as in 007.
	Words
	classes
)

// Evidence records which types and notations a column's cells allow. The zero value has seen no cells.
type Evidence struct {
	counts [classes]int64
	first  [classes]*Example
	forms  Form
	nested nestedEvidence

	nullWords      int64
	firstNullWord  *Example
	malformed      *Example // Something like a JSON number that is none.
	padded         bool     // A cell has spaces around it.
	needlessQuotes bool     // A cell is quoted although it has no comma.
	verbatim       bool     // See Cells.Verbatim.
	freeJSON       bool     // See Cells.FreeJSON.

	decimalMarks [2]numbers // Read with a decimal point, and with a decimal comma.
	orders       [2]reading // Read with the day first, and with the month first.
	// ambiguous is the first cell that both readings accept, but as different values.
	ambiguous *Example

	hasTime bool // A date has a time.
	nanos   bool // A time has digits past microseconds.
	notISO  bool // A date or a time is not in ISO 8601.

	withZone, withoutZone *Example // A timestamp that names its zone, and a date or a timestamp that does not.
	beyondNanos           *Example // A date outside the range of nanosecond timestamps.
	firstNanos            *Example // A timestamp with digits past microseconds.
	infinities            int64
	latestShortYear       int // The latest year that two digits were taken for.
	latestShortDate       *Example

	scratch [2][]byte
}

// reading is one way to read a column.
type reading struct {
	counterexample *Example // The first cell of the column's class that rules it out.
}

// numbers sums up a column's numbers, as read with one decimal mark.
type numbers struct {
	reading
	wholeDigits, scales uint64 // A bit for each count of digits seen.
	longInteger         bool   // A whole number that a float would round.
	pastInt64           bool
	traits              trait
}

// mostMismatches is how many cells may differ in class from the rest before the column is certainly text.
const mostMismatches = 16

// IsText reports whether a CSV column is text, whatever its further cells hold.
func (g *Evidence) IsText() bool {
	_, _, mismatches := g.majority()
	return g.counts[Code] > 0 || mismatches > mostMismatches
}

// majority returns the commonest class that has a type, how many cells have it, and how many do not.
func (g *Evidence) majority() (class Class, fits, mismatches int64) {
	for c := Number; c < classes; c++ {
		mismatches += g.counts[c]
		if c < Code && g.counts[c] > fits {
			class, fits = c, g.counts[c]
		}
	}
	return class, fits, mismatches - fits
}

// Blank reports whether no cell held anything.
func (g *Evidence) Blank() bool {
	return slices.Max(g.counts[Number:]) == 0 && g.nullWords+g.infinities == 0
}

// Add takes in a batch.
func (g *Evidence) Add(c *Cells) {
	forms := c.formsSeen()
	g.forms, g.verbatim = g.forms|forms, g.verbatim || c.Verbatim
	g.freeJSON = g.freeJSON || c.FreeJSON
	g.addNested(c)
	if forms&^Missing == 0 || g.forms&Nested != 0 || g.IsText() {
		return
	}
	for i := 0; g.forms&Bare == 0 && !g.needlessQuotes && i < len(c.Forms); i++ {
		g.needlessQuotes = len(c.Bytes(i)) > 0 && bytes.IndexByte(c.Bytes(i), ',') < 0
	}
	switch {
	case g.counts[DateTime] > 0 && g.addFastDates(c):
		return
	case g.counts[DateTime] > 0:
	case g.counts[Number] > 0 && (!c.Typed || forms&Quoted == 0):
		if g.addFastNumbers(c) {
			return
		}
	case g.addFirst(c):
		return
	}
	g.addSlowly(c)
}

// addSlowly takes in the cells that have no shape. A date or a truth value that repeats the one before it says nothing new.
func (g *Evidence) addSlowly(c *Cells) {
	last, class := 0, Empty
	for i, s := range c.shapes {
		if s != 0 || c.Forms[i] == Missing {
			continue
		}
		if (class == DateTime || class == Boolean) && c.repeats(last, i) {
			g.counts[class]++
			continue
		}
		last, class = i, g.add(c, i)
		if class >= Code && g.IsText() {
			return
		}
	}
}

// addFirst classifies a column's first cells one by one, to choose the fast path for the rest.
// It reports whether it has taken in the whole batch.
func (g *Evidence) addFirst(c *Cells) bool {
	const few = 32
	if len(c.Forms) <= few || g.counts[Number] > 0 {
		_, shapes := c.results()
		clear(shapes)
		return false
	}
	for i := range few {
		if c.Forms[i] != Missing {
			g.add(c, i)
		}
	}
	extents, forms := c.Extents, c.Forms
	c.Extents, c.Forms = extents[few:], forms[few:]
	defer func() { c.Extents, c.Forms = extents, forms }()
	if g.counts[Number]+g.counts[DateTime] > 0 {
		g.Add(c)
		return true
	}
	for i := 0; i < len(c.Forms) && g.counts[Words] <= mostMismatches; i++ {
		if c.Forms[i] != Missing {
			g.add(c, i)
		}
	}
	return true
}

func (g *Evidence) addFastNumbers(c *Cells) (all bool) {
	comma := g.decimalMarks[0].counterexample != nil
	t := c.fastNumbers(Notation{DecimalComma: comma}.point(), false)
	if !comma && g.decimalMarks[1].counterexample == nil && t.scales > 1 {
		// While both decimal marks are possible, cells that have one need the slow path.
		clear(c.shapes)
		return false
	}
	for i := 0; i < len(g.decimalMarks) && t.count > 0; i++ {
		p := &g.decimalMarks[i]
		p.wholeDigits |= t.wholeDigits
		p.scales |= t.scales
		p.longInteger = p.longInteger || t.longInteger
		p.traits |= unbracketed
	}
	g.counts[Number] += int64(t.count)
	return t.count == len(c.shapes)
}

func (g *Evidence) addFastDates(c *Cells) (all bool) {
	found := c.fastDates()
	g.hasTime = g.hasTime || found.dates&(localTime|utcTime) != 0
	keepFirst := func(example **Example, wanted shape) {
		if *example == nil && found.dates&wanted != 0 {
			*example = c.Example(slices.IndexFunc(c.shapes, func(s shape) bool { return s&wanted != 0 }))
		}
	}
	keepFirst(&g.withZone, utcTime)
	keepFirst(&g.withoutZone, dateOnly|localTime)
	g.counts[DateTime] += int64(found.count)
	return found.count == len(c.shapes)
}

func (g *Evidence) add(c *Cells, i int) Class {
	class := g.classify(c, i)
	g.counts[class]++
	c.keepExample(&g.first[class], i)
	if c.Typed && c.Forms[i] == Bare && class >= Code && !json.Valid(c.Bytes(i)) {
		c.keepExample(&g.malformed, i)
	}
	return class
}

// digits is how many digits a decimal would need to hold every number.
func (n *numbers) digits() int { return bits.Len64(n.wholeDigits) - 1 + bits.Len64(n.scales) - 1 }

// typeOf returns the narrowest type that keeps every number, which is text where none does.
func (n *numbers) typeOf() types.Type {
	whole, scale := bits.Len64(n.wholeDigits)-1, bits.Len64(n.scales)-1
	// Prices have the same digits after the point throughout; measurements have as many as they need.
	fixed := n.scales&(n.scales-1) == 0 && (scale > 1 || whole+scale > floatDigits)
	switch {
	case n.traits&exponent != 0:
	case scale == 0 && (n.traits&spaced != 0 || n.traits&unbracketed == 0 || whole > types.MaxPrecision):
		return types.Of(types.Text)
	case scale == 0 && !n.pastInt64:
		return types.Of(types.Int64)
	case (fixed || n.longInteger) && whole+scale <= 18:
		return types.DecimalOf(18, scale)
	case (fixed || n.longInteger) && whole+scale <= types.MaxPrecision:
		return types.DecimalOf(types.MaxPrecision, scale)
	}
	return types.Of(types.Float64)
}
