// Package infer finds the types of the columns of text files, and converts their cells to values.
//
//	Cells ── Add ──▶ Evidence ── Resolve ──▶ Column ── Convert ──▶ vector.Vector
//
// Both passes first try a fast path on a whole batch, which reads plain numbers and ISO dates
// eight bytes at a time. Any other cell is normalized to the standard text of its type, and then parsed.
package infer

import (
	"bytes"
	"unicode/utf8"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Form says how a cell was written: not at all, without quotes, in quotes, or as nested JSON.
type Form uint8

// The forms are bits, so that a set of them is a Form too.
const (
	Missing Form = 1 << iota
	Bare
	Quoted
	Nested // A JSON object or array.
)

// Cells is a batch of one column's fields, with quotes and escapes removed.
type Cells struct {
	Data    []byte
	Extents []vector.Extent
	Forms   []Form
	// Typed is set for JSON, where quotes alone tell text from numbers and null is written in only one way.
	Typed bool
	// Verbatim is set where a JSON string is marked as text, whatever it looks like.
	Verbatim bool
	// FreeJSON is set where a JSON value is marked as having no shape.
	FreeJSON bool
	// File numbers the file among those of an input.
	File int
	// Places counts down how many more fields and elements inside JSON values may get a type. All columns share it.
	Places *int
	// MaxBytes bounds the text of a batch of nested values, once the fields that they lack are filled in. 0 is no bound.
	MaxBytes int

	// Base is the offset of Data in the file's text, and Where names the line at such an offset.
	Base  int64
	Where func(offset int64) string

	// What the fast path found in each cell.
	values []int64
	shapes []shape
	// Of timestamps: each cell without its zone, and how far that is ahead of UTC.
	beforeZones []vector.Extent
	zoneSeconds []int32
}

// Resize makes room for n cells, for the caller to set.
func (c *Cells) Resize(n int) {
	c.Extents, c.Forms = kernels.Sized(c.Extents, n), kernels.Sized(c.Forms, n)
}

// SetForms gives every cell the same form.
func (c *Cells) SetForms(form Form) { fill(c.Forms, form) }

func fill[T any](s []T, value T) {
	if len(s) > 0 {
		s[0] = value
	}
	for n := 1; n < len(s); n *= 2 {
		copy(s[n:], s[:n])
	}
}

// formsSeen returns the set of the cells' forms.
func (c *Cells) formsSeen() Form {
	forms := arrow.GetBytes(c.Forms)
	set := uint64(0)
	for ; len(forms) >= 16; forms = forms[16:] {
		set |= word(forms, 0) | word(forms, 8)
	}
	for _, form := range forms {
		set |= uint64(form)
	}
	set |= set >> 32
	set |= set >> 16
	return Form(set | set>>8)
}

// Bytes returns cell i.
func (c *Cells) Bytes(i int) []byte { return c.Data[c.Extents[i].Start:c.Extents[i].End] }

// repeats reports whether cell i is written as an earlier one is.
func (c *Cells) repeats(earlier, i int) bool {
	return c.Forms[i] == c.Forms[earlier] && bytes.Equal(c.Bytes(i), c.Bytes(earlier))
}

// Example is a cell that a message may quote.
type Example struct {
	Text   string
	offset int64
	where  func(int64) string
}

// Where names the example's line. It reads the file again to count the lines.
func (e *Example) Where() string { return e.where(e.offset) }

// Example returns cell i, cut short if it is long.
func (c *Cells) Example(i int) *Example {
	return &Example{Excerpt(c.Bytes(i)), c.Base + int64(c.Extents[i].Start), c.Where}
}

// keepExample makes cell i the example, unless one is set already.
func (c *Cells) keepExample(example **Example, i int) {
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
	if len(text) == 0 || isDigit(text[len(text)-1]) {
		return false
	}
	switch string(bytes.TrimLeft(text, "+-")) {
	case "NaN", "nan", "inf", "Inf", "Infinity":
		_, ok := types.Of(types.Float64).ParseFloat(text)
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
