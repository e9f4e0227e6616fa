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
// Nested values come and go as JSON text, spelled as table.Shape says.
package dremel

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/table"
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
	Type       table.Type // Of a leaf.

	// Declared is what a file says of this field itself.
	Declared table.Declared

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

// FromType returns the resolved schema of a column, with lists and maps in Parquet's standard three levels.
func FromType(name string, t table.Type) *Node { return FromField(table.Field{Name: name, Type: t}) }

// FromField is FromType, with fields required where they are declared so.
func FromField(f table.Field) *Node { return fromField(f).Resolve() }

func fromField(f table.Field) *Node {
	n := &Node{Name: f.Name, Repetition: Optional}
	if f.Declared != nil {
		n.Declared = *f.Declared
	}
	if n.Declared.Required {
		n.Repetition = Required
	}
	if f.Type.Shape == nil {
		n.Type = f.Type
		return n
	}
	for _, inner := range f.Type.Shape.Fields {
		inner.Declared = f.Declared.Field(inner.Name)
		n.Children = append(n.Children, fromField(inner))
	}
	switch f.Type.Shape.Form {
	case table.List:
		n.Annotation, n.Children = List, []*Node{{Name: "list", Repetition: Repeated, Children: n.Children}}
	case table.Map:
		n.Children[0].Repetition = Required
		n.Annotation, n.Children = Map, []*Node{{Name: "key_value", Repetition: Repeated, Children: n.Children}}
	}
	return n
}

// MaxDepth is the most fields on the path to a leaf. A list or a map takes two.
const MaxDepth = 2*table.MaxNesting + 1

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
		switch inner := n.Children[0]; {
		case n.Annotation == Map && len(inner.Children) == 2:
			inner.form = entry
		case len(inner.Children) != 1 || inner.Children[0].Repetition == Repeated:
		case n.Annotation == Map, inner.Name != "array" && inner.Name != n.Name+"_tuple":
			inner.form = wrapper // A map with no values is the list of its keys.
		}
	}
	for _, child := range n.Children {
		child.interpret()
	}
}

func (n *Node) number(parent *Node, leaves []*Node) []*Node {
	n.Rep, n.Def = table.Bit[uint8](n.Repetition == Repeated), table.Bit[uint8](n.Repetition != Required)
	n.Parent, n.column = parent, len(leaves)
	if parent != nil {
		n.Rep, n.Def = n.Rep+parent.Rep, n.Def+parent.Def
	}
	if n.IsLeaf() {
		leaves = append(leaves, n)
	} else {
		n.positions = make(map[string]int, len(n.Children))
	}
	for i, child := range n.Children {
		n.positions[child.Name], leaves = i, child.number(n, leaves)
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

// ValueType is the type of the field as a whole: a list or a map, if it is repeated.
func (n *Node) ValueType() table.Type {
	t := n.Type
	switch {
	case n.form == entry:
		return table.MapOf(n.Children[0].ValueType(), n.Children[1].ValueType())
	case n.form == wrapper:
		t = n.Children[0].ValueType()
	case !n.IsLeaf():
		fields := make(table.Schema, len(n.Children))
		for i, child := range n.Children {
			fields[i] = table.Field{Name: child.Name, Type: child.ValueType()}
		}
		t = table.StructOf(fields...)
	}
	if n.Repetition == Repeated {
		return table.ListOf(t)
	}
	return t
}

// ValueDeclared is what is declared of the field as a whole, and of each field inside its ValueType.
func (n *Node) ValueDeclared() table.Declared {
	d := n.Declared
	switch {
	case n.form == entry:
		key, value := n.Children[0].ValueDeclared(), n.Children[1].ValueDeclared()
		key.Required = false // A key always is.
		d.SetField("key", key.OrNil())
		d.SetField("value", value.OrNil())
		return d
	case n.form == wrapper && n.Annotation != None && n.Children[0].Repetition == Repeated:
		d.Fields = n.Children[0].ValueDeclared().Fields
	case n.form == wrapper:
		element := n.Children[0].ValueDeclared()
		d.SetField("element", element.OrNil())
		return d
	default:
		for _, child := range n.Children {
			inner := child.ValueDeclared()
			d.SetField(child.Name, inner.OrNil())
		}
	}
	if n.Repetition != Repeated {
		return d
	}
	// A field that repeats by itself is never null, and neither are its elements.
	list := table.Declared{Required: true}
	d.Required = true
	if n.Parent == nil || n.Parent.form != wrapper {
		list.ID, d.ID = d.ID, table.FieldID{}
	}
	list.SetField("element", d.OrNil())
	return list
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
	Values   table.Vector
}
