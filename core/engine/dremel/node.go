// Package dremel stores nested values as flat columns, and puts them together
// again, by the method of the Dremel paper (Melnik and others, 2010).
//
// Each leaf of a schema is a column. Beside each value stand two numbers: the
// repetition level says which list on the leaf's path it continues, and the
// definition level how many fields on that path that could be missing are not.
//
//	repeated Name { repeated Language { required Code } }
//
//	Name: [{Language: [en-us, en]}, {}, {Language: [en-gb]}]
//	                   │      │     │               │
//	repetition         0      2     1               1
//	definition         2      2     1               2
//
// Nested values are passed in and out as JSON text, in the form that types.Shape describes.
package dremel

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Repetition says how many values a field has in its parent.
type Repetition uint8

// The repetitions, numbered as in Parquet.
const (
	Required Repetition = iota
	Optional
	Repeated
)

// RepetitionNames holds each Repetition's name.
var RepetitionNames = []string{"required", "optional", "repeated"}

// Annotation marks a group that stands for something other than a struct.
type Annotation uint8

// The annotations.
const (
	None Annotation = iota
	List
	Map
)

// form is how a group shows in JSON.
type form uint8

const (
	record  form = iota // An object of its children.
	wrapper             // Its one child.
	entry               // A key and a value in the object of a map.
)

// Node is a field of a schema: a leaf, or a group of at least one field.
type Node struct {
	Name       string
	Repetition Repetition
	Annotation Annotation
	Children   []*Node    // Of a group, with distinct names.
	Type       types.Type // Of a leaf.

	// Declared is what a file says of this field itself.
	Declared types.Declared

	// The rest is set by Resolve.
	Parent *Node
	// Rep counts the repeated fields from the root down to this one, and Def those that are not required.
	Rep, Def uint8
	// Leaves lists the leaves at and below this node, in the order of their columns.
	Leaves []*Node

	form      form
	column    int // That of its first leaf, among the root's.
	positions map[string]int
}

// MaxDepth is the most fields on the path to a leaf. A list or a map takes two.
const MaxDepth = 2*types.MaxNesting + 1

// Resolve completes the tree of which n is the root, and returns n. It must be at most MaxDepth deep.
func (n *Node) Resolve() *Node {
	n.interpret()
	n.number(nil, nil)
	return n
}

// interpret reads annotations by Parquet's rules for backward compatibility.
// One that doesn't suit its group is ignored.
func (n *Node) interpret() {
	if n.form == record && n.Annotation != None && len(n.Children) == 1 && n.Children[0].Repetition == Repeated {
		n.form = wrapper
		inner := n.Children[0]
		switch {
		case n.Annotation == Map && len(inner.Children) == 2:
			inner.form = entry
		case len(inner.Children) != 1 || inner.Children[0].Repetition == Repeated:
			// A two-level list: the repeated field is itself the element.
		case n.Annotation == Map, inner.Name != "array" && inner.Name != n.Name+"_tuple":
			inner.form = wrapper // A map with no values is the list of its keys.
		}
	}
	for _, child := range n.Children {
		child.interpret()
	}
}

// number sets the levels and columns of n and all below it, and appends its leaves to those before it.
func (n *Node) number(parent *Node, leaves []*Node) []*Node {
	n.Parent = parent
	n.column = len(leaves)
	n.Rep, n.Def = 0, 0
	if parent != nil {
		n.Rep, n.Def = parent.Rep, parent.Def
	}
	if n.Repetition == Repeated {
		n.Rep++
	}
	if n.Repetition != Required {
		n.Def++
	}
	if n.IsLeaf() {
		leaves = append(leaves, n)
	} else {
		n.positions = make(map[string]int, len(n.Children))
	}
	for i, child := range n.Children {
		n.positions[child.Name] = i
		leaves = child.number(n, leaves)
	}
	n.Leaves = slices.Clip(leaves[n.column:])
	return leaves
}

// IsLeaf reports whether the node holds values itself.
func (n *Node) IsLeaf() bool { return len(n.Children) == 0 }

// Column is the position of the node's first leaf among the root's.
func (n *Node) Column() int { return n.column }

// Path lists the names from the root down to the node.
func (n *Node) Path() (names []string) {
	for ; n != nil; n = n.Parent {
		names = append(names, n.Name)
	}
	slices.Reverse(names)
	return names
}

// Field returns the node at a path of struct fields, or nil.
func (n *Node) Field(path ...string) *Node {
	for _, name := range path {
		at, known := n.positions[name]
		if !known || n.form != record || n.Repetition == Repeated {
			return nil
		}
		n = n.Children[at]
	}
	return n
}

// Keep returns the schema with only some of its leaves, or nil for none. Their levels stay the same.
func (n *Node) Keep(wanted func(leaf *Node) bool) *Node {
	kept := n.prune(wanted)
	if kept != nil {
		kept.number(nil, nil)
	}
	return kept
}

func (n *Node) prune(wanted func(leaf *Node) bool) *Node {
	kept := *n
	kept.Children = nil
	for _, child := range n.Children {
		child = child.prune(wanted)
		if child != nil {
			kept.Children = append(kept.Children, child)
		}
	}
	if kept.IsLeaf() && (!n.IsLeaf() || !wanted(n)) {
		return nil
	}
	if n.form == entry && len(kept.Children) == 1 {
		kept.form = wrapper
	}
	return &kept
}

// Column is the entries of one leaf. Values has a row for each, which is null below the leaf's Def.
type Column struct {
	Rep, Def []uint8
	Values   vector.Vector
}
