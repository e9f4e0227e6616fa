package csv

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

func (s *surveyor) readHeader(first *sample) {
	top, named := first.findTable()
	width, _ := first.usualWidth()
	if first.score("") == 0 && s.Options.Separator == "" {
		first.oneColumn()
		top, named = first.findTable()
	}
	if s.Skip != nil {
		top, named = 0, !first.isData(0, first.columnClasses(0, width)) || first.yearsAt(0) == yearsHeader
	}
	switch {
	case s.Header != "":
		named = s.Header == "on"
	case first.separator == hiveSeparator:
		top, named = 0, false
	case first.yearsAt(top) == yearsUnclear && first.isData(top, first.columnClasses(top, width)):
		s.yearsQuestion = s.askAboutYears(first.rows[top])
	case named && !first.hasTypes(top, width):
		s.compareHeader(first.rows[top])
	}
	header, data := first.rows[top], first.rows[top:]
	s.dialect, s.format.Start = first.dialect, header.start
	written := make([]string, len(header.fields))
	if named {
		data = data[1:]
		s.format.Start, written = header.end, headerNames(header, data)
	} else if s.Blank != "skip" && top == 0 {
		s.format.Start = int64(s.start)
	}
	if s.Subheader != nil && *s.Subheader > 0 && len(data) > 0 {
		n := min(*s.Subheader, len(data))
		s.format.Start, data = data[n-1].end, data[n:]
		s.Note(phrase.T("Left out"), phrase.N(n, "%s row under the header", "%s rows under the header"))
	}
	s.names = types.HeaderNames(written)
	for named && s.unnamed < len(written)-1 && written[len(written)-1-s.unnamed] == "" {
		s.unnamed++
	}
	s.setDialect(header, data, named)
	s.noteHeader(first.rows[:top], written, named)
}

// compareHeader adds a caution if files that are all text have different first lines. They may be parts of a table without a header.
func (s *surveyor) compareHeader(header row) {
	names := headerNames(header, nil)
	slices.Sort(names)
	if s.TextHeader == nil {
		s.TextHeader = names
	} else if len(names) == len(s.TextHeader) && !slices.Equal(names, s.TextHeader) {
		s.Caution(phrase.T("Header"),
			phrase.T("each file's first line names its columns, and those lines differ; if they are data, set the read option header=off"))
	}
}

// oneColumn makes each line one value, where no separator gives a table.
func (s *sample) oneColumn() {
	if slices.ContainsFunc(s.rows, func(r row) bool { return len(r.fields) > 1 }) {
		s.separator = noSeparator
	}
	for i := range s.rows {
		s.rows[i].fields, s.rows[i].filled = s.rows[i].fields[:1], 1
	}
}

// noSeparator is the ASCII unit separator, which text does not hold.
const noSeparator = 0x1F

func headerNames(header row, data []row) (names []string) {
	for _, f := range header.fields {
		names = append(names, f.text)
	}
	// R writes row names in a first column that the header leaves out.
	lacksRowName := func(r row) bool { return len(r.fields) != len(names)+1 || r.fields[0].form != infer.Quoted }
	hasRowNames := header.fields[0].form == infer.Quoted && len(data) > 0 && !slices.ContainsFunc(data, lacksRowName)
	if hasRowNames && data[0].fields[len(names)].form != infer.Missing {
		return append([]string{""}, names...)
	}
	return names
}

func (s *surveyor) setDialect(header row, data []row, named bool) {
	var inHeader, inData infer.Form
	padded := len(header.fields) > 1
	for i, f := range header.fields {
		inHeader |= f.form
		padded = padded && (i == 0 || f.padded || f.form == infer.Missing)
	}
	for _, r := range data {
		for _, f := range r.fields {
			inData |= f.form
		}
	}
	d := &s.dialect
	d.width, d.nulls = len(s.names), s.Nulls
	if d.separator == hiveSeparator && d.nulls == nil {
		d.nulls = []string{`\N`}
	}
	dataPadded := len(data) > 0 && !slices.ContainsFunc(data, func(r row) bool { return !r.isPadded() })
	d.trim = s.Trim == "on" || s.Trim == "" && header.filled > 1 && (padded || dataPadded)
	d.padShort, d.skipRagged = s.Ragged == "pad", s.Ragged == "skip"
	d.skipBlank = s.Blank == "skip" || s.Blank == "" && d.width > 1
	// A program that quotes everything has no other way to write null.
	d.quotedEmptyIsNull = inHeader|inData == infer.Quoted && d.width > 1 && header.fields[0].class == infer.Words
	s.BareHeader = s.BareHeader || named && inHeader&infer.Bare != 0
	s.BareValues = s.BareValues || inData&infer.Bare != 0 || d.width == 1
	s.QuotesMarkText = s.QuotesMarkText || named && header.isMarked()
	s.mayEndWithMark = named && d.separator == ',' && header.hasNoRoomForMark()
	s.MayLackMark = s.mayEndWithMark || named && d.width == 1
	s.Context.Separator = d.separator
	if d.trim {
		s.Note(phrase.T("Spaces"), phrase.T("those around values are removed"))
	}
}

func (r *row) isPadded() bool {
	return len(r.fields) > 1 && !slices.ContainsFunc(r.fields[1:], func(f field) bool { return !f.padded })
}

func (s *surveyor) noteHeader(titles []row, written []string, named bool) {
	name, known := map[byte]string{
		',': phrase.T("comma"), ';': phrase.T("semicolon"), '\t': phrase.T("tab"), '|': phrase.T("vertical bar"), ' ': phrase.T("space"),
	}[s.dialect.separator]
	if len(s.names) == 1 {
		name = phrase.T("none: each line is one value")
	} else if !known {
		name = phrase.F("%q", s.dialect.separator)
	}
	s.Note(phrase.T("Separator"), name)
	if len(titles) > 0 {
		s.Caution(phrase.T("Left out"), phrase.F("%s above the table, starting with %q on %s; the read option skip= sets how many",
			phrase.N(len(titles), "%s title line", "%s title lines"), infer.Excerpt([]byte(titles[0].fields[0].text)),
			s.where(titles[0].start)))
	}
	if !named {
		s.Caution(phrase.T("Header"), phrase.T("none, so the columns are named column0, column1 and so on"))
		return
	}
	s.Note(phrase.T("Header"), phrase.T("the table's first line"))
	var renamed []string
	for i, name := range s.names[:len(s.names)-s.unnamed] {
		if name != written[i] {
			renamed = append(renamed, name)
		}
	}
	if renamed != nil {
		s.Note(phrase.T("Named for an empty or repeated header"), infer.List(renamed))
	}
}
