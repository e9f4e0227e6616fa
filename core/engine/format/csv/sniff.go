package csv

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/store"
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
	form   infer.Form
	class  infer.Class
	padded bool // A space comes before it.
}

// sample is the first rows of a file, as one dialect splits them.
type sample struct {
	dialect
	rows  []row
	whole bool  // The rows are all that the file has, or as many as are wanted.
	err   error // What ended the sample early.
}

// fileStart is the start of a file's text, from which its dialect is found.
type fileStart struct {
	text.Wrapping
	file  store.File
	head  []byte
	whole bool
	start int // Where rows may begin.
}

func (o *fileStart) split(d dialect) *sample {
	s := &sample{dialect: d, whole: o.whole}
	head := o.head[o.start:]
	if !o.whole {
		head = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	d.trim = d.separator != ' '
	w := text.WindowOn(head, int64(o.start), store.Unmetered(o.file.Blob), o.Wrapping)
	rows := &splitter{dialect: d, window: w}
	cells := infer.Cells{Data: w.Data[:cap(w.Data)]}
	gap := false
	var classifier infer.Classifier
	for len(s.rows) < sampleRows {
		r := row{start: w.Base + int64(rows.at), afterGap: gap}
		s.err = rows.split()
		if s.err != nil || rows.rows == 0 {
			return s
		}
		r.end = w.Base + int64(min(rows.at, len(head)))
		for column := range len(rows.bounds) - 1 {
			padded := cells.Data[rows.bounds[column]] == ' '
			_ = rows.Cells(column, nil, &cells) // It has no error to give.
			value := cells.Bytes(0)
			f := field{text: string(value), form: cells.Forms[0], class: classifier.Class(value), padded: padded}
			r.fields = append(r.fields, f)
			if f.form != infer.Missing {
				r.filled++
			}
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
	return r.fields[0].form == infer.Bare && (r.fields[0].text[0] == '#' || strings.HasPrefix(r.fields[0].text, "```"))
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
func (o *fileStart) sniff(d dialect, quotesGiven bool) *sample {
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

// score rates a separator, with 0 for one that makes no table.
// It counts most that rows have the same width, and next that a header has that width too.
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
	score := share
	if named && len(s.rows[top].fields) == width {
		score += 0.2
	}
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
		return f.form == infer.Bare && strings.ContainsAny(f.text, ";\t") && (f.text[0]-'0' <= 9 || f.text[len(f.text)-1]-'0' <= 9)
	})
}
