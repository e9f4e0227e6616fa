package valuetext

import (
	"strconv"
	"strings"
)

// AppendBinary appends printable ASCII as it is, and any other byte, quote or backslash as \xNN.
func AppendBinary(dst, v []byte) []byte {
	const hex = "0123456789ABCDEF"
	for _, c := range v {
		if c < ' ' || c > '~' || c == '\\' || c == '\'' || c == '"' {
			dst = append(dst, '\\', 'x', hex[c>>4], hex[c&15])
		} else {
			dst = append(dst, c)
		}
	}
	return dst
}

// ParseBinary is the inverse of AppendBinary.
func ParseBinary(text []byte) (string, bool) {
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		if text[0] != '\\' {
			out, text = append(out, text[0]), text[1:]
			continue
		}
		if len(text) < 4 || text[1] != 'x' {
			return "", false
		}
		c, err := strconv.ParseUint(string(text[2:4]), 16, 8)
		if err != nil {
			return "", false
		}
		out, text = append(out, byte(c)), text[4:]
	}
	return string(out), true
}

// ParseUUID checks the 36 characters of a UUID, and returns them in lower case.
func ParseUUID(text []byte) (string, bool) {
	lower := strings.ToLower(string(text))
	for i, c := range lower {
		wantDash := i == 8 || i == 13 || i == 18 || i == 23
		if wantDash != (c == '-') || !strings.ContainsRune("0123456789abcdef-", c) {
			return "", false
		}
	}
	return lower, len(lower) == 36
}
