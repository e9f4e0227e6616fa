package history

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/typed"
)

// notation is a way to write the numbers, keys and lists of an action.
type notation interface {
	list(text string) ([]string, error)
	count(text string) (int64, bool)
	// trim prepares a key, or a part of one, for number and isText.
	trim(text string) string
	number(part string) (float64, bool)
	// isText reports whether a part that is no number may be taken as a text.
	isText(part string) bool
}

// notationOf splits the first word of an action. A colon after the verb chooses the typed notation.
func notationOf(word string) (verb string, read notation) {
	if verb, found := strings.CutSuffix(word, ":"); found {
		return verb, typedNotation{}
	}
	return word, plainNotation{}
}

// plainNotation is that of "insert 1,000", which is the keys 1 and 0. Every comma in a list separates keys, and
// all that is not a plain decimal number is a text. Saved links hold such actions, so their meaning must not change.
type plainNotation struct{}

// list cuts at commas and line ends where there are any, so that a text may hold spaces, and otherwise at spaces.
func (plainNotation) list(text string) (items []string, err error) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(",，\n\r\t", r) }
	isWord := func(text string) bool {
		_, isNumber := plainNotation{}.number(text)
		return !isNumber
	}
	pieces := strings.FieldsFunc(strings.Trim(text, " []"), isSeparator)
	for _, piece := range pieces {
		words := strings.Fields(piece)
		if len(pieces) > 1 && slices.ContainsFunc(words, isWord) {
			words = []string{piece}
		}
		items = append(items, words...)
	}
	return items, nil
}

func (p plainNotation) count(text string) (int64, bool) {
	n, ok := p.number(p.trim(text))
	return int64(n), ok && n == math.Trunc(n) && math.Abs(n) <= maxNumber
}

func (plainNotation) trim(text string) string { return strings.TrimSpace(text) }

func (plainNotation) number(part string) (float64, bool) {
	part = strings.ReplaceAll(part, ",", "")
	n, err := strconv.ParseFloat(part, 64)
	return n, err == nil && strings.Trim(part, "+-.0123456789") == ""
}

func (plainNotation) isText(string) bool { return true }

// typedNotation is that of "insert: 1,000", which is the key 1000. It reads text as the boxes of a page do,
// and refuses a text that has two readings.
type typedNotation struct{}

func (typedNotation) list(text string) ([]string, error) { return typed.Items(text) }

func (typedNotation) count(text string) (int64, bool) {
	n, err := typed.Count(text)
	return n, err == nil
}

func (typedNotation) trim(text string) string {
	return strings.ReplaceAll(typed.Unquote(text), "／", "/")
}

func (typedNotation) number(part string) (float64, bool) {
	plain, ok := typed.Plain(part)
	// A number past the range of a float becomes infinite, and is then refused for its length.
	n, _ := strconv.ParseFloat(plain, 64)
	return n, ok
}

// isText refuses what looks like a list or a range of keys.
func (typedNotation) isText(part string) bool {
	hasWord := slices.ContainsFunc(strings.Fields(part), func(word string) bool {
		_, isNumber := typed.Plain(word)
		return !isNumber
	})
	return hasWord && !strings.ContainsAny(part, ",，、;；") && !strings.Contains(part, "..")
}
