package explorer

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/script"
)

// state is what the operation in hand has done to a page.
type state uint8

const (
	untouched state = iota
	wasRead
	wasChanged
	isNew
)

func (s state) String() string { return [...]string{"", "read", "changed", "new"}[s] }

func (c *scene) state(id bplustree.PageID) state {
	if int(id) >= len(c.states) {
		return untouched
	}
	return c.states[id]
}

func (c *scene) touched(pages []bplustree.PageID) (n int) {
	for _, id := range pages {
		if c.state(id) != untouched {
			n++
		}
	}
	return n
}

// toldWalks is how many links of a range get a step of their own.
const toldWalks = 4

type step = bplustree.Step[script.Key]

type narrator struct {
	*Explorer
	script.Telling
	walks int
}

func (n *narrator) hear(s step) {
	n.now.note(s)
	if s.Kind == bplustree.Walk {
		n.walks++
		if n.walks > toldWalks {
			return
		}
	}
	if n.story.Add(n.sentence(s), n.Telling) {
		paused := n.now
		paused.tree = n.tree.Clone()
		paused.states = slices.Clone(n.now.states)
		paused.current = slices.Clone(n.now.current)
		n.shown = &paused
	}
}

func (c *scene) note(s step) {
	if more := int(max(s.Page, s.Other, s.Parent)) + 1 - len(c.states); more > 0 {
		c.states = append(c.states, make([]state, more)...)
	}
	c.current, c.separator = append(c.current[:0], s.Page), script.NoKey
	switch s.Kind {
	case bplustree.Descend, bplustree.Reach, bplustree.Walk:
		c.states[s.Page] = wasRead
	case bplustree.Put, bplustree.Remove, bplustree.Shrink:
		c.states[s.Page] = wasChanged
	case bplustree.Merge:
		c.states[s.Page], c.states[s.Parent] = wasChanged, wasChanged
	case bplustree.Borrow:
		c.states[s.Page], c.states[s.Other], c.states[s.Parent] = wasChanged, wasChanged, wasChanged
		c.current, c.separator = append(c.current, s.Other), s.Key
	case bplustree.Split, bplustree.Grow:
		c.states[s.Page], c.states[s.Other], c.states[s.Parent] = wasChanged, isNew, wasChanged
		c.current, c.separator = append(c.current, s.Other), s.Key
		if s.Kind == bplustree.Grow {
			c.states[s.Parent] = isNew
		}
	}
}

func (n *narrator) sentence(s step) string {
	p, key := n.tree.Page(s.Page), s.Key.String()
	switch s.Kind {
	case bplustree.Descend:
		return descent(s, p)
	case bplustree.Reach:
		if s.Slot < len(p.Keys) && p.Keys[s.Slot] == s.Key {
			return phrase.F("Read page %d, a leaf. %s is in it.", s.Page, key)
		}
		return phrase.F("Read page %d, the leaf where %s belongs. That exact key is not in it.", s.Page, key)
	case bplustree.Walk:
		return phrase.F("Follow the link from page %d to the next leaf, page %d, without going back up.", s.Other, s.Page)
	case bplustree.Put:
		if p.Used > n.tree.Capacity {
			return phrase.F("Put %s in page %d, which is now too full.", key, s.Page)
		}
		return phrase.F("Put %s in page %d, which has room for it.", key, s.Page)
	case bplustree.Remove:
		if 2*p.Used < n.tree.Capacity && s.Page != n.tree.Root() {
			return phrase.F("Take %s out of page %d, which is now less than half full.", key, s.Page)
		}
		return phrase.F("Take %s out of page %d.", key, s.Page)
	case bplustree.Split, bplustree.Grow:
		return n.split(s, p)
	case bplustree.Borrow:
		return phrase.F("Page %d borrows an entry from its sibling, page %d, which can spare one. In their parent, %s now parts them.", s.Page, s.Other, key)
	case bplustree.Merge:
		return phrase.F("No sibling can spare an entry, so page %d merges into page %d, and their parent loses the key %s.", s.Other, s.Page, key)
	default:
		return phrase.F("The root has only one child left. That child, page %d, becomes the root, and the tree is a level shorter.", s.Page)
	}
}

