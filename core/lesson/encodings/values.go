package encodings

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/typed"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

const maxListBytes = 2_000_000

// listTypes holds what listed values can be read as, in the order that they are tried.
var listTypes = []types.Type{
	types.Of(types.Int32),
	types.Of(types.Int64),
	types.Of(types.Float64),
	types.Of(types.Date),
	types.Of(types.Timestamp),
	types.Of(types.Bool),
	types.Of(types.Text),
}

// notation is a way to write a list of values. In each, an empty value and the word null are nulls.
type notation struct {
	split func(text string) ([]string, error)
	// number rewrites a number in the form that a type parses.
	number func(word string) string
}

// notations holds each value of Request.Notation. Saved links rely on the default, so its meaning must not change.
var notations = map[string]notation{
	"":      {split: splitPlain, number: func(word string) string { return word }},
	"typed": {split: splitTyped, number: typed.PlainOrSame},
}

func (r Request) listedColumn() (table.View, error) {
	n, known := notations[r.Notation]
	if !known {
		return table.View{}, api.InField("notation", phrase.Errorf("the notation is typed, or empty"))
	}
	columnTypes := listTypes
	if r.Type != "" {
		at := slices.IndexFunc(columnTypes, func(t types.Type) bool { return t.String() == r.Type })
		if at < 0 {
			return table.View{}, api.InField("type", phrase.Errorf("the type is int32, int64, float64, date, timestamp, bool or text"))
		}
		columnTypes = columnTypes[at : at+1]
	}
	view, err := n.read(r.Values, columnTypes)
	return view, api.InField("values", err)
}

// read gives the values the first of types that holds them all.
func (n notation) read(text string, columnTypes []types.Type) (table.View, error) {
	tooMany := phrase.Errorf("paste at most %s values and %s; for more, choose a file", phrase.Count(maxValues), phrase.Bytes(maxListBytes))
	switch {
	case strings.TrimSpace(text) == "":
		return table.View{}, phrase.Errorf("type some values, one to a line or with commas between them")
	case len(strings.TrimSpace(text)) > maxListBytes:
		return table.View{}, tooMany
	}
	words, err := n.split(text)
	if err != nil {
		return table.View{}, err
	}
	if len(words) > maxValues {
		return table.View{}, tooMany
	}
	for _, t := range columnTypes {
		var v *vector.Vector
		v, err = n.parse(words, t, len(columnTypes) > 1)
		if err == nil {
			return viewOf("value", v)
		}
	}
	return table.View{}, err
}

// splitPlain cuts at every line end, or at every comma of a single line. A last comma is ignored.
func splitPlain(text string) ([]string, error) {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "\n") {
		return strings.Split(text, "\n"), nil
	}
	return strings.Split(strings.TrimSuffix(text, ","), ","), nil
}

// splitTyped cuts a list as people type it. A last line end is ignored, since text copied from a spreadsheet has one.
func splitTyped(text string) ([]string, error) {
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r", ""), "\n"), "\n")
	if len(lines) == 1 {
		return typed.List(lines[0])
	}
	if allNumbers(lines) {
		return lines, nil
	}
	// A list that was pasted with blank lines around it, or a list of numbers that runs over several lines.
	items, err := typed.List(text)
	oneLine := !strings.Contains(strings.TrimSpace(text), "\n")
	if len(items) > 1 && (oneLine && strings.ContainsAny(text, ",，、") || allNumbers(items)) {
		return items, err
	}
	return lines, nil
}

func isNull(word string) bool { return word == "" || strings.EqualFold(word, "null") }

func allNumbers(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		_, isNumber := typed.Plain(word)
		return !isNumber && !isNull(strings.TrimSpace(word))
	})
}

// parse reads the words as one type. A type that is only guessed must also lose nothing of them.
func (n notation) parse(words []string, t types.Type, guessing bool) (*vector.Vector, error) {
	v := vector.Of(t)
	for i, word := range words {
		word = strings.TrimSpace(word)
		if isNull(word) {
			v.Append(types.Value{Null: true})
			continue
		}
		if t.IsNumber() {
			word = n.number(word)
		}
		value, ok := t.Parse([]byte(word))
		if !ok || guessing && losesDetail(t, word, value) {
			return nil, phrase.Errorf("value %s, %.40q, is not of type %s", phrase.Count(i+1), word, t)
		}
		v.Append(value)
	}
	return v, nil
}

// losesDetail reports whether a type would lose part of a word: the zeros of 007, a time of day, or digits past a float's.
func losesDetail(t types.Type, word string, value types.Value) bool {
	const floatDigits = 15
	switch {
	case t.IsFloat():
		digits := strings.TrimPrefix(word, "-")
		leadingZero := len(digits) > 1 && digits[0] == '0' && digits[1] != '.'
		longInteger := len(digits) > floatDigits && strings.Trim(digits, "0123456789") == ""
		return leadingZero || longInteger
	case t.Kind == types.Timestamp:
		return false
	}
	return !strings.EqualFold(t.Format(value), word)
}
