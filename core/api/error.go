package api

import (
	"errors"
	"unicode/utf16"

	"github.com/scanlab/scanlab/core/engine/input"
	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Error is why a call failed.
type Error struct {
	Message string `json:"message"`
	// Field names the part of the request at fault, such as "sql", "input" or "layouts.2".
	Field string `json:"field,omitempty"`
	// Place is the stretch of that field's text at fault.
	Place *Place `json:"place,omitempty"`
	// Suggestion is text that could stand in that place.
	Suggestion string `json:"suggestion,omitempty"`
	// Choices is set where a file can be read in several ways. Adding any one of them to Input.read settles that.
	Choices []string `json:"choices,omitempty"`
	// Sample is set where the work passes the memory budget. It is a value of Input.sample that should fit.
	Sample int `json:"sample,omitempty"`
	// Missing says that this binary lacks a part that the work needs, so the full one must be asked.
	Missing bool `json:"missing,omitempty"`
}

// Place is a stretch of text, counted in UTF-16 units as JavaScript counts.
type Place struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

func (e *Error) Error() string { return e.Message }

func asError(err error) *Error {
	var known *Error
	if errors.As(err, &known) {
		return known
	}
	e := &Error{Message: err.Error(), Missing: errors.Is(err, part.ErrAbsent)}
	var ambiguity *input.Ambiguity
	if errors.As(err, &ambiguity) {
		e.Choices = ambiguity.Choices
	}
	var placed *phrase.Mistake
	if errors.As(err, &placed) {
		e.Place = &Place{Start: utf16Len(placed.Text[:placed.Start]), End: utf16Len(placed.Text[:placed.End])}
		e.Suggestion = placed.Suggestion
	}
	return e
}

func utf16Len(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// InField blames a field of the request for err, unless err is nil or already blames one.
func InField(field string, err error) error {
	if err == nil {
		return nil
	}
	e := asError(err)
	if e.Field == "" {
		e.Field = field
	}
	return e
}

// BlameScan finds the field at fault for a failed scan: the query where the error points into it, or else the input.
func BlameScan(err error) error {
	var placed *phrase.Mistake
	if errors.As(err, &placed) {
		return InField("sql", err)
	}
	return InField("input", err)
}
