package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// MaxNesting is the most lists, structs and maps that a type holds inside one another.
const MaxNesting = 64

// Form is a way of nesting.
type Form uint8

// The forms.
const (
	Struct Form = iota
	List
	Map
)

// Shape is the inside of a nested type. Such a type is of kind JSON, and each
// value has one spelling, so that equal values have equal text:
//
//	struct  {"a":1,"b":null}  every field, in order
//	list    [1,null,3]
//	map     {"7":"x"}         the entries in their order, with each key as its text
//
// There is one Shape for each distinct type, which keeps types comparable with ==.
type Shape struct {
	Form Form
	// Fields holds a struct's fields, a list's element, or a map's key and value.
	Fields Schema

	name      string
	depth     int
	positions map[string]int
}

var shapes sync.Map // By name.

// StructOf returns the type of a struct. It needs a field, and no two of one name.
func StructOf(fields ...Field) Type { return nested(Struct, slices.Clone(fields)) }

// ListOf returns the type of a list.
func ListOf(element Type) Type { return nested(List, Schema{{Name: "element", Type: element}}) }

// MapOf returns the type of a map. Its keys are never null.
func MapOf(key, value Type) Type {
	return nested(Map, Schema{{Name: "key", Type: key}, {Name: "value", Type: value}})
}

func nested(form Form, fields Schema) Type {
	s, parts := &Shape{Form: form, Fields: fields, positions: map[string]int{}}, make([]string, len(fields))
	for i, f := range fields {
		fields[i].Declared = nil // A shape is shared by every column of its type.
		s.depth = max(s.depth, 1+f.Type.Depth())
		s.positions[f.Name], parts[i] = i, f.Type.String()
		if form != Struct {
			continue
		}
		name := f.Name
		if name == "" || strings.ContainsFunc(name, endsWord) {
			name = strconv.Quote(name)
		}
		parts[i] = name + ": " + parts[i]
	}
	s.name = [...]string{"struct", "list", "map"}[form] + "<" + strings.Join(parts, ", ") + ">"
	known, _ := shapes.LoadOrStore(s.name, s)
	s, _ = known.(*Shape)
	return Type{Kind: JSON, Shape: s}
}

func endsWord(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Position returns the place in Fields of exactly this name.
func (s *Shape) Position(name string) (int, bool) {
	at, ok := s.positions[name]
	return at, ok
}

// Depth counts the lists, structs and maps that the type holds inside one another.
func (t Type) Depth() int {
	if t.Shape == nil {
		return 0
	}
	return t.Shape.depth
}

// Fields returns the fields of a struct, and nil for any other type.
func (t Type) Fields() Schema {
	if t.Shape == nil || t.Shape.Form != Struct {
		return nil
	}
	return t.Shape.Fields
}

// ParseType is the inverse of Type.String.
func ParseType(name string) (Type, bool) {
	r := typeReader{name}
	t, ok := r.read(0)
	return t, ok && t.String() == name
}

// typeReader is lenient: what it reads counts only if it is spelled the same way again.
type typeReader struct{ rest string }

func (r *typeReader) take(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *typeReader) word() string {
	if quoted, err := strconv.QuotedPrefix(r.rest); err == nil {
		r.take(quoted)
		text, _ := strconv.Unquote(quoted)
		return text
	}
	word := r.rest
	if end := strings.IndexFunc(word, endsWord); end >= 0 {
		word = word[:end]
	}
	r.take(word)
	return word
}

func (r *typeReader) read(depth int) (t Type, ok bool) {
	word := r.word()
	if !r.take("<") {
		return r.flat(word)
	}
	var fields Schema
	for more := true; more; more = r.take(", ") {
		var f Field
		if word == "struct" {
			f.Name = r.word()
			r.take(": ")
		}
		if depth == MaxNesting {
			return t, false
		}
		f.Type, ok = r.read(depth + 1)
		if !ok {
			return t, false
		}
		fields = append(fields, f)
	}
	r.take(">")
	switch word {
	case "list":
		return ListOf(fields[0].Type), true
	case "map":
		return MapOf(fields[0].Type, fields[len(fields)-1].Type), true
	}
	t = StructOf(fields...)
	return t, len(t.Shape.positions) == len(fields)
}

func (r *typeReader) flat(word string) (Type, bool) {
	if unit := slices.Index(durationNames[:], word); unit > 0 {
		return DurationOf(Unit(unit)), true
	}
	kind, suffix, _ := strings.Cut(word, "_")
	at := slices.Index(kindNames[:], kind)
	if at <= int(Null) {
		return Type{}, false
	}
	t := Of(Kind(at))
	switch t.Kind {
	case Decimal:
		digits, rest, _ := strings.Cut(r.rest, ")")
		_, err := fmt.Sscanf(digits, "(%d,%d", &t.Precision, &t.Scale)
		r.rest = rest
		return t, err == nil && t.Precision > 0 && t.Precision <= MaxPrecision && t.Scale <= t.Precision
	case Time, Timestamp:
		t.UTC = strings.HasSuffix(suffix, "utc")
		if strings.HasPrefix(suffix, "ms") {
			t.Scale = 3
		} else if strings.HasPrefix(suffix, "ns") {
			t.Scale = 9
		}
	}
	return t, true
}
