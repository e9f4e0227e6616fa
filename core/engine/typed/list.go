package typed

import (
	"slices"
	"strings"
	"unicode"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

const (
	openers = "([{（［｛【《"
	closers = ")]}）］｝】》"
	// separators end an item wherever they stand. So does a comma, unless it is between two digits.
	separators = "\n\t;；、"
)

var (
	closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’', '「': '」'}
	// Three digits that start with a zero are the tail of a longer number, unless the item before has the same form.
	tailSyntax = phrase.Syntax(`^0\d\d(\.\d*)?$`)
	headSyntax = phrase.Syntax(`^[-+]?[1-9]\d{0,2}$`)
	// 100,200,300 is a list, though it could be a number.
	hundredsSyntax = phrase.Syntax(`^[1-9]\d\d(,[1-9]\d\d){2,}$`)
)

// AmbiguousError says that a comma or a space may be part of a number, or may stand between two.
type AmbiguousError struct {
	Text string
}

func (e *AmbiguousError) Error() string {
	return phrase.F("%.40q could be one number or several; write one as 1500 or 1.5, and several as 1, 500", e.Text)
}

// unwrap takes off the spaces, and the pairs of brackets, that enclose the whole text.
func unwrap(text string) string {
	for {
		text = strings.TrimSpace(text)
		runes := []rune(text)
		if len(runes) < 2 || !strings.ContainsRune(openers, runes[0]) || closedAt(runes) != len(runes)-1 {
			return text
		}
		text = string(runes[1 : len(runes)-1])
	}
}

// closedAt returns the position of the bracket that closes the first, or -1.
func closedAt(runes []rune) int {
	depth := 0
	for at, r := range runes {
		if strings.ContainsRune(openers, r) {
			depth++
		} else if strings.ContainsRune(closers, r) {
			depth--
			if depth == 0 {
				return at
			}
		}
	}
	return -1
}

func balanced(text string) bool {
	depth := 0
	for _, r := range text {
		if strings.ContainsRune(openers, r) {
			depth++
		} else if strings.ContainsRune(closers, r) {
			depth--
		}
	}
	return depth == 0
}

// Unquote takes off the spaces, and then the quotes or brackets, that enclose an item.
func Unquote(text string) string {
	runes := []rune(unwrap(text))
	if len(runes) >= 2 && closingQuotes[runes[0]] == runes[len(runes)-1] {
		return string(runes[1 : len(runes)-1])
	}
	return string(runes)
}

// List reads items between commas, semicolons, tabs, line ends or their Chinese forms, with or without brackets
// around them all. It keeps the empty ones. Spaces separate numbers, and also words where the list has no other
// separator. Quotes keep an item whole.
//
// With an *AmbiguousError it also returns the reading in which that comma or space is a separator.
func List(text string) ([]string, error) {
	inner := unwrap(strings.TrimSuffix(strings.TrimSpace(text), "。"))
	if inner != strings.TrimSpace(text) {
		text = inner
	}
	pieces, hasCommas := cut([]rune(text))
	var words []string
	for _, piece := range pieces {
		words = append(words, splitWords(piece, len(pieces) == 1)...)
	}
	var items []string
	var ambiguous error
	for _, word := range words {
		item := Unquote(word)
		if item != unwrap(word) {
			items = append(items, item)
			continue
		}
		if !balanced(word) {
			return nil, phrase.Errorf("%.40q has a bracket without its partner; put one pair around the whole list, or none", word)
		}
		parts, sure := splitCommas(unwrap(word), len(words) == 1, hasCommas)
		if !sure {
			ambiguous = &AmbiguousError{word}
		}
		items = append(items, parts...)
	}
	for _, piece := range pieces {
		fields := strings.Fields(toASCII(piece))
		if len(fields) > 1 && hasTail(fields) {
			ambiguous = &AmbiguousError{piece}
		}
	}
	return items, ambiguous
}

// cut splits at the marks that surely separate, and reports whether a comma was among them.
func cut(runes []rune) (pieces []string, hasCommas bool) {
	start := 0
	for at := 0; at < len(runes); at++ {
		r := runes[at]
		isComma := (r == ',' || r == '，') && !withinNumber(runes, at)
		if isComma || strings.ContainsRune(separators, r) {
			piece := strings.TrimSpace(string(runes[start:at]))
			// A comma at the end of a line and the line's end are one separator.
			if piece != "" || r != '\n' || start == 0 || runes[start-1] == '\n' {
				pieces = append(pieces, piece)
			}
			start = at + 1
			hasCommas = hasCommas || isComma
		} else if at == start || unicode.IsSpace(runes[at-1]) {
			at += quotedLength(runes[at:])
		}
	}
	return append(pieces, strings.TrimSpace(string(runes[start:]))), hasCommas
}

// withinNumber reports whether a comma may be part of a number. Chinese puts no space after its comma, so a Chinese
// comma separates unless a zero follows, as in 1，000.
func withinNumber(runes []rune, at int) bool {
	if at == 0 || at+1 == len(runes) || !unicode.IsDigit(runes[at-1]) || !unicode.IsDigit(runes[at+1]) {
		return false
	}
	if runes[at] == ',' {
		return true
	}
	return tailSyntax().MatchString(toASCII(string(runes[at+1 : min(at+4, len(runes))])))
}

// quotedLength returns the position of the quote that closes the one at the start, or 0.
func quotedLength(runes []rune) int {
	closing, isQuote := closingQuotes[runes[0]]
	if !isQuote {
		return 0
	}
	return slices.Index(runes[1:], closing) + 1
}

func splitWords(piece string, alone bool) (words []string) {
	runes := []rune(piece + " ")
	start := 0
	for at := 0; at < len(runes); at++ {
		if unicode.IsSpace(runes[at]) {
			if at > start {
				words = append(words, string(runes[start:at]))
			}
			start = at + 1
		} else if at == start {
			at += quotedLength(runes[at:])
		}
	}
	isText := func(word string) bool {
		_, isNumber := Plain(word)
		return !isNumber && !commasSyntax().MatchString(toASCII(word))
	}
	if len(words) < 2 || !alone && slices.ContainsFunc(words, isText) {
		return []string{piece}
	}
	return words
}

// splitCommas reads a word whose commas all stand between digits. alone says that it is the whole list, and
// amongCommas that commas separate the rest of the list.
func splitCommas(word string, alone, amongCommas bool) (items []string, sure bool) {
	parts := strings.FieldsFunc(word, func(r rune) bool { return r == ',' || r == '，' })
	if len(parts) < 2 {
		return []string{word}, true
	}
	plain := strings.TrimLeft(toASCII(word), "+-")
	continuesNumber := hasTail(strings.Split(plain, ","))
	switch {
	case groupedSyntax().MatchString(plain) && (continuesNumber || !alone):
		return []string{word}, true
	case groupedSyntax().MatchString(plain):
		return parts, hundredsSyntax().MatchString(plain)
	case continuesNumber:
		return parts, false
	}
	_, hasDecimalComma := decimal(plain)
	return parts, alone || amongCommas || !hasDecimalComma
}

// hasTail reports whether some word looks like the continuation of the number before it, as 000 does in 1 000.
func hasTail(words []string) bool {
	for at := 1; at < len(words); at++ {
		if tailSyntax().MatchString(words[at]) && headSyntax().MatchString(words[at-1]) {
			return true
		}
	}
	return false
}

// Items is List without the empty items.
func Items(text string) ([]string, error) {
	items, err := List(text)
	return slices.DeleteFunc(items, func(item string) bool { return item == "" }), err
}
