package types

import (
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
// value has one normal form, so that equal values have equal text:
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
	s := &Shape{Form: form, Fields: fields, positions: map[string]int{}}
	parts := make([]string, len(fields))
	for i, f := range fields {
		fields[i].Declared = nil // A shape is shared by every column of its type.
		s.depth = max(s.depth, 1+f.Type.Depth())
		s.positions[f.Name] = i
		parts[i] = f.Type.String()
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

// HoldsFloats reports whether the type is a float, or has one at any depth.
func (t Type) HoldsFloats() bool {
	if t.Shape == nil {
		return t.IsFloat()
	}
	return slices.ContainsFunc(t.Shape.Fields, func(f Field) bool { return f.Type.HoldsFloats() })
}
