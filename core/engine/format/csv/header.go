package csv

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// The header mark says that a file's quoted values are text.
//
// A spreadsheet quotes the number 7,5 just as Scanlab quotes that text. Where a column could be
// misread in this way, Scanlab puts one name of the header in quotes that it does not need:
//
//	"id",size
//	1,"7,5"
//
// Other readers see no difference. Some programs quote everything, so the mark also needs a name without quotes.
// If the header can't have both, some name is quoted and the last row has no line break, which RFC 4180 allows.

// header returns the first line, with needless quotes around the name of one column, or of none for -1.
func header(schema types.Schema, marked int) []byte {
	var line []byte
	var q quoter
	for i, f := range schema {
		if i > 0 {
			line = append(line, ',')
		}
		if name := []byte(f.Name); i != marked && q.isPlain(name) {
			line = append(line, name...)
		} else {
			line = appendQuoted(line, name)
		}
	}
	return append(line, '\n')
}

// chooseMark returns the column whose name gets needless quotes, or -1, and whether the last row goes without its line break.
func chooseMark(first table.View) (marked int, openEnded bool) {
	var q quoter
	var plain []int
	for i, f := range first.Schema {
		if q.isPlain([]byte(f.Name)) {
			plain = append(plain, i)
		}
	}
	switch {
	case !q.mayBeMisread(first):
		return -1, false
	case len(first.Schema) == 1 && len(plain) == 1:
		return 0, true
	case len(plain) < 2:
		return -1, true
	}
	// Some programs quote every name with a space, so a name without one is the clearer mark.
	withoutSpace := slices.IndexFunc(plain, func(i int) bool { return !strings.Contains(first.Schema[i].Name, " ") })
	return plain[max(0, withoutSpace)], false
}

// mayBeMisread reports whether the first values of some text column all look like numbers, dates or nulls.
func (q *quoter) mayBeMisread(rows table.View) bool {
	const enough = 1000
	var values vector.Vector
	var written []byte
	for column, f := range rows.Schema {
		if f.Type.Lane() != types.BytesLane || f.Type.Kind == types.JSON {
			continue
		}
		rows.Slice(0, enough).Read(column, &values)
		plain := false
		for i := 0; i < values.Len && !plain; i++ {
			v := values.Value(i)
			written = append(written[:0], f.Type.Format(v)...)
			plain = !v.Null && q.Class(written) >= infer.Code
		}
		if !plain && rows.Len() > 0 {
			return true
		}
	}
	return false
}

// isMarked reports whether a header has the mark. Some programs quote any name with a space, and mean nothing by it.
func (r *row) isMarked() bool {
	var q quoter
	var bare, needless []string
	for _, f := range r.fields {
		switch {
		case !q.isPlain([]byte(f.text)):
		case f.form == infer.Quoted:
			needless = append(needless, f.text)
		default:
			bare = append(bare, f.text)
		}
	}
	spaced := func(name string) bool { return strings.Contains(name, " ") }
	return len(needless) == 1 && len(bare) > 0 && (!spaced(needless[0]) || slices.ContainsFunc(bare, spaced))
}

// hasNoRoomForMark reports whether Scanlab may have written this header, and put the mark at the file's end instead.
func (r *row) hasNoRoomForMark() bool {
	var q quoter
	bare := 0
	for _, f := range r.fields {
		plain := q.isPlain([]byte(f.text))
		if len(r.fields) > 1 && plain != (f.form == infer.Bare) {
			return false
		}
		if f.form == infer.Bare {
			bare++
		}
	}
	return bare < min(2, len(r.fields))
}

// endsWithMark reports whether the last row has no line break, or is a null in a file of one column.
// Programs that quote everything write neither.
func (s *splitter) endsWithMark() bool {
	data := s.window.Data
	if len(data) == 0 {
		return false
	}
	return data[len(data)-1] != '\n' || s.width == 1 && len(s.lastLabel) == 0
}

// skipHeader reads past the header of a file that we wrote, with or without the mark.
func skipHeader(schema types.Schema) func(io.Reader) (int64, error) {
	plain := header(schema, -1)
	return func(in io.Reader) (int64, error) {
		found, err := io.ReadAll(io.LimitReader(in, int64(len(plain))))
		if err != nil || bytes.Equal(found, plain) {
			return int64(len(found)), err
		}
		quotes, err := io.Copy(io.Discard, io.LimitReader(in, int64(len(`""`))))
		return int64(len(found)) + quotes, err
	}
}
