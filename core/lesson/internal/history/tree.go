package history

import (
	"math/rand/v2"

	"github.com/scanlab/scanlab/core/engine/bplustree"
)

// MaxPageEntries is the most entries per page that a reader may choose.
const MaxPageEntries = 4096

// Tree is a B+ tree of keys.
type Tree = bplustree.Tree[Key]

// NewTree returns an empty tree that keeps its pages full for ascending keys.
func NewTree(entries int) *Tree {
	return bplustree.New(bplustree.Config[Key]{Compare: Compare, Capacity: entries, PackAscending: true})
}

// Unrecorded runs work on a tree without counting or tracing it.
func Unrecorded(t *Tree, work func()) {
	counts, trace := t.Counts, t.Trace
	t.Trace = nil
	work()
	t.Counts, t.Trace = counts, trace
}

// NumberBounds returns the least and the greatest number that starts a key of the tree, or zeros.
func NumberBounds(t *Tree) (least, greatest float64) {
	Unrecorded(t, func() {
		for key := range t.Descend(Key{first: startsWithText}, NoKey) {
			least, _ = t.Edge(t.Root(), false).Keys[0].Number()
			greatest, _ = key.Number()
			break
		}
	})
	return least, greatest
}

// Pick returns a random key of a tree that is not empty.
func Pick(t *Tree, random *rand.Rand) Key {
	p := t.Page(t.Root())
	for !p.IsLeaf() {
		p = t.Page(p.Children[random.IntN(len(p.Children))])
	}
	return p.Keys[random.IntN(len(p.Keys))]
}
