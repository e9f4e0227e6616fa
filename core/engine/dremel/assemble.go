package dremel

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// MaxText is the most text that an Assembler builds in one buffer. A few bytes of levels can stand for far more.
const MaxText = 256 << 20

// Assembler puts values together from the columns of their leaves.
type Assembler struct {
	// Took, if set, is called for each entry that is used, with the text so far.
	Took func(leaf *Node, entry int, text []byte)

	root    *Node
	columns []Column
	next    []int
	text    []byte
	err     error
}

// Start begins assembling n, a field with no repeated field above it. columns has one column for each leaf of n.
func (a *Assembler) Start(n *Node, columns []Column) {
	a.root = n
	a.columns = columns
	a.next = kernels.Sized(a.next, len(columns))
	a.err = nil
	clear(a.next)
}

// Append appends the next value, as JSON.
func (a *Assembler) Append(dst []byte) ([]byte, error) {
	a.text = dst
	a.field(a.root)
	for i := range a.columns {
		if a.repetition(i) != 0 {
			a.damaged(a.root.Leaves[i])
		}
	}
	return a.text, a.err
}

// Skip passes over the next value.
func (a *Assembler) Skip() {
	for i := range a.columns {
		a.next[i]++
		for a.repetition(i) != 0 {
			a.next[i]++
		}
	}
}

// repetition is the level of a column's next entry. Past the last, a new value would start.
func (a *Assembler) repetition(column int) uint8 {
	rep, at := a.columns[column].Rep, a.next[column]
	if at < len(rep) {
		return rep[at]
	}
	return 0
}

// field writes all that a field holds. The levels of its first leaf say how much that is.
func (a *Assembler) field(n *Node) {
	column := n.column - a.root.column
	levels, brackets := a.columns[column].Def, "[]"
	if n.form == entry {
		brackets = "{}"
	}
	at := a.next[column]
	switch {
	case at >= len(levels):
		a.damaged(n.Leaves[0])
	case levels[at]+1 == n.Def && n.Repetition == Repeated:
		a.missing(n, brackets)
	case levels[at] < n.Def:
		a.missing(n, "null")
	case n.Repetition != Repeated:
		a.instance(n)
	default:
		a.text = append(a.text, brackets[0])
		a.instance(n)
		for a.err == nil && a.repetition(column) == n.Rep {
			a.text = append(a.text, ',')
			a.instance(n)
		}
		a.text = append(a.text, brackets[1])
	}
}

func (a *Assembler) instance(n *Node) {
	switch {
	case len(a.text) > MaxText:
		a.err = phrase.Errorf("the values of %s take more than %s as text in one batch of rows", name(a.root), phrase.Bytes(MaxText))
	case n.form == wrapper:
		a.field(n.Children[0])
	case n.form == entry:
		a.key(n.Children[0])
		a.field(n.Children[1])
	case n.IsLeaf():
		a.value(n)
	default:
		a.text = append(a.text, '{')
		for _, child := range n.Children {
			a.text = jsontext.AppendKey(a.text, child.Name)
			a.field(child)
		}
		a.text = append(a.text, '}')
	}
}

func (a *Assembler) value(leaf *Node) {
	column := leaf.column - a.root.column
	values, at := &a.columns[column].Values, a.next[column]
	if at < values.Len {
		a.text = values.AppendJSON(a.text, at)
	}
	a.take(leaf)
}

func (a *Assembler) key(n *Node) {
	start := len(a.text)
	a.field(n)
	switch {
	case a.err != nil:
	case jsontext.IsNull(a.text[start:]):
		a.err = phrase.Errorf("%s is null, but a map's key can't be", name(n))
	case a.text[start] != '"' || n.Type.Kind == types.JSON:
		a.text = jsontext.AppendString(a.text[:start], slices.Clone(a.text[start:]))
	}
	a.text = append(a.text, ':')
}

func (a *Assembler) missing(n *Node, text string) {
	a.text = append(a.text, text...)
	for _, leaf := range n.Leaves {
		a.take(leaf)
	}
}

func (a *Assembler) take(leaf *Node) {
	column := leaf.column - a.root.column
	if a.next[column] >= len(a.columns[column].Def) {
		a.damaged(leaf)
		return
	}
	if a.Took != nil {
		a.Took(leaf, a.next[column], a.text)
	}
	a.next[column]++
}

func (a *Assembler) damaged(leaf *Node) {
	if a.err == nil {
		a.err = phrase.Errorf("the repetition and definition levels of %s are damaged: they don't describe whole rows", name(leaf))
	}
}
