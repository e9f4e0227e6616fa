// Package typed reads numbers and lists as people type or paste them. Text that could mean two things is refused.
//
// The site's controls must read a number before the engine has loaded, so site/src/kit/numbers.ts does the same.
// Both are tested on testdata/numbers.json.
package typed

import (
	"math"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

var (
	plainSyntax = phrase.Syntax(`^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$`)
	// 1,000.5, 1 000, 1_000, 1'000 and 1,00,000.
	groupedSyntax = phrase.Syntax(`^[1-9](\d{0,2}([, _']\d{3})+|\d?(,\d\d)+,\d{3})(\.\d*)?$`)
	// 1.000,5, 1 000,5 and 1.000.000.
	pointGroupedSyntax = phrase.Syntax(`^[1-9]\d{0,2}(([. ']\d{3})+,\d+|(\.\d{3}){2,})$`)
	// 1,5 and 0,125. With more digits, or only zeros, the comma may as well be a misplaced group separator.
	decimalCommaSyntax = phrase.Syntax(`^(0,\d+|\d+,([1-9]\d?|0[1-9]))$`)
	pointOrGroupSyntax = phrase.Syntax(`^[1-9]\d{0,2}\.\d{3}$`)
	commasSyntax       = phrase.Syntax(`^[\d.]+(,[\d.]+)+$`)
	unitSyntax         = phrase.Syntax(`^(.*?) ?(?:([kmgt])(i?)b?|b|(%)|[x×])$`)
	superscriptSyntax  = phrase.Syntax(`[⁻⁰¹²³⁴-⁹]+`)
	timesSyntax        = phrase.Syntax(`[*x×]`)
)

// toASCII turns full-width and typographic characters into their ASCII forms.
func toASCII(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case strings.ContainsRune("\u3000\u00a0\u2009\u202f", r):
			return ' '
		case r == '−' || r == '–':
			return '-'
		case r == '。':
			return '.'
		case r == '’':
			return '\''
		}
		return r
	}, text)
}

func normalize(text string) string {
	text = strings.ToLower(unwrap(toASCII(text)))
	text = superscriptSyntax().ReplaceAllStringFunc(text, func(digits string) string {
		return "^" + strings.Map(func(r rune) rune {
			at := strings.IndexRune(superscripts, r)
			return rune("-0123456789"[len([]rune(superscripts[:at]))])
		}, digits)
	})
	return strings.ReplaceAll(text, "**", "^")
}

const superscripts = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"

// Number reads 1,000, 1 000, 1,5, 1/3, 10^9, 2×10⁹, 8KB, 16KiB, 50% or 3万, also in full-width characters.
func Number(text string) (float64, error) {
	body := strings.TrimPrefix(normalize(text), "$")
	scale := 1.0
	if parts := unitSyntax().FindStringSubmatch(body); parts != nil {
		body = parts[1]
		step := 1000.0
		if parts[3] != "" {
			step = 1024
		}
		scale = math.Pow(step, float64(strings.Index(" kmgt", parts[2])))
		if parts[4] != "" {
			scale = 0.01
		}
	}
	value := scale * evaluate(body)
	switch {
	case math.IsNaN(value) && commasSyntax().MatchString(body):
		return 0, phrase.Errorf("the comma in %.40q has two readings; write 1500 or 1,500 for a whole number, and 1.5 for a decimal", text)
	case math.IsNaN(value) || math.IsInf(value, 0):
		return 0, phrase.Errorf("%.40q is not a number; write one as 1500, 1.5, 1/3 or 10^9", text)
	}
	return rounded(value), nil
}

// Count reads a whole number from 0 up. It refuses 216.000, which may mean 216 or 216,000.
func Count(text string) (int64, error) {
	if pointOrGroupSyntax().MatchString(normalize(text)) {
		return 0, phrase.Errorf("the point in %.40q has two readings; write the number with digits only", text)
	}
	value, err := Number(text)
	if err == nil && (value < 0 || value > 1<<53 || value != math.Trunc(value)) {
		return 0, phrase.Errorf("%.40q is not a whole number from 0 up", text)
	}
	return int64(value), err
}

// Plain rewrites a number that has no unit in ASCII digits, with at most a sign, a point and an exponent.
// The digits of a long number are all kept.
func Plain(text string) (string, bool) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= '0' && r <= '9' || r >= '０' && r <= '９' }) {
		return "", false
	}
	if strings.Trim(text, "0123456789") == "" {
		return text, true
	}
	text = normalize(text)
	if plain, ok := decimal(text); ok {
		return plain, true
	}
	// Without a power, a product is more likely a name, such as 0x10 or 4x4.
	if timesSyntax().MatchString(text) && !strings.Contains(text, "^") {
		return "", false
	}
	value := evaluate(text)
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return "", false
	}
	return strconv.FormatFloat(rounded(value), 'f', -1, 64), true
}

// PlainOrSame is Plain for a text that another parser will check. A text that is not a number is returned as it is.
func PlainOrSame(text string) string {
	if plain, ok := Plain(text); ok {
		return plain
	}
	return text
}

// rounded drops the error that arithmetic leaves in the last digits of a float.
func rounded(value float64) float64 {
	if value == math.Trunc(value) {
		return value
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	return value
}

// evaluate works out a product of powers, or one over another. It returns NaN for anything else.
func evaluate(text string) float64 {
	for suffix, scale := range map[string]float64{"千": 1e3, "万": 1e4, "亿": 1e8} {
		if body, found := strings.CutSuffix(text, suffix); found {
			return scale * evaluate(body)
		}
	}
	top, bottom, isFraction := strings.Cut(text, "/")
	if isFraction {
		return product(top) / product(bottom)
	}
	return product(top)
}

func product(text string) float64 {
	value := 1.0
	for _, factor := range timesSyntax().Split(text, -1) {
		base, exponent, isPower := strings.Cut(factor, "^")
		number := valueOf(base)
		if isPower {
			power := valueOf(exponent)
			if math.IsNaN(number + power) {
				return math.NaN()
			}
			number = math.Copysign(math.Pow(math.Abs(number), power), number)
		}
		value *= number
	}
	return value
}

func valueOf(text string) float64 {
	plain, _ := decimal(text)
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// decimal takes the group separators out of one number, and gives it a decimal point.
func decimal(text string) (string, bool) {
	text, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	sign := "-"
	if !negative {
		sign, text = "", strings.TrimPrefix(text, "+")
	}
	switch {
	case plainSyntax().MatchString(text):
		return sign + text, true
	case groupedSyntax().MatchString(text) && !mixesSeparators(text):
		return sign + without(text, ", _'"), true
	case pointGroupedSyntax().MatchString(text) || decimalCommaSyntax().MatchString(text):
		return sign + strings.Replace(without(text, ". '"), ",", ".", 1), true
	}
	return "", false
}

func mixesSeparators(text string) bool {
	return strings.Contains(text, ",") && strings.ContainsAny(text, " _'")
}

func without(text, characters string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(characters, r) }), "")
}
