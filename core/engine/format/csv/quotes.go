package csv

import (
	"errors"
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Some programs never quote, least of all in tab-separated files. A value of theirs that starts with a quote
// would take in every line up to the next inch mark:
//
//	30	"Heavy duty clamp	11
//	31	pipe 6"	10

// reviewQuotes reads a file again if its quotes joined lines or caused the error err.
// It reports whether they are ordinary characters after all. If not, it returns the error to show, if any.
func (s *surveyor) reviewQuotes(read *splitter, err error) (unquoted bool, _ error) {
	var ambiguity *infer.Ambiguity
	tabs := s.dialect.separator == '\t'
	suspect := err == nil && read.quotedBreak && (read.strayQuote || s.dialect.separator != ',') ||
		tabs && errors.As(err, &ambiguity) && s.yearsQuestion == nil
	if !suspect || s.Quotes != "" || s.dialect.noQuotes || s.dialect.width < 2 {
		return false, err
	}
	lines := s.readLines()
	switch {
	case !lines.even || lines.firstOpen < 0:
		return false, err
	case tabs && (err != nil || read.strayQuote):
		return true, nil
	case !tabs && !read.strayQuote && !lines.typed:
		return false, nil // The lines of an address may each happen to have a separator.
	}
	return false, infer.Ask(phrase.F("%s: a quote opens here and closes on a later line, but each line between them is also a whole row; "+
		"set the read option quotes=none if quotes are ordinary characters in this file, or quotes=double if they enclose values",
		s.where(lines.firstOpen)), "quotes=none", "quotes=double")
}

// lineReading is how a file looks when each line is a row.
type lineReading struct {
	even      bool  // Every line has the header's fields.
	typed     bool  // Some column has values, and none of them is a word.
	firstOpen int64 // The offset of the first field that opens with a quote and is not one quoted value, or -1.
}

func (s *surveyor) readLines() lineReading {
	found := lineReading{firstOpen: -1}
	w, err := s.Open(store.Unmetered(s.file.Blob), s.format.Start, s.format.End)
	if err != nil {
		return found
	}
	lines := &splitter{dialect: dialect{separator: s.dialect.separator, width: s.dialect.width, noQuotes: true}, window: w}
	hasValues, hasWords := make([]bool, lines.width), make([]bool, lines.width)
	var cells infer.Cells
	var classifier infer.Classifier
	for {
		n, err := lines.Next()
		if n == 0 {
			found.even = err == nil
			break
		}
		cells.Data = w.Data[:cap(w.Data)]
		for column := range lines.width {
			_ = lines.Cells(column, nil, &cells) // It has no error to give.
			for i := range n {
				cell, offset := cells.Bytes(i), w.Base+int64(cells.Extents[i].Start)
				if isLeftOpen(cell) && (found.firstOpen < 0 || offset < found.firstOpen) {
					found.firstOpen = offset
				}
				hasValues[column] = hasValues[column] || len(cell) > 0
				hasWords[column] = hasWords[column] || classifier.Class(cell) == infer.Words
			}
		}
	}
	for column := range hasValues {
		found.typed = found.typed || hasValues[column] && !hasWords[column]
	}
	return found
}

func isLeftOpen(cell []byte) bool {
	if len(cell) == 0 || cell[0] != '"' {
		return false
	}
	inside := cell[1:]
	quote := slices.Index(inside, '"')
	for quote >= 0 && quote+1 < len(inside) && inside[quote+1] == '"' {
		inside = inside[quote+2:]
		quote = slices.Index(inside, '"')
	}
	return quote < 0 || quote != len(inside)-1
}
