// Package lsmlab plays a script on a levelled LSM tree, a tiered one and a B+ tree, and counts what each writes, reads and keeps.
//
// All three log every write. The B+ tree writes out its changed pages whenever the
// LSM trees flush, so each is given the same run of writes to save up.
package lsmlab

import (
	"maps"
	"math"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/script"
	"github.com/scanlab/scanlab/core/lsm"
)

// maxFlushes bounds the files, and with them the time that a script takes.
const maxFlushes = 2500

// Lab is the three trees, and the story of the last action on the one that is shown.
type Lab struct {
	tree, other *lsm.Tree // The one that is shown, and the one with the other kind of compaction.
	bplus       *script.Tree
	dirty       map[bplustree.PageID]bool
	pageWrites  int

	story script.Story
	now   scene
	shown *scene // Nil where the outcome is shown.
}

// scene is an LSM tree at one moment, with what the operation in hand has done to its files.
type scene struct {
	tree      *lsm.Tree
	states    map[int]string
	low, high int64
	sought    bool
}

// New returns empty trees.
func New(c lsm.Config) *Lab {
	l := &Lab{
		tree: lsm.New(c), dirty: map[bplustree.PageID]bool{},
		bplus: script.NewTree(c.PageEntries),
	}
	c.Tiered = !c.Tiered
	l.other, l.now.tree = lsm.New(c), l.tree
	l.story.End(phrase.T("The tree is empty. Write some keys."))
	return l
}

// Clone returns a lab that can go on without changing this one.
func (l *Lab) Clone() *Lab {
	clone := *l
	clone.tree = l.tree.Clone()
	clone.other = l.other.Clone()
	clone.bplus = l.bplus.Clone()
	clone.dirty = maps.Clone(l.dirty)
	clone.now.tree = clone.tree
	return &clone
}

// Size is about the bytes that the lab holds.
func (l *Lab) Size() int64 {
	return 24*int64(l.tree.Stored()+l.other.Stored()) + 80*int64(l.bplus.Len())
}

func integer(key script.Key) (int64, bool) {
	n, _ := key.Number()
	return int64(n), n == math.Trunc(n) && key == script.Number(n)
}

func (l *Lab) check(a script.Action) error {
	for _, key := range a.Keys {
		if _, ok := integer(key); !ok {
			return phrase.Errorf("the keys of this tree are whole numbers, which %s is not", key.String())
		}
	}
	if most := maxFlushes * l.tree.Memtable; l.tree.Counts.Writes+a.Count > most {
		return phrase.Errorf("with a memory table of %s entries this page takes at most %s writes; make the table larger, or start again", phrase.Count(l.tree.Memtable), phrase.Count(most))
	}
	return nil
}

// Apply carries out an action on all three trees.
func (l *Lab) Apply(a script.Action, telling script.Telling) error {
	if err := l.check(a); err != nil {
		return err
	}
	l.story = script.Story{}
	l.now = scene{tree: l.tree, states: map[int]string{}}
	l.shown = nil
	if telling.Steps {
		l.tree.Trace = func(s lsm.Step) { l.hear(s, telling) }
		defer func() { l.tree.Trace = nil }()
	}
	before := l.tree.Counts
	if a.Reads() {
		l.story.End(l.read(a))
		return nil
	}
	l.bplus.Wrote = func(id bplustree.PageID) { l.dirty[id] = true }
	for key := range a.On(l.bplus) {
		l.write(key, a.Deletes())
	}
	now := l.tree.Counts
	l.story.End(phrase.F("The last %s led to %s and %s, which wrote %s to files.", phrase.N(now.Writes-before.Writes, "%s write", "%s writes"),
		phrase.N(now.Flushes-before.Flushes, "%s flush", "%s flushes"), phrase.N(now.Compactions-before.Compactions, "%s compaction", "%s compactions"),
		entries(now.Flushed+now.Compacted-before.Flushed-before.Compacted)))
	return nil
}

func (l *Lab) write(key script.Key, deletes bool) {
	n, _ := integer(key)
	l.now.low, l.now.high, l.now.sought = n, n, true
	if deletes {
		l.tree.Delete(n)
		l.other.Delete(n)
		l.bplus.Delete(key)
	} else {
		l.tree.Put(n)
		l.other.Put(n)
		l.bplus.Insert(key)
	}
	if len(l.tree.Log) == 0 {
		for id := range l.dirty {
			if l.bplus.Page(id) != nil {
				l.pageWrites++
			}
		}
		clear(l.dirty)
	}
}

func (l *Lab) read(a script.Action) string {
	l.now.low, _ = integer(a.Keys[0])
	l.now.high, _ = integer(a.Keys[len(a.Keys)-1])
	l.now.sought, l.tree.Counts.PagesRead = true, 0
	pages := func() string { return phrase.N(l.tree.Counts.PagesRead, "%s page", "%s pages") }
	if a.Verb == script.Range {
		found := len(l.tree.Range(l.now.low, l.now.high))
		return phrase.F("Found %s by reading %s. No Bloom filter can rule out a range, so every run that reaches into it was read.", phrase.N(found, "%s key", "%s keys"), pages())
	}
	switch e, found := l.tree.Get(l.now.low); {
	case found:
		return phrase.F("Found %d, as write number %s left it, by reading %s.", e.Key, phrase.Count(int(e.Version)), pages())
	case e.Deleted:
		return phrase.F("%d was deleted: its newest entry is a tombstone. That took %s.", e.Key, pages())
	}
	return phrase.F("%d is in no run. Proving that took %s.", l.now.low, pages())
}
