package csv

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/spell"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// surveyor works out how one file is written.
type surveyor struct {
	*text.Survey
	opening
	dialect dialect
	format  text.Format
	names   []string
	// unnamed counts the last columns that have no header, which a separator at the end of each line makes.
	unnamed int
	// unquotedBy is the separator of a file whose quotes turned out to be ordinary characters, or 0.
	unquotedBy     byte
	mayEndWithMark bool
	yearsDoubt     error
}

// Survey finds a file's dialect and header, and shows all its cells to the survey.
func Survey(survey *text.Survey, file store.File, w text.Wrapping) (text.Draft, error) {
	restore := survey.Checkpoint()
	s := newSurveyor(survey, file, w)
	rows, units, err := s.read()
	unquoted, err := s.reviewQuotes(rows, err)
	if unquoted {
		restore()
		separator := s.dialect.separator
		s = newSurveyor(survey, file, w)
		s.unquotedBy = separator
		s.Note(phrase.T("Quotes"), phrase.T("they are ordinary characters, since every line is then a whole row"))
		rows, units, err = s.read()
	}
	if err != nil {
		return nil, err
	}
	if s.mayEndWithMark && !rows.returns && rows.endsWithMark() {
		s.QuotesMarkText, s.BareHeader = true, true
	}
	if err := s.checkTotals(rows, units.Rows); err != nil {
		return nil, err
	}
	blank, ragged := rows.blank, rows.ragged
	return func() (*text.Format, source.Units, error) {
		units.Rows += s.finish(blank, ragged)
		return &s.format, units, nil
	}, nil
}

func newSurveyor(survey *text.Survey, file store.File, w text.Wrapping) *surveyor {
	s := &surveyor{Survey: survey, opening: opening{Wrapping: w, file: file}}
	s.format = text.Format{Wrapping: w, Syntax: &s.dialect}
	return s
}

// read passes over the whole file, and returns the splitter that did.
func (s *surveyor) read() (*splitter, source.Units, error) {
	first, err := s.firstRows()
	if err != nil {
		return nil, source.Units{}, err
	}
	s.readHeader(first)
	if err := cmp.Or(s.yearsDoubt, s.findFooter()); err != nil {
		return nil, source.Units{}, err
	}
	records, units, err := s.Read(s.file, &s.format, false, func(text.Records) []string { return s.names })
	rows, _ := records.(*splitter)
	return rows, units, err
}

const longestOpening = 16 << 20

// firstRows reads more and more of the file's start, until it holds enough rows to judge by.
func (s *surveyor) firstRows() (*sample, error) {
	for size := 32 << 10; ; size *= 8 {
		var err error
		if s.head, err = s.Head(s.file.Blob, size); err != nil {
			return nil, err
		}
		s.whole = len(s.head) < size
		d := dialect{noQuotes: s.Quotes == "none", backslash: s.Quotes == "backslash"}
		d.separator = s.skipLines()
		if s.Options.Separator != "" {
			d.separator = s.Options.Separator[0]
		}
		if s.unquotedBy != 0 {
			d.separator, d.noQuotes = s.unquotedBy, true
		}
		first := s.sniff(d, s.Quotes != "")
		if !first.whole && len(first.rows) < 4 && size < longestOpening {
			continue
		}
		s.head = nil
		if len(first.rows) == 0 && first.err == nil && !s.whole {
			return nil, phrase.Errorf("no row ends in the file's first %s, so it is not a table of text", store.FormatSize(longestOpening))
		} else if len(first.rows) == 0 && first.err == nil {
			return nil, phrase.Errorf("the file has no rows")
		} else if len(first.rows) == 0 {
			return nil, first.err
		}
		return first, nil
	}
}

// skipLines moves past a byte order mark, the lines that the user skips, and
// Excel's "sep=;", whose separator it returns.
func (s *surveyor) skipLines() (separator byte) {
	rest := bytes.TrimPrefix(s.head, []byte(text.ByteOrderMark))
	nextLine := func() {
		end := bytes.IndexAny(rest, "\r\n")
		if end < 0 {
			end = len(rest)
		}
		rest = bytes.TrimPrefix(bytes.TrimPrefix(rest[end:], []byte("\r")), []byte("\n"))
	}
	for i := 0; s.Skip != nil && i < *s.Skip && len(rest) > 0; i++ {
		nextLine()
	}
	if len(rest) > 5 && bytes.HasPrefix(rest, []byte("sep=")) && (rest[5] == '\r' || rest[5] == '\n') && CanSeparate(rest[4]) {
		separator = rest[4]
		nextLine()
	}
	s.start = len(s.head) - len(rest)
	return separator
}

// CanSeparate reports whether a character can be a separator.
func CanSeparate(c byte) bool {
	return c != 0 && c < 0x7F && c|0x20-'a' >= 26 && c-'0' > 9 && !strings.ContainsRune("\"\r\n\\", rune(c))
}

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
		s.yearsDoubt = s.askAboutYears(first.rows[top])
	case named && !first.hasTypes(top, width):
		s.compareHeader(first.rows[top])
	}
	header, data := first.rows[top], first.rows[top+table.Bit[int](named):]
	s.dialect, s.format.Start = first.dialect, header.start
	written := make([]string, len(header.fields))
	if named {
		s.format.Start, written = header.end, headerNames(header, data)
	} else if s.Blank != "skip" && top == 0 {
		s.format.Start = int64(s.start)
	}
	if s.Subheader != nil && *s.Subheader > 0 && len(data) > 0 {
		n := min(*s.Subheader, len(data))
		s.format.Start, data = data[n-1].end, data[n:]
		s.Note(phrase.T("Left out"), phrase.N(n, "%s row under the header", "%s rows under the header"))
	}
	s.names = text.UniqueNames(written)
	for named && s.unnamed < len(written)-1 && written[len(written)-1-s.unnamed] == "" {
		s.unnamed++
	}
	s.setDialect(header, data, named)
	s.noteHeader(first.rows[:top], written, named)
}

