package phrase

import (
	"strconv"
	"strings"
	"unicode"
)

// IsControl reports whether a character can act on a terminal, end a line, or reorder the text around it.
func IsControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// Visible writes control characters as escapes, such as \x1b, so that text is safe to print and stays on one line.
func Visible(text string) string {
	return ReplaceControls(text, func(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") })
}

// ReplaceControls puts other text in the place of each control character. It turns bytes that are not UTF-8 into U+FFFD.
func ReplaceControls(text string, replace func(rune) string) string {
	var out strings.Builder
	for _, r := range text {
		if IsControl(r) {
			out.WriteString(replace(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
