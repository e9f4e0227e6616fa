package csv

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/spell"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// sampleRows is how many of a file's first rows show its dialect. Types come from all of them.
const sampleRows = 60

// row is one of a file's first rows that is not blank.
type row struct {
	start, end int64
	fields     []field
	filled     int  // Fields that hold something.
	afterGap   bool // A blank row comes before it.
}

type field struct {
	text   string
	mark   spell.Mark
	class  spell.Class
	padded bool // A space comes before it.
}

// sample is the first rows of a file, as one dialect splits them.
type sample struct {
	dialect
	rows  []row
	whole bool  // The rows are all that the file has, or as many as are wanted.
	err   error // What ended the sample early.
}

// opening is the start of a file's text.
type opening struct {
	text.Wrapping
	file  store.File
	head  []byte
	whole bool
	start int // Where rows may begin.
}

func (o *opening) split(d dialect) *sample {
	s := &sample{dialect: d, whole: o.whole}
	head := o.head[o.start:]
	if !o.whole {
		head = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	d.trim = d.separator != ' '
	w := text.WindowOn(head, int64(o.start), store.Unmetered(o.file.Blob), o.Wrapping)
	rows := &splitter{dialect: d, window: w}
	cells := spell.Cells{Data: w.Data[:cap(w.Data)]}
	gap := false
	var classifier spell.Classifier
	for len(s.rows) < sampleRows {
		r := row{start: w.Base + int64(rows.at), afterGap: gap}
		s.err = rows.split()
		if s.err != nil || rows.rows == 0 {
			return s
		}
		r.end = w.Base + int64(min(rows.at, len(head)))
		for column := range len(rows.marks) - 1 {
			padded := cells.Data[rows.marks[column]] == ' '
			_ = rows.Cells(column, nil, &cells) // It has no error to give.
			f := field{string(cells.Bytes(0)), cells.Marks[0], classifier.Class(cells.Bytes(0)), padded}
			r.fields, r.filled = append(r.fields, f), r.filled+table.Bit[int](f.mark != spell.Missing)
		}
		gap = r.filled == 0
		if !gap {
			s.rows = append(s.rows, r)
		}
	}
	s.whole = true
	return s
}

func (r *row) isComment() bool {
	return r.fields[0].mark == spell.Bare && (r.fields[0].text[0] == '#' || strings.HasPrefix(r.fields[0].text, "```"))
}

// usualWidth returns the commonest number of fields, and the share of rows that have it.
func (s *sample) usualWidth() (width int, share float64) {
	counts, all := map[int]int{}, 0
	for i := range s.rows {
		if n := len(s.rows[i].fields); n > 1 || !s.rows[i].isComment() {
			counts[n]++
			all++
			if counts[n] > counts[width] || counts[n] == counts[width] && n > width {
				width = n
			}
		}
	}
	return width, float64(counts[width]) / float64(max(1, all))
}

// hiveSeparator is that of Hive's text tables.
const hiveSeparator = 0x01

var separators = []byte{hiveSeparator, '\t', ';', '|', ','}

// sniff splits the first rows by each separator, and keeps the one that makes the best table.
func (o *opening) sniff(d dialect, quotesGiven bool) *sample {
	candidates := separators
	if d.separator != 0 {
		candidates = []byte{d.separator}
	}
	var best *sample
	bestScore := -1.0
	for _, d.separator = range candidates {
		if len(candidates) > 1 && d.separator != ',' && bytes.IndexByte(o.head, d.separator) < 0 {
			continue
		}
		s := o.split(d)
		if !quotesGiven && (d.separator == hiveSeparator || d.separator == '\t' && s.err != nil && o.whole) {
			// Hive's tables and tab-separated values have no quoting of their own.
			s = o.split(dialect{separator: d.separator, noQuotes: true})
		}
		if score := s.score(o.file.Path); score > bestScore || score == 0 && bestScore == 0 {
			best, bestScore = s, score
		}
	}
	return best
}

// score is 0 where the separator makes no table. Otherwise agreement among rows counts most, then a header that agrees too.
func (s *sample) score(name string) float64 {
	width, share := s.usualWidth()
	if len(s.rows) == 0 || width < 2 && len(s.rows[0].fields) < 2 {
		return 0
	}
	if width < 2 {
		return share / 100
	}
	top, named := s.findTable()
	if top > 0 && !s.rows[top-1].isComment() && !s.rows[top].afterGap && len(s.rows[top-1].fields) == 1 {
		// This is a title above a table, or the header of one column whose values hold the separator.
		uneven := slices.ContainsFunc(s.rows[top:], func(r row) bool { return len(r.fields) != width })
		if !named || !s.hasTypes(top, width) && (width == 2 || uneven || s.separator == '|' || s.rows[top].isPadded()) {
			return 0
		}
	}
	score := share + 0.2*float64(table.Bit[int](named && len(s.rows[top].fields) == width))
	if s.separator == '\t' && strings.EqualFold(path.Ext(name), ".tsv") {
		score += 0.1
	}
	// Where two separators fit alike, as in "a,b;c,d", the commas are likelier to be part of the values.
	if s.separator != ',' || !s.looksLikeDecimals() {
		score += 0.1 * (1 - 1/float64(width))
	}
	return score
}

func (s *sample) looksLikeDecimals() bool {
	last := s.rows[len(s.rows)-1].fields
	return slices.ContainsFunc(last, func(f field) bool {
		return f.mark == spell.Bare && strings.ContainsAny(f.text, ";\t") && (f.text[0]-'0' <= 9 || f.text[len(f.text)-1]-'0' <= 9)
	})
}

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
	if data == len(s.rows) || data-top > 8 {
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
	lone := r.filled == 1 && r.fields[0].mark != spell.Missing && r.fields[0].class == spell.Words
	return lone && (len(r.fields) == 1 || next.afterGap && next.isWords() || width > 2 && next.isWords() && next.filled > 1) ||
		len(r.fields) < width-1 && slices.ContainsFunc(s.rows[i+1:min(i+8, len(s.rows))], func(r row) bool { return r.filled == width && r.isWords() }) && s.hasTypes(i, width)
}

func (s *sample) hasTypes(top, width int) bool {
	return slices.ContainsFunc(s.columnClasses(top, width), func(c spell.Class) bool { return c != spell.Words })
}

func (r *row) isWords() bool {
	return !slices.ContainsFunc(r.fields, func(f field) bool { return f.mark != spell.Missing && f.class != spell.Words })
}

func (f field) family() spell.Class {
	if f.class == spell.Code {
		return spell.Number
	}
	return f.class
}

// columnClasses returns the class that most of each column's cells below the top row have.
func (s *sample) columnClasses(top, width int) []spell.Class {
	classes := make([]spell.Class, width)
	for column := range classes {
		var counts [spell.Words + 1]int
		for _, r := range s.rows[top+1:] {
			if column < len(r.fields) {
				counts[r.fields[column].family()]++
			}
		}
		classes[column] = spell.Words
		for class := spell.Number; class < spell.Words; class++ {
			if counts[class] > 0 && counts[class] >= counts[classes[column]] {
				classes[column] = class
			}
		}
	}
	return classes
}

// isData reports whether a row has a typed value where its column does, and nothing that the column's type rules out.
func (s *sample) isData(i int, classes []spell.Class) bool {
	r := &s.rows[i]
	last := &s.rows[len(s.rows)-1]
	fits := false
	for column, f := range r.fields[:min(len(r.fields), len(classes))] {
		if classes[column] == spell.Words || f.class == spell.Empty {
			continue
		}
		quotedAlone := f.mark == spell.Quoted && column < len(last.fields) && last.fields[column].mark == spell.Bare && !strings.Contains(f.text, ",")
		if f.family() != classes[column] || quotedAlone {
			return false
		}
		fits = true
	}
	return fits
}
