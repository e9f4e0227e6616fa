// Package csv reads and writes rows as lines of separated fields (RFC 4180).
//
//	id,city,note      the header
//	7,harbor,         nothing between the separators is null
//	8,"a, b",""       quotes keep separators, line breaks and empty text
//	9,"007","5"" nail"  and mark text that could be taken for a number
//
// A layout's reader is given the table's types. For a file from elsewhere,
// Survey works out its dialect and types.
package csv

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/spell"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Definition describes the format.
var Definition = &source.Definition{
	Name: "csv", Extension: ".csv", Streamed: true, Settings: []string{"codec"},
	NewWriter: func(w io.Writer, schema table.Schema, o source.Options) (source.Writer, error) {
		return text.NewWriter(w, o.Codec, style(schema)), nil
	},
	Format: func(schema table.Schema, o source.Options) source.Format {
		return &text.Format{
			Wrapping: text.Wrapping{Codec: o.Codec.Kind}, Schema: schema, SkipHeader: skipHeader(schema),
			Syntax: &dialect{separator: ',', width: len(schema)},
		}
	},
}

func style(schema table.Schema) text.Style {
	s, q := text.Style{RowEnd: "\n", NullRow: nullRow}, new(quoter)
	marked, openEnded := -1, false
	s.Header = func(first table.View) []byte {
		marked, openEnded = chooseMark(first)
		return header(schema, marked)
	}
	s.OpenEnded = func() bool { return openEnded }
	for i, f := range schema {
		column := text.ColumnStyle{Before: ","[:min(i, 1)], Append: text.Plain(f.Type)}
		if f.Type.Lane() == table.BytesLane {
			column.Append = q.appendValue
		}
		s.Columns = append(s.Columns, column)
	}
	return s
}

// nullRow tells a row of nulls from the bare separators that a spreadsheet leaves for an empty row. It writes
// "" in a column of numbers or dates, where that is null too: the first to have a value, and so a type.
func nullRow(rows table.View) string {
	var values table.Vector
	for batch := range rows.Batches(table.BatchRows) {
		first, marked := batch.Len(), -1
		for column, f := range rows.Schema {
			if f.Type.Lane() == table.BytesLane || first == 0 {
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
	spell.Classifier
	scratch []byte
}

var needsQuotes = [256]bool{'"': true, '\n': true, '\r': true, ',': true, ';': true, '\t': true, '|': true}

func (q *quoter) appendValue(dst []byte, v *table.Vector, i int) []byte {
	if v.Type.Kind != table.Binary {
		return q.append(dst, v.Bytes(i))
	}
	q.scratch = v.AppendText(q.scratch[:0], i)
	return q.append(dst, q.scratch)
}

func (q *quoter) isPlain(value []byte) bool {
	plain := len(value) > 0 && value[0] != ' ' && value[len(value)-1] != ' ' && !bytes.ContainsAny(value[:1], "#{[\xEF")
	for i := 0; plain && i < len(value); i++ {
		plain = !needsQuotes[value[i]]
	}
	return plain && q.Class(value) == spell.Words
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
