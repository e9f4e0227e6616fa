// Package explorer plays a script on a B+ tree, tells each step, and draws the part of the tree that matters.
package explorer

import (
	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/script"
)

// pointerBytes is a child's page number in an inner entry.
const pointerBytes = 4

// TreeShape says how pages fill and split.
type TreeShape struct {
	// Entries is the keys in a leaf, and the children of an inner page. The default is 8.
	Entries int `json:"entries,omitempty"`
	// PageBytes, if set, sizes pages by bytes instead. A leaf's entry is then its key and RowBytes more.
	PageBytes int `json:"pageBytes,omitempty"`
	RowBytes  int `json:"rowBytes,omitempty"`
	// Fill is the share of each page that the first keys are loaded to. The default is 1.
	Fill float64 `json:"fill,omitempty"`
	// Pack splits the last page at its end, so that ascending keys leave full pages.
	Pack bool `json:"pack,omitempty"`
	// Repeats lets a key be inserted more than once.
	Repeats bool `json:"repeats,omitempty"`
}

// MinPageBytes is the smallest page that holds enough entries of the longest key.
func (s TreeShape) MinPageBytes() int {
	return bplustree.MinEntries * (script.CopyBytes + script.MaxKeyBytes + max(s.RowBytes, pointerBytes))
}

func (s TreeShape) config() bplustree.Config[script.Key] {
	c := bplustree.Config[script.Key]{Compare: script.Compare, Capacity: s.Entries, PackAscending: s.Pack}
	if s.PageBytes > 0 {
		c.Capacity, c.Weight = s.PageBytes, func(key script.Key, leaf bool) int {
			if leaf {
				return key.Size() + s.RowBytes
			}
			return key.Size() + pointerBytes
		}
	}
	return c
}

// Start is the keys that a tree is loaded with.
type Start struct {
	Keys []script.Key
	// codes counts the orders that have each pickup code, where the keys are order ids.
	codes map[string]int
}

// Spaced starts with 10, 20, 30 and so on, which leaves room between them.
func Spaced(n int) *Start {
	keys := make([]script.Key, n)
	for i := range keys {
		keys[i] = script.Number(float64(10 * (i + 1)))
	}
	return &Start{Keys: keys}
}

// Orders starts with the ids of some orders, which are in order.
func Orders(orders table.View) *Start {
	var ids, codes table.Vector
	orders.Read(orders.Schema.Index("order_id"), &ids)
	orders.Read(orders.Schema.Index("pickup_code"), &codes)
	s := &Start{codes: map[string]int{}}
	for i, id := range ids.Ints {
		s.Keys = append(s.Keys, script.Number(float64(id)))
		s.codes[codes.Value(i).Bytes]++
	}
	return s
}

// Explorer is a tree, and the story of the last action on it.
type Explorer struct {
	shape TreeShape
	start *Start
	tree  *script.Tree
	// composite says that some key has several parts, so that a lookup may match many.
	composite bool

	story  script.Story
	before bplustree.Counts // Those of the tree before the last action.
	now    scene
	shown  *scene // Nil where the outcome is shown.
}

// scene is a tree at one moment, with what the operation in hand has done to it.
type scene struct {
	tree    *script.Tree
	states  []state            // By page number.
	current []bplustree.PageID // The pages of the last step.
	// key is the one that is being worked on, and the keys from it to high are wanted.
	key, high script.Key
	// separator is the key that the last step put in an inner page.
	separator script.Key
}

func newScene(tree *script.Tree, key script.Key) scene {
	return scene{tree: tree, key: key, high: key, separator: script.NoKey}
}

// New loads a tree.
func New(start *Start, shape TreeShape) *Explorer {
	e := &Explorer{shape: shape, start: start, tree: bplustree.Load(shape.config(), start.Keys, shape.Fill)}
	e.now = newScene(e.tree, script.NoKey)
	if e.tree.Len() == 0 {
		e.story.End(phrase.T("The tree is one empty leaf. Insert some keys."))
	} else {
		e.story.End(phrase.F("%s loaded in order, from the leaves up, into %s.", keyCount(e.tree.Len()), phrase.N(e.tree.Height(), "%s level", "%s levels")))
	}
	return e
}

// Clone returns an explorer that can go on without changing this one.
func (e *Explorer) Clone() *Explorer {
	clone := *e
	clone.tree = e.tree.Clone()
	clone.now.tree = clone.tree
	return &clone
}

// Size is about the bytes that the tree holds.
func (e *Explorer) Size() int64 {
	return int64(40*e.tree.Pages() + min(e.tree.Counts.Writes, e.tree.Pages())*(96+16*e.tree.Len()/e.tree.Pages()))
}

// Apply carries out an action.
func (e *Explorer) Apply(a script.Action, telling script.Telling) error {
	e.story, e.before, e.now, e.shown = script.Story{}, e.tree.Counts, newScene(e.tree, script.NoKey), nil
	if telling.Steps {
		e.tree.Trace = (&narrator{Explorer: e, Telling: telling}).hear
		defer func() { e.tree.Trace = nil }()
	}
	if a.Reads() {
		e.story.End(e.read(a))
		return nil
	}
	height := e.tree.Height()
	tried := 0
	done := 0
	for key := range a.On(e.tree) {
		e.composite = e.composite || a.Keys != nil && len(key.Parts()) > 1
		e.now = newScene(e.tree, e.copyOf(key, a))
		tried++
		if a.Deletes() && e.tree.Delete(e.now.key) || !a.Deletes() && e.tree.Insert(e.now.key) {
			done++
		}
	}
	e.story.End(e.changed(a, tried, done, height))
	return nil
}

// copyOf returns the entry to work on where keys repeat: the last copy to delete, or a new one to insert.
func (e *Explorer) copyOf(key script.Key, a script.Action) script.Key {
	if !e.shape.Repeats || a.Keys == nil {
		return key
	}
	entry := key
	script.Quietly(e.tree, func() {
		for last := range e.tree.Descend(key.Copy(script.MaxTotal+1), key) {
			entry = last
			if !a.Deletes() {
				entry = key.NextCopy(last)
			}
			break
		}
	})
	return entry
}

func (e *Explorer) read(a script.Action) string {
	e.now.key, e.now.high = a.Keys[0], a.Keys[len(a.Keys)-1]
	if a.Verb == script.Find && !e.shape.Repeats && !e.composite {
		return e.found(table.Bit[int](e.tree.Has(e.now.key)))
	}
	if e.shape.Repeats || e.composite {
		e.now.high = e.now.high.Last()
	}
	count := 0
	for range e.tree.Ascend(e.now.key, e.now.high) {
		count++
	}
	if a.Verb == script.Find {
		return e.found(count)
	}
	return e.walked(count)
}
