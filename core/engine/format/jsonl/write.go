package jsonl

import (
	"bytes"
	"encoding/hex"
	"encoding/json"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func style(schema types.Schema) text.Style {
	s := text.Style{Null: "null", RowEnd: "}\n"}
	for i, f := range schema {
		opener := ","
		if i == 0 {
			opener = "{"
		}
		before := jsontext.AppendString([]byte(opener), f.Name)
		s.Columns = append(s.Columns, text.ColumnStyle{Before: string(before) + ":", Append: appender(f.Type)})
		s.Columns[i].Marked = marker(f.Type)
	}
	return s
}

func appender(t types.Type) text.Appender {
	switch plain := text.Plain(t); {
	case t.Kind == types.JSON && t.Shape == nil:
		return appendFreeJSON
	case t.HasDate():
		return func(dst []byte, v *vector.Vector, i int) []byte { return append(plain(append(dst, '"'), v, i), '"') }
	case t.IsNumber() && !t.IsFloat():
		return plain
	}
	return func(dst []byte, v *vector.Vector, i int) []byte { return v.AppendJSON(dst, i) }
}

// needlessEscape starts an escape that no writer needs. Other readers see no difference. For Scanlab,
// a string whose first digit or letter is escaped makes its column text.
const needlessEscape = `"\u00`

// isVerbatim reports whether a string, as it is written, has that mark.
func isVerbatim(written []byte) bool {
	var first [1]byte
	if !bytes.HasPrefix(written, []byte(needlessEscape)) || len(written) < len(needlessEscape)+2 {
		return false
	}
	_, err := hex.Decode(first[:], written[len(needlessEscape):][:2])
	return err == nil && canMark(first[0])
}

func canMark(c byte) bool { return c-'0' <= 9 || c|0x20-'a' < 26 || c == '-' }

// appendFirstText marks a column whose first value looks like a date, a time or NaN.
func appendFirstText(dst []byte, v *vector.Vector, i int) []byte {
	value := v.Bytes(i)
	class := new(infer.Classifier).Class(value)
	typed := class == infer.DateTime || class == infer.TimeOfDay || class == infer.Number && value[len(value)-1] > '9'
	if (typed || bytes.HasSuffix(value, []byte("infinity"))) && canMark(value[0]) {
		return appendEscaped(dst, value[0], value[1:])
	}
	return jsontext.AppendString(dst, value)
}

// appendEscaped writes a string whose first character is an escape.
func appendEscaped(dst []byte, first byte, rest []byte) []byte {
	dst = hex.AppendEncode(append(dst, needlessEscape...), []byte{first})
	return append(dst, jsontext.AppendString(nil, rest)[1:]...)
}

// wrappedJSON starts a string that holds the text of a JSON value, after a space.
const wrappedJSON = needlessEscape + "20"

// appendFreeJSON writes a plain JSON value as it is, if it reads back the same. Any other, such as JSON's own null, goes in a string.
func appendFreeJSON(dst []byte, v *vector.Vector, i int) []byte {
	value := v.Bytes(i)
	readsBack := json.Valid(value) && value[0] > ' ' && value[0] != 'n' && value[len(value)-1] > ' '
	if readsBack && !bytes.ContainsAny(value, "\r\n") && !bytes.HasPrefix(value, []byte(wrappedJSON)) {
		return append(dst, value...)
	}
	return appendEscaped(dst, ' ', value)
}
