package csv

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
)

// mostHeaderRows is how many rows may stand between a title or a header and the data.
const mostHeaderRows = 8

// findTable returns the first row of the table, and whether that row is a header. Any rows before it are titles.
func (s *sample) findTable() (top int, named bool) {
	width, _ := s.usualWidth()
	for top < len(s.rows)-1 && s.isTitle(top, width) {
		top++
	}
	classes := s.columnClasses(top, width)
	data := top
	for data < len(s.rows) && !s.isData(data, classes) {
		data++
	}
	if data == len(s.rows) || data-top > mostHeaderRows {
		return top, true
	}
	if data == top {
		return top, s.yearsAt(top) == yearsHeader
	}
	// Of the rows above the data, the fullest names the columns; a row of group names has gaps.
	for i := top + 1; i < data; i++ {
		if s.rows[i].filled > s.rows[top].filled && (s.rows[top].filled < width-1 || width <= 3) && s.rows[i].isWords() {
			top = i
		}
	}
	return top, true
}

// isTitle reports whether row i stands above the table, whose rows have this width.
func (s *sample) isTitle(i, width int) bool {
	r, next := &s.rows[i], &s.rows[i+1]
	switch {
	case r.isComment() && len(r.fields) != width:
		return true
	case width < 2:
		return false
	case len(r.fields) < width && next.afterGap:
		return true
	}
	lone := r.filled == 1 && r.fields[0].form != infer.Missing && r.fields[0].class == infer.Words
	if lone && (len(r.fields) == 1 || next.isWords() && (next.afterGap || width > 2 && next.filled > 1)) {
		return true
	}
	isHeader := func(r row) bool { return r.filled == width && r.isWords() }
	below := s.rows[i+1 : min(i+mostHeaderRows, len(s.rows))]
	return len(r.fields) < width-1 && slices.ContainsFunc(below, isHeader) && s.hasTypes(i, width)
}

// hasTypes reports whether some column below the top row is not text.
func (s *sample) hasTypes(top, width int) bool {
	return slices.ContainsFunc(s.columnClasses(top, width), func(c infer.Class) bool { return c != infer.Words })
}

func (r *row) isWords() bool {
	return !slices.ContainsFunc(r.fields, func(f field) bool { return f.form != infer.Missing && f.class != infer.Words })
}

// family is the field's class, with codes counted as numbers.
func (f field) family() infer.Class {
	if f.class == infer.Code {
		return infer.Number
	}
	return f.class
}

// columnClasses returns the class that most of each column's cells below the top row have.
func (s *sample) columnClasses(top, width int) []infer.Class {
	classes := make([]infer.Class, width)
	for column := range classes {
		var counts [infer.Words + 1]int
		for _, r := range s.rows[top+1:] {
			if column < len(r.fields) {
				counts[r.fields[column].family()]++
			}
		}
		classes[column] = infer.Words
		for class := infer.Number; class < infer.Words; class++ {
			if counts[class] > 0 && counts[class] >= counts[classes[column]] {
				classes[column] = class
			}
		}
	}
	return classes
}

// isData reports whether a row has a typed value where its column does, and nothing that the column's type rules out.
func (s *sample) isData(i int, classes []infer.Class) bool {
	r := &s.rows[i]
	last := &s.rows[len(s.rows)-1]
	fits := false
	for column, f := range r.fields[:min(len(r.fields), len(classes))] {
		if classes[column] == infer.Words || f.class == infer.Empty {
			continue
		}
		bareBelow := column < len(last.fields) && last.fields[column].form == infer.Bare
		quotedAlone := f.form == infer.Quoted && bareBelow && !strings.Contains(f.text, ",")
		if f.family() != classes[column] || quotedAlone {
			return false
		}
		fits = true
	}
	return fits
}
