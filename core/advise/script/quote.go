package script

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

const lettersAndDigits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// python returns a Python string literal. Go's escapes mean the same there.
func python(text string) string { return strconv.QuoteToASCII(strings.ToValidUTF8(text, "\uFFFD")) }

// quoteBytes quotes bytes as both Python's bytes and DuckDB's BLOB take them.
func quoteBytes(value string) string {
	var out strings.Builder
	for _, c := range []byte(value) {
		if c < ' ' || c > '~' || c == '\\' || c == '\'' {
			fmt.Fprintf(&out, `\x%02X`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return "'" + out.String() + "'"
}

// shellWord quotes one argument of a command for a POSIX shell.
func shellWord(text string) string {
	const ordinary = lettersAndDigits + "_-./:"
	if text != "" && strings.Trim(text, ordinary) == "" {
		return text
	}
	if utf8.ValidString(text) && !strings.ContainsFunc(text, phrase.IsControl) {
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var out strings.Builder
	for _, c := range []byte(text) {
		if strings.IndexByte(ordinary, c) >= 0 {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, `\%03o`, c)
		}
	}
	return "$'" + out.String() + "'"
}

// literal quotes text for DuckDB, whose strings have no escapes.
func literal(text string) string {
	quoted := "'" + strings.ReplaceAll(text, "'", "''") + "'"
	if !strings.ContainsFunc(text, phrase.IsControl) {
		return quoted
	}
	return "(" + phrase.ReplaceControls(quoted, chr) + ")"
}

// chr leaves a DuckDB string for one character.
func chr(r rune) string { return fmt.Sprintf("' || chr(%d) || '", r) }

// lineFeedInName stands for a line feed in an identifier, to tell it from those between a query's lines.
// No name holds it: DuckDB has no such names.
const lineFeedInName = '\x00'

// identifier quotes a name for DuckDB. It may stand only in a query that passes through printable.
func identifier(name string) string {
	return `"` + strings.NewReplacer(`"`, `""`, "\n", string(lineFeedInName)).Replace(name) + `"`
}

// printable returns a SELECT without control characters. An identifier has no escapes either,
// so a query that holds such a name is built as text.
func printable(query string) string {
	if !strings.ContainsFunc(strings.ReplaceAll(query, "\n", ""), phrase.IsControl) {
		return query
	}
	text := phrase.ReplaceControls(strings.ReplaceAll(query, "'", "''"), func(r rune) string {
		switch r {
		case '\n':
			return "\n"
		case lineFeedInName:
			r = '\n'
		}
		return fmt.Sprintf("', chr(%d), '", r)
	})
	return "FROM query(concat('" + text + "'))"
}
