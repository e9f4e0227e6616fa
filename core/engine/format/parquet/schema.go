package parquet

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/dremel"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// node is an element of a file's schema, in its tree.
type node struct {
	*meta.Element
	parent   *node
	children []*node
	leaves   []*leaf      // Those at or below it.
	nested   *dremel.Node // The matching field, in a nested column of a file that is being read.

	// The levels of an entry in which this node is present, or repeats.
	maxDefinition, maxRepetition uint32
}

// leaf is a node that has values.
type leaf struct {
	*node
	index  int // Among the file's leaves.
	column int // In the table's schema.
	typ    types.Type

	rebase       *rebase     // Nil unless its values count days in the Julian calendar.
	mayDropNanos bool        // An INT96 may lose its nanoseconds.
	seen         *digitsSeen // Nil outside a survey.
}

// path returns the names from the root down to the node.
func (n *node) path() (names []string) {
	for ; n.parent != nil; n = n.parent {
		names = append(names, n.Name)
	}
	slices.Reverse(names)
	return names
}

func (n *node) String() string { return strings.Join(n.path(), ".") }

// inheritLevels sets the node's levels from its parent's.
func (n *node) inheritLevels() {
	n.maxDefinition = n.parent.maxDefinition
	n.maxRepetition = n.parent.maxRepetition
	if n.Repetition != meta.Required {
		n.maxDefinition++
	}
	if n.Repetition == meta.Repeated {
		n.maxRepetition++
	}
}

// flat returns the node's leaf if it has one value or null for each row, or else nil.
func (n *node) flat() *leaf {
	if len(n.children) > 0 || len(n.leaves) != 1 || n.maxRepetition > 0 {
		return nil
	}
	return n.leaves[0]
}

// treeBuilder takes elements from the front of a depth-first list.
type treeBuilder struct {
	elements []meta.Element
	leaves   []*leaf
	// The memory of all the nodes and leaves, so that a wide schema takes few allocations.
	nodes      []node
	leafMemory []leaf
}

// newTree returns the root of a schema. Each of its children is a column of the table.
func newTree(elements []meta.Element) (*node, error) {
	b := treeBuilder{
		elements:   elements,
		leaves:     make([]*leaf, 0, len(elements)),
		nodes:      make([]node, len(elements)),
		leafMemory: make([]leaf, len(elements)),
	}
	root, err := b.take(nil, 0)
	if err != nil {
		return nil, err
	}
	if len(b.elements) > 0 {
		return nil, phrase.Errorf("the Parquet footer is damaged: its schema lists more fields than its groups count")
	}
	for column, child := range root.children {
		for _, l := range child.leaves {
			l.column = column
		}
	}
	return root, nil
}

func (b *treeBuilder) take(parent *node, depth int) (*node, error) {
	if depth > dremel.MaxDepth {
		return nil, errTooDeep()
	}
	if len(b.elements) == 0 {
		return nil, phrase.Errorf("the Parquet footer is damaged: its schema ends too soon")
	}
	n := &b.nodes[len(b.nodes)-len(b.elements)]
	first := len(b.leaves)
	n.Element, n.parent = &b.elements[0], parent
	b.elements = b.elements[1:]
	if parent != nil {
		n.inheritLevels()
	}
	if parent != nil && n.Children == 0 && n.Physical != meta.Absent {
		typ, err := typeOf(n.Element)
		if err != nil {
			return nil, phrase.Errorf("column %q: %w", n, err)
		}
		b.leafMemory[first] = leaf{node: n, index: first, typ: typ}
		b.leaves = append(b.leaves, &b.leafMemory[first])
	}
	if parent == nil {
		n.children = make([]*node, 0, min(n.Children, len(b.elements)))
	}
	for range n.Children {
		child, err := b.take(n, depth+1)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, child)
	}
	n.leaves = b.leaves[first:]
	return n, nil
}

// schemaOf returns the table's schema.
func schemaOf(root *node) (schema types.Schema, err error) {
	schema = make(types.Schema, len(root.children))
	for i, name := range uniqueNames(root.children) {
		n := root.children[i]
		if l := n.flat(); l != nil {
			declared := n.declared(l.typ)
			schema[i] = types.Field{Name: name, Type: l.typ, Declared: declared.OrNil()}
		} else if schema[i], err = nestedField(n, name); err != nil {
			return nil, err
		}
	}
	return schema, nil
}

// uniqueNames lets the first of two equal names keep it, and numbers later ones.
func uniqueNames(nodes []*node) []string {
	names := make([]string, len(nodes))
	for i, n := range nodes {
		names[i] = n.Name
	}
	return types.UniqueNames(names)
}

// elementsOf returns the file schema that holds a table's.
func elementsOf(schema types.Schema) []meta.Element {
	elements := []meta.Element{{Name: "schema", Physical: meta.Absent, Children: len(schema)}}
	for _, f := range schema {
		elements = appendElements(elements, dremel.FromField(f))
	}
	return elements
}

// appendElements appends the part of a file's schema that holds a field.
func appendElements(elements []meta.Element, n *dremel.Node) []meta.Element {
	el := meta.Element{Name: n.Name, Physical: meta.Absent, Children: len(n.Children)}
	switch {
	case n.IsLeaf():
		el = elementOf(types.Field{Name: n.Name, Type: n.Type})
	case n.Annotation == dremel.List:
		el.Logical.Kind = meta.List
	case n.Annotation == dremel.Map:
		el.Logical.Kind = meta.Map
	}
	el.Repetition = meta.Repetition(n.Repetition)
	el.ID, el.HasID = n.Declared.ID.Number, n.Declared.ID.Valid
	storage := n.Declared.Storage
	if storage.Element != "" && storage.Type == n.ValueType() {
		applyStorage(&el, storage)
	}
	elements = append(elements, el)
	for _, child := range n.Children {
		elements = appendElements(elements, child)
	}
	return elements
}
