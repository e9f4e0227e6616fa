// Package jsonl reads and writes rows as JSON objects, one to a line.
//
//	{"id":7,"day":"2026-09-14","note":null,"tags":["a"]}
//	{"id":8,"day":"2026-09-15","note":"","tags":[]}
//
// The reader also takes objects that span lines, and an array of them.
package jsonl

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"io"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/spell"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/jsontext"
)

// Definition describes the format.
var Definition = &source.Definition{
	Name: "jsonl", Extension: ".jsonl", Streamed: true, Settings: []string{"codec"},
	NewWriter: func(w io.Writer, schema table.Schema, o source.Options) (source.Writer, error) {
		return text.NewWriter(w, o.Codec, style(schema)), nil
	},
	Format: func(schema table.Schema, o source.Options) source.Format {
		s := &syntax{keys: schema.Names(), schema: schema, ours: true}
		for _, f := range schema {
			s.asJSON = append(s.asJSON, f.Type.Kind == table.JSON && f.Type.Shape == nil)
		}
		return &text.Format{Wrapping: text.Wrapping{Codec: o.Codec.Kind}, Schema: schema, Syntax: s}
	},
}

func style(schema table.Schema) text.Style {
	s := text.Style{Null: "null", RowEnd: "}\n"}
	for i, f := range schema {
		before := jsontext.AppendString([]byte{"{,"[min(i, 1)]}, f.Name)
		s.Columns = append(s.Columns, text.ColumnStyle{Before: string(before) + ":", Append: appender(f.Type)})
		s.Columns[i].Marked = marker(f.Type)
	}
	return s
}

func appender(t table.Type) text.Appender {
	switch plain := text.Plain(t); {
	case t.Kind == table.JSON && t.Shape == nil:
		return appendFreeJSON
	case t.HasDate():
		return func(dst []byte, v *table.Vector, i int) []byte { return append(plain(append(dst, '"'), v, i), '"') }
	case t.IsNumber() && !t.IsFloat():
		return plain
	}
	return func(dst []byte, v *table.Vector, i int) []byte { return v.AppendJSON(dst, i) }
}

// needless starts an escape that no writer needs. Other readers see no difference;
// to ours, a string whose first digit or letter is escaped makes its column text.
const needless = `"\u00`

// isVerbatim reports whether a string, as it is written, has that mark.
func isVerbatim(written []byte) bool {
	var first [1]byte
	if !bytes.HasPrefix(written, []byte(needless)) || len(written) < len(needless)+2 {
		return false
	}
	_, err := hex.Decode(first[:], written[len(needless):][:2])
	return err == nil && canMark(first[0])
}

func canMark(c byte) bool { return c-'0' <= 9 || c|0x20-'a' < 26 || c == '-' }

// appendFirstText marks a column whose first value looks like a date, a time or NaN.
func appendFirstText(dst []byte, v *table.Vector, i int) []byte {
	value := v.Bytes(i)
	class := new(spell.Classifier).Class(value)
	typed := class == spell.Stamp || class == spell.Clock || class == spell.Number && value[len(value)-1] > '9'
	if (typed || bytes.HasSuffix(value, []byte("infinity"))) && canMark(value[0]) {
		return appendEscaped(dst, value[0], value[1:])
	}
	return jsontext.AppendString(dst, value)
}

// appendEscaped writes a string whose first character is an escape.
func appendEscaped(dst []byte, first byte, rest []byte) []byte {
	dst = hex.AppendEncode(append(dst, needless...), []byte{first})
	return append(dst, jsontext.AppendString(nil, rest)[1:]...)
}

// wrapper starts a string that holds the text of a JSON value, after a space.
const wrapper = needless + "20"

// appendFreeJSON writes a value as it stands where that reads back the same. Any other goes in a string, as JSON's own null must.
func appendFreeJSON(dst []byte, v *table.Vector, i int) []byte {
	value := v.Bytes(i)
	if json.Valid(value) && value[0] > ' ' && value[0] != 'n' && value[len(value)-1] > ' ' && !bytes.ContainsAny(value, "\r\n") && !bytes.HasPrefix(value, []byte(wrapper)) {
		return append(dst, value...)
	}
	return appendEscaped(dst, ' ', value)
}
