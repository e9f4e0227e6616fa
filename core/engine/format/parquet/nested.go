package parquet

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/dremel"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

var annotations = map[meta.LogicalKind]dremel.Annotation{meta.List: dremel.List, meta.Map: dremel.Map, meta.MapKeyValue: dremel.Map}

// nestedField returns a column that is a list, a struct or a map. A group with no leaf is null throughout.
func nestedField(n *node, name string) (types.Field, error) {
	if len(n.leaves) == 0 {
		return types.Field{Name: name, Type: types.Of(types.JSON)}, nil
	}
	root := n.buildNested(name).Resolve()
	t := root.ValueType()
	if t.Depth() > types.MaxNesting {
		return types.Field{}, errTooDeep()
	}
	n.declareNested()
	declared := root.ValueDeclared()
	return types.Field{Name: name, Type: t, Declared: declared.OrNil()}, nil
}

// declareNested sets what is declared of n's nested field, and of those below it.
func (n *node) declareNested() {
	if n.nested == nil {
		return
	}
	typ := n.nested.Type
	if len(n.children) > 0 && n.Logical.IsOpaque() {
		typ = n.nested.ValueType()
	}
	n.nested.Declared = n.declared(typ)
	for _, child := range n.children {
		child.declareNested()
	}
}

func errTooDeep() error {
	return phrase.Errorf("the file's columns are nested more than %d deep, which is the limit", types.MaxNesting)
}

// buildNested sets the nested field of n, and of each node below it that leads to a leaf.
func (n *node) buildNested(name string) *dremel.Node {
	n.nested = &dremel.Node{Name: name, Repetition: dremel.Optional, Annotation: annotations[n.Logical.Kind]}
	switch n.Repetition {
	case meta.Required:
		n.nested.Repetition = dremel.Required
	case meta.Repeated:
		n.nested.Repetition = dremel.Repeated
	}
	if len(n.children) == 0 {
		n.nested.Type = n.leaves[0].typ
	}
	for i, name := range uniqueNames(n.children) {
		if child := n.children[i]; len(child.leaves) > 0 {
			n.nested.Children = append(n.nested.Children, child.buildNested(name))
		}
	}
	return n.nested
}

// Field numbers one field of a struct, so that a query can read it alone and use its statistics.
func (f *file) Field(column int, path []string) (field int, ok bool) {
	n := f.root.children[column]
	for _, name := range path {
		if n.nested == nil {
			return 0, false
		}
		inner := n.nested.Field(name)
		if inner == nil {
			return 0, false
		}
		n = n.children[slices.IndexFunc(n.children, func(child *node) bool { return child.nested == inner })]
	}
	f.fields = append(f.fields, n)
	return len(f.schema) + len(f.fields) - 1, true
}

// column returns the node of a column, or of a field that Field numbered.
func (f *file) column(number int) *node {
	if number < len(f.schema) {
		return f.root.children[number]
	}
	return f.fields[number-len(f.schema)]
}