// compareHeader warns where files of nothing but text start differently, as the parts of a table without a header do.
func (s *surveyor) compareHeader(header row) {
	names := headerNames(header, nil)
	slices.Sort(names)
	if s.TextHeader == nil {
		s.TextHeader = names
	} else if len(names) == len(s.TextHeader) && !slices.Equal(names, s.TextHeader) {
		s.Caution(phrase.T("Header"), phrase.T("each file's first line names its columns, and those lines differ; if they are data, set the read option header=off"))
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
	if header.fields[0].mark == spell.Quoted && len(data) > 0 && !slices.ContainsFunc(data, func(r row) bool {
		return len(r.fields) != len(names)+1 || r.fields[0].mark != spell.Quoted
	}) && data[0].fields[len(names)].mark != spell.Missing {
		return append([]string{""}, names...)
	}
	return names
}

func (s *surveyor) setDialect(header row, data []row, named bool) {
	var inHeader, inData spell.Mark
	padded := len(header.fields) > 1
	for i, f := range header.fields {
		inHeader, padded = inHeader|f.mark, padded && (i == 0 || f.padded || f.mark == spell.Missing)
	}
	for _, r := range data {
		for _, f := range r.fields {
			inData |= f.mark
		}
	}
	d := &s.dialect
	d.width, d.nulls = len(s.names), s.Nulls
	if d.separator == hiveSeparator && d.nulls == nil {
		d.nulls = []string{`\N`}
	}
	d.trim = s.Trim == "on" || s.Trim == "" && header.filled > 1 && (padded || len(data) > 0 && !slices.ContainsFunc(data, func(r row) bool { return !r.isPadded() }))
	d.padShort, d.skipRagged = s.Ragged == "pad", s.Ragged == "skip"
	d.skipBlank = s.Blank == "skip" || s.Blank == "" && d.width > 1
	// A program that quotes everything has no other way to write null.
	d.quotedEmptyIsNull = inHeader|inData == spell.Quoted && d.width > 1 && header.fields[0].class == spell.Words
	s.BareHeader, s.BareValues = s.BareHeader || named && inHeader&spell.Bare != 0, s.BareValues || inData&spell.Bare != 0 || d.width == 1
	s.QuotesMarkText = s.QuotesMarkText || named && header.isMarked()
	s.mayEndWithMark = named && d.separator == ',' && header.hasNoRoomForMark()
	s.Context.Separator = d.separator
	if d.trim {
		s.Note(phrase.T("Spaces"), phrase.T("those around values are removed"))
	}
}

func (r *row) isPadded() bool {
	return len(r.fields) > 1 && !slices.ContainsFunc(r.fields[1:], func(f field) bool { return !f.padded })
}

func (s *surveyor) where(offset int64) string {
	return s.Place(s.file, text.WindowOn(nil, 0, store.Unmetered(s.file.Blob), s.Wrapping).Where(offset))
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
			phrase.N(len(titles), "%s title line", "%s title lines"), spell.Excerpt([]byte(titles[0].fields[0].text)), s.where(titles[0].start)))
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
		s.Note(phrase.T("Named for an empty or repeated header"), spell.List(renamed))
	}
}

// findFooter ends the rows before the last lines that the user leaves out.
func (s *surveyor) findFooter() error {
	if s.Footer == nil || *s.Footer == 0 {
		return nil
	}
	var starts []int64
	err := s.Lines(store.Unmetered(s.file.Blob), math.MaxInt64, func(start, end int64) {
		if end > start {
			starts = append(starts[max(0, len(starts)+1-*s.Footer):], start)
		}
	})
	if len(starts) > 0 {
		s.format.End = max(starts[0], s.format.Start)
	}
	if err == nil && s.format.End == 0 {
		return phrase.Errorf("the file has no rows")
	}
	s.Note(phrase.T("Left out"), phrase.N(*s.Footer, "%s line at the end", "%s lines at the end"))
	return err
}

// finish completes the format, and returns how many blank rows count as rows after all.
func (s *surveyor) finish(blank, ragged oddRows) (kept int64) {
	for ; s.unnamed > 0 && s.Column(s.names[len(s.names)-1]).Blank(); s.unnamed-- {
		s.names = s.names[:len(s.names)-1]
	}
	s.Complete(&s.format, s.names)
	// Where all columns are text, bare separators are the only way to write a row of nulls.
	if s.Blank == "" && blank.count > 0 && !slices.ContainsFunc(s.format.Schema, func(f table.Field) bool { return f.Type.Kind != table.Text }) {
		s.dialect.skipBlank, kept = false, blank.count
		s.Note(phrase.T("Empty rows"), phrase.F("%s read as nulls, the first on %s; blank=skip leaves them out", phrase.N(kept, "%s row", "%s rows"), s.where(blank.first)))
	} else if blank.count > 0 {
		s.Caution(phrase.T("Left out"), phrase.F("%s with no values, the first on %s; blank=keep reads them as nulls", phrase.N(blank.count, "%s row", "%s rows"), s.where(blank.first)))
	}
	if rows := phrase.N(ragged.count, "%s row", "%s rows"); ragged.count > 0 && s.dialect.skipRagged {
		s.Caution(phrase.T("Left out"), phrase.F("%s with another number of fields, the first on %s", rows, s.where(ragged.first)))
	} else if ragged.count > 0 {
		s.Note(phrase.T("Filled with nulls"), phrase.F("%s with too few fields, the first on %s", rows, s.where(ragged.first)))
	}
	return kept
}
