package infer

import "bytes"

// JSON states no types, so a value that we wrote could read back as something else. White space
// after the first value in such a place tells us what it is. Other readers see no difference.
const (
	// AsWrittenMark makes a string text, and an object a map.
	AsWrittenMark = " \t"
	// FreeJSONMark makes any value plain JSON, with no shape.
	FreeJSONMark = " \t\t"
)

// HasMark reports whether a mark follows a value, which is a slice of the text around it.
func HasMark(value []byte, mark string) bool {
	after := value[len(value):cap(value)]
	if len(after) <= len(mark) || after[0] != ' ' || !bytes.HasPrefix(after, []byte(mark)) {
		return false
	}
	next := after[len(mark)]
	return next == ',' || next == '}' || next == ']'
}

// IsPlainText reports whether a quoted string inside an object or an array reads back as text without a mark.
func IsPlainText(value []byte) bool { return kindOf(value, 0) == sawString }
