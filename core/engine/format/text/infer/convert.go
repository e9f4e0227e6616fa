package infer

import (
	"math"
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Notation is how a column's values are written. The zero value reads what Scanlab writes.
type Notation struct {
	DecimalComma bool
	Order        Order
	// Century is the first of the hundred years in which two-digit years lie. 0 stands for 1969.
	Century int
	// ZoneOffset is how many seconds the times that name no zone are ahead of UTC.
	ZoneOffset int
	// Loose marks nested values that may leave out fields, or have them in any order.
	Loose bool
}

func (s Notation) point() byte {
	if s.DecimalComma {
		return ','
	}
	return '.'
}

// Convert makes dst the values of the cells. Text borrows their Data.
func (s Notation) Convert(c *Cells, f types.Field, dst *vector.Vector) error {
	t := f.Type
	dst.Reset(t, len(c.Extents))
	if s.Loose && t.Shape != nil {
		return normalizeNested(c, f, dst)
	}
	if t.Lane() == types.BytesLane && t.Kind != types.Binary {
		dst.Data = c.Data
		copy(dst.Extents, c.Extents)
		if c.formsSeen()&Missing == 0 {
			return nil
		}
		for i, form := range c.Forms {
			if form == Missing {
				dst.SetNull(i)
			}
		}
		return nil
	}
	if s.convertFast(c, dst) {
		return nil
	}
	scratch := make([]byte, 0, 64)
	last := -1 // The cell that value was parsed from.
	var value types.Value
	for i, shape := range c.shapes {
		switch {
		case shape != 0:
		case c.Forms[i] == Missing:
			dst.SetNull(i)
		case last >= 0 && c.repeats(last, i):
			dst.Set(i, value)
		default:
			var ok bool
			value, ok = s.Parse(t, c.Bytes(i), scratch)
			if !ok {
				e := c.Example(i)
				return phrase.Errorf("%s: %q in column %q can't be read as %s", e.Where(), e.Text, f.Name, t)
			}
			dst.Set(i, value)
			last = i
		}
	}
	return nil
}

// convertFast converts the cells that the fast path can read, and reports whether that was all of them.
// It leaves the shape of every other cell at 0.
func (s Notation) convertFast(c *Cells, dst *vector.Vector) bool {
	switch t := dst.Type; {
	case t.Kind == types.Float64:
		c.fastNumbers(s.point(), true)
		return c.toFloats(dst.Floats)
	case t.IsNumber() && t.Lane() == types.IntLane:
		found := c.fastNumbers(s.point(), true)
		digits := bits.Len64(found.wholeDigits) - 1 + int(t.Scale)
		lo, hi := t.Bounds()
		if found.count == dst.Len && found.scales == 1<<t.Scale && lo < 0 && digits <= mostDigits && kernels.Pow10[digits]-1 <= hi {
			dst.Ints, c.values = c.values, dst.Ints
			return true
		}
		return c.toExact(t, dst.Ints)
	case t.HasDate() && s.ZoneOffset == 0:
		if c.fastDates().count == dst.Len && t.Scale == 6 {
			dst.Ints, c.values = c.values, dst.Ints
			return true
		}
		return c.toDates(t, dst.Ints)
	}
	_, shapes := c.results()
	clear(shapes)
	return false
}

func (c *Cells) toFloats(dst []float64) bool {
	all, shapes := true, c.shapes[:len(dst)]
	for i, v := range c.values[:len(dst)] {
		switch s := shapes[i]; {
		case s == 0, v == 0 && c.Data[c.Extents[i].Start] == '-': // That zero has lost its sign.
			shapes[i], all = 0, false
		case v < 1<<53 && v > -1<<53:
			// Both operands are exact, so the quotient is rounded once.
			dst[i] = float64(v) / math.Pow10(s.scale())
		default:
			dst[i] = exactQuotient(v, s.scale())
		}
	}
	return all
}

func (c *Cells) toExact(t types.Type, dst []int64) bool {
	all := true
	shapes := c.shapes[:len(dst)]
	scale := int(t.Scale)
	lo, hi := t.Bounds()
	for i, v := range c.values[:len(dst)] {
		if s := shapes[i]; s != 0 && s.scale() == scale && v >= lo && v <= hi {
			dst[i] = v
		} else {
			shapes[i], all = 0, false
		}
	}
	return all
}

func (c *Cells) toDates(t types.Type, dst []int64) bool {
	all, shapes := true, c.shapes[:len(dst)]
	for i, v := range c.values[:len(dst)] {
		switch s := shapes[i]; {
		case s != 0 && t.Scale == 6:
			dst[i] = v
		case s == dateOnly && t.Kind == types.Date:
			dst[i] = v / microsPerDay
		case s != 0 && t.Scale == 9:
			dst[i] = v * 1000
		case s != 0 && t.Scale == 3:
			dst[i] = kernels.FloorDiv(v, 1000)
		default:
			shapes[i], all = 0, false
		}
	}
	return all
}

// Parse reads one cell. scratch is memory that it may use.
func (s Notation) Parse(t types.Type, text, scratch []byte) (types.Value, bool) {
	if t.Lane() == types.BytesLane {
		return t.Parse(text)
	}
	text = trim(text)
	if len(text) == 0 || isNullWord(text) {
		return types.Value{Null: true}, true
	}
	needsZone := s.ZoneOffset != 0 && t.HasDate() && !isInfiniteDate(text)
	if !needsZone && (!s.DecimalComma || !t.IsNumber()) {
		if v, ok := t.Parse(text); ok {
			return v, true
		}
	}
	ok := true
	switch {
	case t.IsNumber():
		text, _, ok = normalizeNumber(scratch[:0], text, s.point())
	case t.HasDate():
		text, _, ok = s.normalizeDate(scratch[:0], text)
		if needsZone {
			text = s.addZone(text)
		}
	case t.Kind == types.Time:
		text = normalizeTime(scratch[:0], text)
	}
	v, parsed := t.Parse(text)
	return v, ok && parsed
}

// Float reads a cell as a number under either decimal mark, or returns NaN.
func Float(text []byte) float64 {
	for _, s := range []Notation{{}, {DecimalComma: true}} {
		if v, ok := s.Parse(types.Of(types.Float64), text, nil); ok && !v.Null {
			return v.Float
		}
	}
	return math.NaN()
}
