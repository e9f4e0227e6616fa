package treeexplorer

import (
	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

// explorer is a tree, and the story of the last action on it.
type explorer struct {
	shape Shape
	start *startKeys
	tree  *history.Tree
	// composite says that some key has several parts, so that a lookup may match many.
	composite bool

	story  history.Story
	before bplustree.Counts // The tree's counts before the last action.
	now    snapshot
	shown  *snapshot // Nil where the outcome is shown.
}

// snapshot is a tree at one moment, with what the current operation has done to it.
type snapshot struct {
	tree    *history.Tree
	states  []state            // By page number.
	current []bplustree.PageID // The pages of the last step.
	// key is the one that is being worked on, and the keys from it to high are wanted.
	key, high history.Key
	// separator is the key that the last step put in an inner page.
	separator history.Key
}

func newSnapshot(tree *history.Tree, key history.Key) snapshot {
	return snapshot{tree: tree, key: key, high: key, separator: history.NoKey}
}

func newExplorer(start *startKeys, shape Shape) *explorer {
	e := &explorer{shape: shape, start: start, tree: bplustree.Load(shape.config(), start.keys, shape.Fill)}
	e.now = newSnapshot(e.tree, history.NoKey)
	if e.tree.Len() == 0 {
		e.story.End(phrase.T("The tree is one empty leaf. Insert some keys."))
	} else {
		levels := phrase.N(e.tree.Height(), "%s level", "%s levels")
		e.story.End(phrase.F("The tree was built from %s in sorted order, leaves first. It has %s.", keyCount(e.tree.Len()), levels))
	}
	return e
}

// Clone returns an explorer that can go on without changing this one.
func (e *explorer) Clone() *explorer {
	clone := *e
	clone.tree = e.tree.Clone()
	clone.now.tree = clone.tree
	return &clone
}

// Size estimates the bytes that the tree holds. Only the pages that were written have keys of their own.
func (e *explorer) Size() int64 {
	const bytesPerPage, bytesPerWrittenPage = 40, 96
	pages := e.tree.Pages()
	written := min(e.tree.Counts.Writes, pages)
	return int64(bytesPerPage*pages + written*(bytesPerWrittenPage+keyBytes*e.tree.Len()/pages))
}

// Apply carries out an action.
func (e *explorer) Apply(a history.Action, narration history.Narration) error {
	e.story = history.Story{}
	e.before = e.tree.Counts
	e.now = newSnapshot(e.tree, history.NoKey)
	e.shown = nil
	if narration.Steps {
		e.tree.Trace = (&narrator{explorer: e, Narration: narration}).onStep
		defer func() { e.tree.Trace = nil }()
	}
	if a.IsRead() {
		e.story.End(e.read(a))
		return nil
	}
	height := e.tree.Height()
	tried := 0
	done := 0
	change := e.tree.Insert
	if a.Deletes() {
		change = e.tree.Delete
	}
	for key := range a.KeysFor(e.tree) {
		e.composite = e.composite || a.Keys != nil && len(key.Parts()) > 1
		e.now = newSnapshot(e.tree, e.copyOf(key, a))
		tried++
		if change(e.now.key) {
			done++
		}
	}
	e.story.End(e.describeChange(a, tried, done, height))
	return nil
}

// copyOf returns the entry to work on where keys repeat: the last copy to delete, or a new one to insert.
func (e *explorer) copyOf(key history.Key, a history.Action) history.Key {
	if !e.shape.Repeats || a.Keys == nil {
		return key
	}
	entry := key
	history.Unrecorded(e.tree, func() {
		for last := range e.tree.Descend(key.Copy(history.MaxTotal+1), key) {
			entry = last
			if !a.Deletes() {
				entry = key.NextCopy(last)
			}
			break
		}
	})
	return entry
}

func (e *explorer) read(a history.Action) string {
	e.now.key = a.Keys[0]
	e.now.high = a.Keys[len(a.Keys)-1]
	if a.Verb == history.Find && !e.shape.Repeats && !e.composite {
		if e.tree.Has(e.now.key) {
			return e.describeLookup(1)
		}
		return e.describeLookup(0)
	}
	if e.shape.Repeats || e.composite {
		e.now.high = e.now.high.Last()
	}
	count := 0
	for range e.tree.Ascend(e.now.key, e.now.high) {
		count++
	}
	if a.Verb == history.Find {
		return e.describeLookup(count)
	}
	return e.describeRange(count)
}
