// Package spell reads values as people and programs spell them in text files.
//
//	Cells ──▶ Guess ── Settle ──▶ Column ── Convert ──▶ table.Vector
//
// Both guessing and converting first try a whole batch in the plainest spelling,
// eight bytes at a time. Any other cell is respelled as package table writes it,
// and then parsed there.
package spell

import (
	"bytes"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/table"
)

// Mark says how a cell was written.
type Mark uint8

// The marks are bits, so that a set of them is a Mark too.
const (
	Missing Mark = 1 << iota
	Bare
	Quoted
	Nested // A JSON object or array.
)

// Cells is a batch of one column's fields, with quotes and escapes removed.
type Cells struct {
	Data    []byte
	Extents []table.Extent
	Marks   []Mark
	// Typed is set for JSON, where quotes alone tell text from numbers and null has one spelling.
	Typed bool
	// Verbatim is set where a JSON string is marked as text, whatever it looks like.
	Verbatim bool
	// FreeJSON is set where a JSON value is marked as having no shape.
	FreeJSON bool
	// File numbers the file among those of an input.
	File int
	// Places counts down the places inside JSON values that may still get a type of their own. All columns share it.
	Places *int
	// MostBytes bounds the text of a batch of nested values, once the fields that they lack are filled in. 0 is no bound.
	MostBytes int

	// Base is the offset of Data in the file's text, and Where names the line at such an offset.
	Base  int64
	Where func(offset int64) string

	// What the plain readers found in each cell.
	values []int64
	shapes []shape
}

// Resize makes room for n cells, for the caller to set.
func (c *Cells) Resize(n int) {
	c.Extents, c.Marks = table.Sized(c.Extents, n), table.Sized(c.Marks, n)
}

// SetMarks gives every cell one mark.
func (c *Cells) SetMarks(mark Mark) {
	if len(c.Marks) > 0 {
		c.Marks[0] = mark
	}
	for n := 1; n < len(c.Marks); n *= 2 {
		copy(c.Marks[n:], c.Marks[:n])
	}
}

// seen returns the set of the cells' marks.
func (c *Cells) seen() (set Mark) {
	m := c.Marks
	for ; len(m) >= 8; m = m[8:] {
		set |= m[0] | m[1] | m[2] | m[3] | m[4] | m[5] | m[6] | m[7]
	}
	for _, mark := range m {
		set |= mark
	}
	return set
}

// Bytes returns cell i.
func (c *Cells) Bytes(i int) []byte { return c.Data[c.Extents[i].Start:c.Extents[i].End] }

// Example is a cell that a message may quote.
type Example struct {
	Text   string
	offset int64
	where  func(int64) string
}

// Where names the example's line, which takes reading the file again.
func (e *Example) Where() string { return e.where(e.offset) }

// Example returns cell i, cut short if it is long.
func (c *Cells) Example(i int) *Example {
	return &Example{Excerpt(c.Bytes(i)), c.Base + int64(c.Extents[i].Start), c.Where}
}

// keep makes cell i the example, unless there is one.
func (c *Cells) keep(example **Example, i int) {
	if *example == nil {
		*example = c.Example(i)
	}
}

// Excerpt returns as much of a text as a message should quote.
func Excerpt(text []byte) string {
	end := 60
	if len(text) <= end {
		return string(text)
	}
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return string(text[:end]) + "…"
}

func trim(text []byte) []byte { return bytes.TrimSpace(text) }

// isNullWord reports whether a word stands for a missing value among numbers or dates. Among text it is text.
func isNullWord(text []byte) bool {
	switch string(text) {
	case "NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "Null", "None", "NaT", `\N`, "-":
		return true
	}
	return false
}

func isFloatWord(text []byte) bool {
	switch string(bytes.TrimLeft(text, "+-")) {
	case "NaN", "nan", "inf", "Inf", "Infinity":
		_, ok := table.Of(table.Float64).ParseFloat(text)
		return ok
	}
	return false
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// digits splits text after its leading digits.
func digits(text []byte) (run, rest []byte) {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return text[:n], text[n:]
}
