package main

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A file's names and values must not send commands to the terminal, so no control character is printed as it is.

// isControl includes the characters that break a line or reverse the text after them.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= '\u2028' && r <= '\u202E' || r >= '\u2066' && r <= '\u2069'
}

func escapeWhere(text string, mustEscape func(rune) bool) string {
	var out strings.Builder
	for _, r := range text {
		if mustEscape(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// plain escapes every control character, as in \x1b. Bytes that are not UTF-8 become U+FFFD.
func plain(text string) string { return escapeWhere(text, isControl) }

// escapeLines keeps line ends and tabs. All readable output passes through it.
func escapeLines(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return escapeWhere(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
}

// escapeJSON escapes the control characters that JSON allows in a string. No value changes.
func escapeJSON(text []byte) []byte {
	var escaped []byte
	for {
		at := bytes.IndexFunc(text, func(r rune) bool { return r > '~' && isControl(r) })
		if at < 0 {
			break
		}
		r, size := utf8.DecodeRune(text[at:])
		escaped = fmt.Appendf(append(escaped, text[:at]...), `\u%04x`, r)
		text = text[at+size:]
	}
	if escaped == nil {
		return text
	}
	return append(escaped, text...)
}
