package types

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Field is a named column.
type Field struct {
	Name string
	Type Type
	// Declared is what the column's file says of it besides, or nil.
	Declared *Declared
}

// Schema lists a table's columns. No two have the same name.
type Schema []Field

// Names lists the columns' names.
func (s Schema) Names() []string {
	names := make([]string, len(s))
	for i, f := range s {
		names[i] = f.Name
	}
	return names
}

// Equal reports whether two schemas have the same names and types, in the same order.
func (s Schema) Equal(other Schema) bool {
	return slices.EqualFunc(s, other, func(a, b Field) bool { return a.Name == b.Name && a.Type == b.Type })
}

// Bare returns the schema with nothing declared.
func (s Schema) Bare() Schema {
	bare := slices.Clone(s)
	for i := range bare {
		bare[i].Declared = nil
	}
	return bare
}

// Positions lists the position of every column, from 0.
func (s Schema) Positions() []int {
	columns := make([]int, len(s))
	for i := range columns {
		columns[i] = i
	}
	return columns
}

// Index returns the position of the column with this name, or -1. An exact
// match comes before one that differs in letter case.
func (s Schema) Index(name string) int {
	found := -1
	for i, f := range s {
		if f.Name == name {
			return i
		}
		if found < 0 && strings.EqualFold(f.Name, name) {
			found = i
		}
	}
	return found
}

// Find is Index for a name that a user typed: its error suggests the nearest column.
func (s Schema) Find(name string) (int, error) {
	if i := s.Index(name); i >= 0 {
		return i, nil
	}
	names := s.Names()
	if near := phrase.Nearest(name, names); near != "" {
		return -1, phrase.Errorf("there is no column %q; did you mean %q?", name, near)
	}
	const listed = 12
	if len(names) > listed {
		names = append(names[:listed], "…")
	}
	return -1, phrase.Errorf("there is no column %q; the columns are %s", name, strings.Join(names, ", "))
}
