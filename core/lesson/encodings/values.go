package encodings

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/typed"
)

const maxTypedBytes = 2_000_000

// Types lists what typed values can be read as, in the order that they are tried.
var Types = []table.Type{
	table.Of(table.Int32), table.Of(table.Int64), table.Of(table.Float64), table.Of(table.Date),
	table.Of(table.Timestamp), table.Of(table.Bool), table.Of(table.Text),
}

// Typed reads values that stand one to a line, or else in a list on one line. An
// empty one and the word null are nulls. It gives them the first of types that holds them all.
func Typed(text string, types []table.Type) (table.View, error) {
	tooMany := phrase.Errorf("paste at most %s values and %s; for more, choose a file", phrase.Count(MaxValues), phrase.Bytes(maxTypedBytes))
	switch {
	case strings.TrimSpace(text) == "":
		return table.View{}, phrase.Errorf("type some values, one to a line or with commas between them")
	case len(text) > maxTypedBytes:
		return table.View{}, tooMany
	}
	words, err := split(text)
	if err != nil {
		return table.View{}, err
	}
	if len(words) > MaxValues {
		return table.View{}, tooMany
	}
	for _, t := range types {
		var v *table.Vector
		v, err = parse(words, t, len(types) > 1)
		if err == nil {
			return single("value", v)
		}
	}
	return table.View{}, err
}

// split cuts the text into values. One line end at the very end closes the last line, as in text copied from a spreadsheet.
func split(text string) ([]string, error) {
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

func parse(words []string, t table.Type, guessing bool) (*table.Vector, error) {
	v := table.VectorOf(t)
	for i, word := range words {
		word = strings.TrimSpace(word)
		if isNull(word) {
			v.Append(table.Value{Null: true})
			continue
		}
		if t.IsNumber() {
			word = typed.Respell(word)
		}
		value, ok := t.Parse([]byte(word))
		if !ok || guessing && changes(t, word, value) {
			return nil, phrase.Errorf("value %s, %.40q, is not of type %s", phrase.Count(i+1), word, t)
		}
		v.Append(value)
	}
	return v, nil
}

// changes reports whether a type would lose part of a word: the zeros of 007, a time of day, or digits past a float's.
func changes(t table.Type, word string, value table.Value) bool {
	digits := strings.TrimPrefix(word, "-")
	switch {
	case t.IsFloat():
		return len(digits) > 1 && digits[0] == '0' && digits[1] != '.' || len(digits) > 15 && strings.Trim(digits, "0123456789") == ""
	case t.Kind == table.Timestamp:
		return false
	}
	return !strings.EqualFold(t.Format(value), word)
}

func single(name string, v *table.Vector) (table.View, error) {
	t, err := table.New(table.Schema{{Name: name, Type: v.Type}}, v)
	if err != nil {
		return table.View{}, err
	}
	return t.View(), nil
}

// SalesChannel names the column that Channels returns.
const SalesChannel = "channel"

// Channels returns the words that the sales sample's channel codes stand for.
func Channels(sales table.View) (table.View, error) {
	var words []string
	for _, line := range sample.SaleLines() {
		words = append(words, line.Channel)
	}
	slices.Sort(words)
	dict, v := table.VectorOf(table.Of(table.Text)), new(table.Vector)
	for _, word := range slices.Compact(words) {
		dict.AppendBytes([]byte(word))
	}
	v.ResetCoded(dict, sales.Len())
	for i, code := range read(sales.Project([]int{sales.Schema.Index("channel_code")})).Ints {
		v.Codes[i] = uint32(code)
	}
	return single(SalesChannel, v)
}