func descent(s step, p *bplustree.Page[script.Key]) string {
	switch key := s.Key.String(); s.Slot {
	case 0:
		return phrase.F("Read page %d. %s is below %s, so go down to its first child, page %d.", s.Page, key, p.Keys[1].String(), s.Other)
	case len(p.Keys) - 1:
		return phrase.F("Read page %d. %s is at least %s, so go down to its last child, page %d.", s.Page, key, p.Keys[s.Slot].String(), s.Other)
	default:
		return phrase.F("Read page %d. %s is at least %s and below %s, so go down to page %d.", s.Page, key, p.Keys[s.Slot].String(), p.Keys[s.Slot+1].String(), s.Other)
	}
}

func (n *narrator) split(s step, p *bplustree.Page[script.Key]) string {
	first := phrase.F("Split page %d in the middle: its upper half goes to a new page, %d.", s.Page, s.Other)
	if s.Packed {
		first = phrase.F("The new key is the greatest so far, so split page %d at its end: it stays full, and page %d starts almost empty.", s.Page, s.Other)
	}
	second := phrase.F("%s moves up to page %d.", s.Key.String(), s.Parent)
	if p.IsLeaf() {
		second = phrase.F("A copy of %s goes up to page %d.", s.Key.String(), s.Parent)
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

func keyCount(n int) string  { return phrase.N(n, "%s key", "%s keys") }
func pageCount(n int) string { return phrase.N(n, "%s page", "%s pages") }

func (e *Explorer) work() bplustree.Counts { return since(e.tree.Counts, e.before) }

func since(now, then bplustree.Counts) bplustree.Counts {
	return bplustree.Counts{
		Reads: now.Reads - then.Reads, Writes: now.Writes - then.Writes,
		Splits: now.Splits - then.Splits, Borrows: now.Borrows - then.Borrows, Merges: now.Merges - then.Merges,
	}
}

func (e *Explorer) found(count int) string {
	key, reads := e.now.key.String(), pageCount(e.work().Reads)
	least, greatest := script.NumberBounds(e.tree)
	switch orders := e.start.codes[strings.ToUpper(key)]; {
	case count == 1:
		return phrase.F("Found %s among %s by reading %s.", key, keyCount(e.tree.Len()), reads)
	case count > 1:
		return phrase.F("Found %s that start with %s, side by side, by reading %s.", keyCount(count), key, reads)
	case orders > 0:
		levels := e.tree.Levels()
		return phrase.F("%s is a pickup code, not an order id. This tree is ordered by id, so it can't lead to the %s with that code: that takes a scan of all %s leaves, or a second index.",
			key, phrase.N(orders, "%s order", "%s orders"), phrase.Count(len(levels[len(levels)-1])))
	case e.start.codes != nil && !e.now.key.Within(script.Number(least), script.Number(greatest)):
		return phrase.F("%s is not one of these order ids, which run from %s to %s. Reading %s proved it.", key, script.Number(least).String(), script.Number(greatest).String(), reads)
	}
	return phrase.F("%s is not in the tree. It could be in only one leaf, so reading %s proved it.", key, reads)
}

func (e *Explorer) walked(count int) string {
	reads, height := e.work().Reads, e.tree.Height()
	return phrase.F("Found %s from %s to %s by reading %s: %d on the way down, and %s more along the leaves.",
		keyCount(count), e.now.key.String(), e.now.high.String(), pageCount(reads), height, phrase.Count(reads-height))
}

func (e *Explorer) changed(a script.Action, tried, done, height int) string {
	work, keys := e.work(), keyCount(done)
	if tried == 1 && done == 1 {
		keys = e.now.key.String()
	}
	text := phrase.F("Inserted %s, with %s and %s.", keys, phrase.N(work.Splits, "%s split", "%s splits"), phrase.N(work.Writes, "%s page write", "%s page writes"))
	switch {
	case a.Verb == script.Update:
		return phrase.F("Rewrote %s in place, which changes one leaf each.", keyCount(tried))
	case a.Deletes():
		text = phrase.F("Deleted %s, with %s and %s.", keys, phrase.N(work.Borrows, "%s borrowed entry", "%s borrowed entries"), phrase.N(work.Merges, "%s merge", "%s merges"))
		if done < tried {
			text = join(text, phrase.F("Not in the tree: %s.", keyCount(tried-done)))
		}
	case done < tried:
		text = join(text, phrase.F("Already in the tree, and only rewritten: %s.", keyCount(tried-done)))
	}
	if now := e.tree.Height(); now != height {
		return join(text, phrase.F("The height went from %d to %d.", height, now))
	}
	return text
}
