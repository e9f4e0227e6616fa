// Package jsontext walks JSON text in place, without building values.
//
// It expects text that is known to be valid. Other text gives arbitrary pieces
// of itself, but never a panic or an endless loop.
package jsontext

import (
	"bytes"
	"encoding/json"
	"iter"
)

// IsNull reports whether a value is null, or missing.
func IsNull(value []byte) bool { return len(value) == 0 || value[0] == 'n' }

// Elements yields the values of an array.
func Elements(array []byte) iter.Seq[[]byte] { return Values(array[min(1, len(array)):]) }

// Values yields values that follow one another, up to a closing bracket.
func Values(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for value, at := next(text, 0); len(value) > 0 && yield(value); {
			value, at = next(text, at)
		}
	}
}

// Members yields the keys of an object, unquoted, and their values.
func Members(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		var key, value []byte
		for at := 1; ; {
			key, at = next(object, at)
			value, at = next(object, at)
			if len(value) == 0 || !yield(Unquote(key), value) {
				return
			}
		}
	}
}

// Member returns the last value of a key in an object, or nil.
func Member(object []byte, name string) (found []byte) {
	for key, value := range Members(object) {
		if string(key) == name {
			found = value
		}
	}
	return found
}

// next returns the value or key that follows a position, and where it ends. It is empty at a closing bracket.
func next(text []byte, at int) (value []byte, end int) {
	for at < len(text) && (text[at] <= ' ' || text[at] == ',' || text[at] == ':') {
		at++
	}
	if at >= len(text) {
		return nil, at
	}
	end = at
	switch text[at] {
	case '"':
		end = stringEnd(text, at)
	case '{', '[':
		end = containerEnd(text, at)
	default:
		for end < len(text) && text[end] > ' ' && text[end] != ',' && text[end]|0x20 != '}' {
			end++
		}
	}
	return text[at:end], end
}

func stringEnd(text []byte, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '"':
			return at + 1
		case '\\':
			at++
		}
	}
	return len(text)
}

func containerEnd(text []byte, start int) int {
	for at, depth := start, 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = stringEnd(text, at) - 1
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}

// Unquote returns the characters of a string, and any other value as it is.
func Unquote(value []byte) []byte {
	if len(value) < 2 || value[0] != '"' {
		return value
	}
	if bytes.IndexByte(value, '\\') >= 0 {
		var text string // It is allocated, so only strings with escapes may reach it.
		if json.Unmarshal(value, &text) == nil {
			return []byte(text)
		}
	}
	return value[1 : len(value)-1]
}

// AppendString appends text in quotes, with only the escapes that JSON demands.
func AppendString[T string | []byte](dst []byte, text T) []byte {
	const hex = "0123456789abcdef"
	dst, start := append(dst, '"'), 0
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, start = append(dst, text[start:i]...), i+1
		if short := bytes.IndexByte([]byte("\"\\\n\r\t\b\f"), c); short >= 0 {
			dst = append(dst, '\\', `"\nrtbf`[short])
		} else {
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(append(dst, text[start:]...), '"')
}

// AppendCompact appends JSON without its spaces, or as a string if it is not valid.
func AppendCompact(dst, value []byte) []byte {
	out := bytes.NewBuffer(dst)
	if json.Compact(out, value) != nil {
		return AppendString(dst, value)
	}
	return out.Bytes()
}

// AppendComma appends a comma, unless dst has just opened an array or an object.
func AppendComma(dst []byte) []byte {
	if last := dst[len(dst)-1]; last == '[' || last == '{' {
		return dst
	}
	return append(dst, ',')
}

// AppendKey appends the start of an object's next member.
func AppendKey[T string | []byte](dst []byte, key T) []byte {
	return append(AppendString(AppendComma(dst), key), ':')
}
