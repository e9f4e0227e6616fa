// Package hive writes values as folder names, the way Hive, Spark and DuckDB do.
//
//	city=harbor/            the column city, which the files leave out
//	created_month=2026-09/  a period of the column created, which the files keep
package hive

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/types"
)

// Null is the text of a null value.
const Null = "__HIVE_DEFAULT_PARTITION__"

// Escape makes text safe as part of a file name on any system.
func Escape(text string) string {
	var out strings.Builder
	for i := range len(text) {
		c := text[i]
		letter := c|0x20 >= 'a' && c|0x20 <= 'z' || c-'0' <= 9 || c >= 0x80
		// Windows drops a final dot, and other readers take these two words for null.
		special := c == '.' && i == len(text)-1 || i == 0 && (strings.EqualFold(text, Null) || strings.EqualFold(text, "null"))
		if (letter || c == '-' || c == '_' || c == '.') && !special {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	return out.String()
}

// Unescape is the inverse of Escape. A percent sign that starts no escape stands for itself.
func Unescape(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if c, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				out.WriteByte(byte(c))
				i += 2
				continue
			}
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// Folder names the folder of one value of a column.
func Folder(f types.Field, v types.Value) string {
	if v.Null {
		return Escape(f.Name) + "=" + Null
	}
	text := f.Type.Format(v)
	name := Escape(f.Name) + "=" + Escape(text)
	if f.Type.Kind == types.Text && IsTimestamp(name) {
		return fmt.Sprintf("%s=%%%02X%s", Escape(f.Name), text[0], Escape(text[1:]))
	}
	return name
}

// IsTimestamp reports whether a folder's value is a date and a time, in any of the ways that programs write them.
// Reading it as a timestamp would change its text, so Folder escapes the first digit of text that looks like one.
func IsTimestamp(folder string) bool {
	_, text, _ := strings.Cut(folder, "=")
	if len(text) < len("2026-09-14 08:00") || text[0] == '%' {
		return false
	}
	_, ok := types.Of(types.Timestamp).ParseInt([]byte(Unescape(text)))
	return ok
}

// Split returns the key and the text of a folder's name. ok is false for a name of another kind.
func Split(folder string) (key, text string, null, ok bool) {
	key, text, ok = strings.Cut(folder, "=")
	return Unescape(key), Unescape(text), text == Null, ok && key != ""
}

// EscapeAll returns a folder's name with every byte of its value escaped. It reads as the same value.
func EscapeAll(folder string) string {
	key, text, _ := strings.Cut(folder, "=")
	if text == Null {
		return folder
	}
	key += "="
	for _, c := range []byte(Unescape(text)) {
		key += fmt.Sprintf("%%%02X", c)
	}
	return key
}
