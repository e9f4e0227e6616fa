package treeexplorer

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

// state is what the current operation has done to a page.
type state uint8

const (
	untouched state = iota
	wasRead
	wasChanged
	isNew
)

func (s state) String() string { return [...]string{"", "read", "changed", "new"}[s] }

func (c *snapshot) state(id bplustree.PageID) state {
	if int(id) >= len(c.states) {
		return untouched
	}
	return c.states[id]
}

func (c *snapshot) touched(pages []bplustree.PageID) (n int) {
	for _, id := range pages {
		if c.state(id) != untouched {
			n++
		}
	}
	return n
}

// narratedWalks is how many links of a range get a step of their own.
const narratedWalks = 4

type step = bplustree.Step[history.Key]

type narrator struct {
	*explorer
	history.Narration
	walks int
}

func (n *narrator) onStep(s step) {
	n.now.note(s)
	if s.Kind == bplustree.Walk {
		n.walks++
		if n.walks > narratedWalks {
			return
		}
	}
	if n.story.Add(n.sentence(s), n.Narration) {
		paused := n.now
		paused.tree = n.tree.Clone()
		paused.states = slices.Clone(n.now.states)
		paused.current = slices.Clone(n.now.current)
		n.shown = &paused
	}
}

// note marks the pages that a step read or changed.
func (c *snapshot) note(s step) {
	missing := int(max(s.Page, s.Other, s.Parent)) + 1 - len(c.states)
	if missing > 0 {
		c.states = append(c.states, make([]state, missing)...)
	}
	c.current = append(c.current[:0], s.Page)
	c.separator = history.NoKey
	switch s.Kind {
	case bplustree.Descend, bplustree.Reach, bplustree.Walk:
		c.states[s.Page] = wasRead
	case bplustree.Put, bplustree.Remove, bplustree.Shrink:
		c.states[s.Page] = wasChanged
	case bplustree.Merge:
		c.states[s.Page] = wasChanged
		c.states[s.Parent] = wasChanged
	case bplustree.Borrow:
		c.notePair(s, wasChanged, wasChanged)
	case bplustree.Split:
		c.notePair(s, isNew, wasChanged)
	case bplustree.Grow:
		c.notePair(s, isNew, isNew)
	}
}

// notePair marks a step that moved entries between two pages, and put a key between them in their parent.
func (c *snapshot) notePair(s step, other, parent state) {
	c.states[s.Page] = wasChanged
	c.states[s.Other] = other
	c.states[s.Parent] = parent
	c.current = append(c.current, s.Other)
	c.separator = s.Key
}

func (n *narrator) sentence(s step) string {
	p, key := n.tree.Page(s.Page), s.Key.String()
	switch s.Kind {
	case bplustree.Descend:
		return descent(s, p)
	case bplustree.Reach:
		if s.Slot < len(p.Keys) && p.Keys[s.Slot] == s.Key {
			return phrase.F("Read page %d, a leaf. It holds key %s.", s.Page, key)
		}
		return phrase.F("Read page %d, the leaf where key %s belongs. The key is not there.", s.Page, key)
	case bplustree.Walk:
		return phrase.F("Follow the link from page %d to the next leaf, page %d, without going back up.", s.Other, s.Page)
	case bplustree.Put:
		if p.Used > n.tree.Capacity {
			return phrase.F("Put key %s in page %d, which is now too full.", key, s.Page)
		}
		return phrase.F("Put key %s in page %d, which has room for it.", key, s.Page)
	case bplustree.Remove:
		if 2*p.Used < n.tree.Capacity && s.Page != n.tree.Root() {
			return phrase.F("Remove key %s from page %d, which is now less than half full.", key, s.Page)
		}
		return phrase.F("Remove key %s from page %d.", key, s.Page)
	case bplustree.Split, bplustree.Grow:
		return n.split(s, p)
	case bplustree.Borrow:
		return phrase.F("Page %d borrows an entry from its sibling, page %d. The key between them in their parent is now %s.",
			s.Page, s.Other, key)
	case bplustree.Merge:
		return phrase.F("No sibling can spare an entry, so page %d merges into page %d, and their parent loses the key %s.",
			s.Other, s.Page, key)
	default:
		return phrase.F("The root has only one child left. That child, page %d, becomes the root, and the tree is a level shorter.", s.Page)
	}
}

func descent(s step, p *bplustree.Page[history.Key]) string {
	switch s.Slot {
	case 0:
		return phrase.F("Read page %d. Key %s is below %s, so go down to its first child, page %d.",
			s.Page, s.Key.String(), p.Keys[1].String(), s.Other)
	case len(p.Keys) - 1:
		return phrase.F("Read page %d. Key %s is at least %s, so go down to its last child, page %d.",
			s.Page, s.Key.String(), p.Keys[s.Slot].String(), s.Other)
	default:
		return phrase.F("Read page %d. Key %s is at least %s and below %s, so go down to page %d.",
			s.Page, s.Key.String(), p.Keys[s.Slot].String(), p.Keys[s.Slot+1].String(), s.Other)
	}
}

func (n *narrator) split(s step, p *bplustree.Page[history.Key]) string {
	first := phrase.F("Split page %d in the middle: its upper half goes to a new page, %d.", s.Page, s.Other)
	if s.Packed {
		first = phrase.F("The new key is the greatest so far, so split page %d at its end: it stays full, and page %d starts almost empty.",
			s.Page, s.Other)
	}
	second := phrase.F("Key %s moves up to page %d.", s.Key.String(), s.Parent)
	if p.IsLeaf() {
		second = phrase.F("A copy of key %s goes up to page %d.", s.Key.String(), s.Parent)
	}
	switch {
	case s.Kind == bplustree.Grow:
		return join(first, second, phrase.T("That is a new root, so the tree is a level taller."))
	case n.tree.Page(s.Parent).Used > n.tree.Capacity:
		return join(first, second, phrase.T("Now that page is too full."))
	}
	return join(first, second)
}

func join(sentences ...string) string {
	text := sentences[0]
	for _, next := range sentences[1:] {
		text = phrase.F("%s %s", text, next)
	}
	return text
}
