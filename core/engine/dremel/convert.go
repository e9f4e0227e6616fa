package dremel

import "github.com/scanlab/scanlab/core/engine/types"

// FromType returns the resolved schema of a column, with lists and maps in Parquet's standard three levels.
func FromType(name string, t types.Type) *Node { return FromField(types.Field{Name: name, Type: t}) }

// FromField is FromType, with fields required where they are declared so.
func FromField(f types.Field) *Node { return fromField(f).Resolve() }

func fromField(f types.Field) *Node {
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
	case types.List:
		n.Annotation = List
		n.Children = []*Node{{Name: "list", Repetition: Repeated, Children: n.Children}}
	case types.Map:
		n.Children[0].Repetition = Required
		n.Annotation = Map
		n.Children = []*Node{{Name: "key_value", Repetition: Repeated, Children: n.Children}}
	}
	return n
}

// ValueType is the type of the field as a whole: a list or a map, if it is repeated.
func (n *Node) ValueType() types.Type {
	t := n.Type
	switch {
	case n.form == entry:
		return types.MapOf(n.Children[0].ValueType(), n.Children[1].ValueType())
	case n.form == wrapper:
		t = n.Children[0].ValueType()
	case !n.IsLeaf():
		fields := make(types.Schema, len(n.Children))
		for i, child := range n.Children {
			fields[i] = types.Field{Name: child.Name, Type: child.ValueType()}
		}
		t = types.StructOf(fields...)
	}
	if n.Repetition == Repeated {
		return types.ListOf(t)
	}
	return t
}

// ValueDeclared is what is declared of the field as a whole, and of each field inside its ValueType.
func (n *Node) ValueDeclared() types.Declared {
	d := n.Declared
	switch {
	case n.form == entry:
		key, value := n.Children[0].ValueDeclared(), n.Children[1].ValueDeclared()
		key.Required = false // A key is always required, so that is not recorded.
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
	list := types.Declared{Required: true}
	d.Required = true
	if n.Parent == nil || n.Parent.form != wrapper {
		list.ID, d.ID = d.ID, types.FieldID{}
	}
	list.SetField("element", d.OrNil())
	return list
}
