package dremel

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Shredder splits values into the columns of their leaves.
type Shredder struct {
	// Columns has one column for each leaf of the root.
	Columns []Column

	root    *Node
	members [][]byte // A stack of the values of the records being split.
}

// ValueError is the error for a value that the schema does not allow.
type ValueError struct {
	Message string
	Value   []byte // The part of the text that is at fault.
}

func (m *ValueError) Error() string { return m.Message }

// NewShredder returns a Shredder for a resolved schema.
func NewShredder(root *Node) *Shredder {
	s := &Shredder{root: root, Columns: make([]Column, len(root.Leaves))}
	s.Reset()
	return s
}

// Reset empties the columns, and keeps their memory.
func (s *Shredder) Reset() {
	for i, leaf := range s.root.Leaves {
		c := &s.Columns[i]
		c.Rep, c.Def = c.Rep[:0], c.Def[:0]
		c.Values.Reset(leaf.Type, 0)
	}
}

// Add appends the entries of one value: valid JSON, or nothing for null. After an error, call Reset.
func (s *Shredder) Add(value []byte) error { return s.field(s.root, value, value, 0) }

// field splits all that a field holds. Its first entries get the level rep, and any later ones its own.
func (s *Shredder) field(n *Node, value, parent []byte, rep uint8) error {
	switch {
	case jsontext.IsNull(value) && n.Repetition == Required:
		return &ValueError{phrase.F("%s is required, but is missing here", name(n)), parent}
	case jsontext.IsNull(value):
		s.missing(n, rep)
		return nil
	case n.Repetition != Repeated:
		return s.instance(n, value, rep)
	case n.form == entry:
		return s.entries(n, value, rep)
	case value[0] != '[':
		return &ValueError{phrase.F("%s is repeated, so it takes a list in [ ]", name(n)), value}
	}
	empty := true
	for element := range jsontext.Elements(value) {
		if jsontext.IsNull(element) && (n.form != wrapper || n.Children[0].Repetition != Optional) {
			return &ValueError{phrase.F("the elements of %s can't be null", name(n)), element}
		}
		if err := s.instance(n, element, rep); err != nil {
			return err
		}
		rep, empty = n.Rep, false
	}
	if empty {
		s.missing(n, rep)
	}
	return nil
}

func (s *Shredder) entries(n *Node, object []byte, rep uint8) error {
	if object[0] != '{' {
		return &ValueError{phrase.F("%s is a map, so it takes an object in { }", name(n.Parent)), object}
	}
	empty := true
	for key, value := range jsontext.Members(object) {
		if err := s.key(n.Children[0], key, object, rep); err != nil {
			return err
		}
		if err := s.field(n.Children[1], value, object, rep); err != nil {
			return err
		}
		rep, empty = n.Rep, false
	}
	if empty {
		s.missing(n, rep)
	}
	return nil
}

func (s *Shredder) key(n *Node, key, object []byte, rep uint8) error {
	if !n.IsLeaf() {
		return s.field(n, key, object, rep)
	}
	c := s.extend(n, rep, n.Def)
	if !c.Values.SetKey(c.Values.Len-1, key) {
		return &ValueError{wrongType(n, key), object}
	}
	return nil
}

func wrongType(leaf *Node, value []byte) string {
	return phrase.F("%s takes %s, but the value is %.60s", name(leaf), leaf.Type, value)
}

// instance splits one value of a field.
func (s *Shredder) instance(n *Node, value []byte, rep uint8) error {
	switch {
	case n.form == wrapper:
		return s.field(n.Children[0], value, value, rep)
	case !n.IsLeaf():
		return s.record(n, value, rep)
	}
	c := s.extend(n, rep, n.Def)
	if !c.Values.SetJSON(c.Values.Len-1, value) {
		return &ValueError{wrongType(n, value), value}
	}
	return nil
}

func (s *Shredder) record(n *Node, object []byte, rep uint8) (err error) {
	if object[0] != '{' {
		return &ValueError{phrase.F("%s is a group, so it takes an object in { }", name(n)), object}
	}
	base := len(s.members)
	s.members = append(s.members, make([][]byte, len(n.Children))...)
	for key, value := range jsontext.Members(object) {
		at, known := n.positions[string(key)]
		if !known {
			err = &ValueError{phrase.F("%s has no field %q", name(n), key), key}
			break
		}
		s.members[base+at] = value
	}
	for i := 0; i < len(n.Children) && err == nil; i++ {
		err = s.field(n.Children[i], s.members[base+i], object, rep)
	}
	s.members = s.members[:base]
	return err
}

// missing gives each leaf below a null or empty field one entry, which says how far its path goes.
func (s *Shredder) missing(n *Node, rep uint8) {
	for _, leaf := range n.Leaves {
		c := s.extend(leaf, rep, n.Def-1)
		c.Values.SetNull(c.Values.Len - 1)
	}
}

func (s *Shredder) extend(leaf *Node, rep, def uint8) *Column {
	c := &s.Columns[leaf.column]
	c.Rep, c.Def = append(c.Rep, rep), append(c.Def, def)
	c.Values.Extend(1)
	return c
}

func name(n *Node) string { return strings.Join(n.Path(), ".") }
