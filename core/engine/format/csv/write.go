package csv

import (
	"bytes"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func style(schema types.Schema) text.Style {
	s, q := text.Style{RowEnd: "\n", NullRow: nullRow}, new(quoter)
	marked, openEnded := -1, false
	s.Header = func(first table.View) []byte {
		marked, openEnded = chooseMark(first)
		return header(schema, marked)
	}
	s.OpenEnded = func() bool { return openEnded }
	for i, f := range schema {
		column := text.ColumnStyle{Append: text.Plain(f.Type)}
		if i > 0 {
			column.Before = ","
		}
		if f.Type.Lane() == types.BytesLane {
			column.Append = q.appendValue
		}
		s.Columns = append(s.Columns, column)
	}
	return s
}

// nullRow returns the text for a row of nulls. Bare separators would read back as an empty row of a spreadsheet, and be
// left out. So it writes "" in a column of numbers or dates, where that is null too. It picks the first such column to have a value.
func nullRow(rows table.View) string {
	var values vector.Vector
	for batch := range rows.Batches(vector.BatchRows) {
		first, marked := batch.Len(), -1
		for column, f := range rows.Schema {
			if f.Type.Lane() == types.BytesLane || first == 0 {
				continue
			}
			batch.Read(column, &values)
			if row := slices.Index(values.Nulls, false); len(values.Nulls) == 0 || row >= 0 && row < first {
				first, marked = max(0, row), column
			}
		}
		if marked >= 0 {
			return strings.Repeat(",", marked) + `""` + strings.Repeat(",", len(rows.Schema)-1-marked)
		}
	}
	return ""
}

// quoter writes text so that it reads back as the same text, even where nothing gives the types.
type quoter struct {
	infer.Classifier
	scratch []byte
}

var needsQuotes = [256]bool{'"': true, '\n': true, '\r': true, ',': true, ';': true, '\t': true, '|': true}

func (q *quoter) appendValue(dst []byte, v *vector.Vector, i int) []byte {
	if v.Type.Kind != types.Binary {
		return q.append(dst, v.Bytes(i))
	}
	q.scratch = v.AppendText(q.scratch[:0], i)
	return q.append(dst, q.scratch)
}

// isPlain reports whether a value reads back as the same text without quotes.
func (q *quoter) isPlain(value []byte) bool {
	plain := len(value) > 0 && value[0] != ' ' && value[len(value)-1] != ' ' && !bytes.ContainsAny(value[:1], "#{[\xEF")
	for i := 0; plain && i < len(value); i++ {
		plain = !needsQuotes[value[i]]
	}
	return plain && q.Class(value) == infer.Words
}

func (q *quoter) append(dst, value []byte) []byte {
	if q.isPlain(value) && !isTotalLabel(value) {
		return append(dst, value...)
	}
	return appendQuoted(dst, value)
}

func appendQuoted(dst, value []byte) []byte {
	dst = append(dst, '"')
	for _, c := range value {
		dst = append(dst, c)
		if c == '"' {
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}
