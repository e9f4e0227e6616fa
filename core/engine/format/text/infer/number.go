package infer

import (
	"bytes"

	"github.com/scanlab/scanlab/core/engine/types"
)

// floatDigits is how many decimal digits a float64 always keeps.
const floatDigits = 15

// number describes a number that was normalized.
type number struct {
	whole, scale int // Digits before and after the point.
	traits       trait
}

type trait uint8

const (
	exponent    trait = 1 << iota // Also NaN and infinity: only a float holds it.
	grouped                       // 1,234
	spaced                        // 1 234, which may as well be a telephone number.
	bracketed                     // (12), which may as well be a footnote.
	unbracketed                   // Any other.
	code                          // 007 or +4930123456, which a number would not keep as it is.
)

// normalizeNumber appends a number without its grouping marks, with a leading minus and a decimal point.
func normalizeNumber(dst, text []byte, point byte) (_ []byte, n number, ok bool) {
	if isFloatWord(text) {
		return append(dst, text...), number{traits: exponent | unbracketed}, true
	}
	start := len(dst)
	text, sign, traits := cutSign(text)
	n.traits = traits
	if sign == '-' {
		dst = append(dst, '-')
	}
	first := len(dst)
	dst, text, traits, ok = appendWhole(dst, text, point)
	if !ok {
		return dst, n, false
	}
	n.whole, n.traits = len(dst)-first, n.traits|traits
	if len(text) > 0 && text[0] == point {
		var fraction []byte
		fraction, text = digits(text[1:])
		if len(fraction) == 0 || n.whole == 0 && point == ',' {
			return dst, n, false
		}
		dst, n.scale = append(append(dst, '.'), fraction...), len(fraction)
	}
	if n.whole > 1 && dst[first] == '0' || sign == '+' && n.scale == 0 && n.whole > 7 {
		n.traits |= code
	}
	if len(text) == 0 || n.whole+n.scale == 0 {
		return dst, n, n.whole+n.scale > 0
	}
	if text[0]|0x20 != 'e' {
		return dst, n, false
	}
	dst, n.traits = append(dst, text...), n.traits|exponent
	_, ok = types.Of(types.Float64).ParseFloat(dst[start:])
	return dst, n, ok
}

func cutSign(text []byte) (rest []byte, sign byte, t trait) {
	last := len(text) - 1
	switch {
	case last < 1:
		return text, 0, unbracketed
	case text[0] == '-', text[0] == '+':
		return text[1:], text[0], unbracketed
	case text[0] == '(' && text[last] == ')':
		return text[1:last], '-', bracketed
	case text[last] == '-':
		return text[:last], '-', bracketed
	}
	if rest, found := bytes.CutPrefix(text, []byte("−")); found {
		return rest, '-', unbracketed
	}
	return text, 0, unbracketed
}

var groupMarks = []string{",", ".", " ", "\u00a0", "\u202f", "\u2009", "'", "’"}

// appendWhole copies the digits before the point. Groups have three digits or, as in India, two before a last group of three.
func appendWhole(dst, text []byte, point byte) (_, rest []byte, t trait, ok bool) {
	lead, rest := digits(text)
	dst = append(dst, lead...)
	if len(rest) < 4 || len(lead) == 0 || rest[0] == point {
		return dst, rest, 0, true
	}
	for _, mark := range groupMarks {
		size, groups := 0, 0
		for ; bytes.HasPrefix(rest, []byte(mark)); groups++ {
			var group []byte
			group, rest = digits(rest[len(mark):])
			if len(group) != 3 && (len(group) != 2 || mark != "," || size == 3) {
				return dst, rest, 0, false
			}
			dst, size = append(dst, group...), len(group)
		}
		t = grouped
		if groups > 0 {
			if mark == " " {
				t |= spaced
			}
			return dst, rest, t, size == 3 && len(lead) <= 3 && lead[0] != '0'
		}
	}
	return dst, rest, 0, true
}
