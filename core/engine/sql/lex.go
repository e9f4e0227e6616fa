package sql

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

type tokenKind uint8

const (
	end tokenKind = iota
	word
	quotedName
	number
	text
	symbol
)

type token struct {
	Place
	kind  tokenKind
	value string // Without its quotes.
	upper string // Of a word or a symbol, for matching.
}

var symbols = []string{"<=", ">=", "<>", "!=", "==", "::", "||", "//", "(", ")", ",", ".", ";", "*", "/", "%", "+", "-", "=", "<", ">"}

func lex(q *Query) ([]token, error) {
	tokens := make([]token, 0, min(len(q.Text)/3, 64))
	for at := 0; ; {
		skipped, closed := blankLength(q.Text[at:])
		at += skipped
		if !closed {
			return nil, q.Mistake(Place{at, at + 2}, phrase.T("this comment is never closed; end it with */"))
		}
		if at == len(q.Text) {
			last := 0
			if len(tokens) > 0 {
				last = tokens[len(tokens)-1].End
			}
			return append(tokens, token{Place: Place{last, last}}), nil
		}
		t, err := lexOne(q, at)
		if err != nil {
			return nil, err
		}
		tokens = append(tokens, t)
		at = t.End
	}
}

// blankLength measures the space and comments that s starts with.
func blankLength(s string) (n int, closed bool) {
	rest := s
	for {
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
		switch {
		case strings.HasPrefix(rest, "--"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			_, after, found := strings.Cut(rest[2:], "*/")
			if !found {
				return len(s) - len(rest), false
			}
			rest = after
		default:
			return len(s) - len(rest), true
		}
	}
}

func lexOne(q *Query, at int) (token, error) {
	s := q.Text[at:]
	first, size := utf8.DecodeRuneInString(s)
	switch {
	case first == '\'' || first == '"':
		return lexQuoted(q, at)
	case isDigit(s, 0) || first == '.' && isDigit(s, 1):
		n := numberLength(s)
		if tail := wordLength(s[n:]); tail > 0 {
			return token{}, q.Mistake(Place{at, at + n + tail},
				phrase.F("%s is not a number; a name that starts with a digit needs double quotes", s[:n+tail]))
		}
		return token{Place: Place{at, at + n}, kind: number, value: s[:n]}, nil
	case first == '_' || unicode.IsLetter(first):
		n := wordLength(s)
		return token{Place{at, at + n}, word, s[:n], strings.ToUpper(s[:n])}, nil
	}
	for _, known := range symbols {
		if strings.HasPrefix(s, known) {
			return token{Place{at, at + len(known)}, symbol, known, known}, nil
		}
	}
	if first == '[' && at > 0 && wordLength(q.Text[at-1:]) > 0 {
		return token{}, q.Mistake(Place{at, at + size}, phrase.T("Scanlab's SQL can't pick from a list or a map; select it whole"))
	}
	if strings.ContainsRune("‘’“”`[", first) {
		message := phrase.F("%c is not a quote in SQL; write text as 'text' and a name as \"name\"", first)
		return token{}, q.Mistake(Place{at, at + size}, message)
	}
	return token{}, q.Mistake(Place{at, at + size}, phrase.F("%q has no meaning here", first))
}

func lexQuoted(q *Query, at int) (token, error) {
	quote, kind := q.Text[at:at+1], text
	if quote == `"` {
		kind = quotedName
	}
	for i := at + 1; ; i++ {
		n := strings.Index(q.Text[i:], quote)
		if n < 0 {
			return token{}, q.Mistake(Place{at, len(q.Text)}, phrase.F("this quote is never closed; end it with %s", quote))
		}
		i += n + 1
		if !strings.HasPrefix(q.Text[i:], quote) {
			return token{Place: Place{at, i}, kind: kind, value: strings.ReplaceAll(q.Text[at+1:i-1], quote+quote, quote)}, nil
		}
	}
}

func isDigit(s string, i int) bool { return i < len(s) && s[i]-'0' <= 9 }

// numberLength measures digits[.digits][e[±]digits], where _ may group the digits.
func numberLength(s string) int {
	digits := func(i int) int {
		for isDigit(s, i) || i < len(s) && s[i] == '_' && isDigit(s, i-1) && isDigit(s, i+1) {
			i++
		}
		return i
	}
	n := digits(0)
	if strings.HasPrefix(s[n:], ".") {
		n = digits(n + 1)
	}
	if n+1 < len(s) && (s[n] == 'e' || s[n] == 'E') {
		exponent := n + 1
		if s[exponent] == '+' || s[exponent] == '-' {
			exponent++
		}
		if isDigit(s, exponent) {
			n = digits(exponent)
		}
	}
	return n
}

func wordLength(s string) int {
	return len(s) - len(strings.TrimLeftFunc(s, func(r rune) bool {
		return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
	}))
}
