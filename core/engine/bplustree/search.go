package bplustree

import (
	"iter"
	"slices"
)

// descend goes down to the leaf where a key belongs, and records the branches that it took in t.path.
func (t *Tree[K]) descend(key K) (leaf PageID, slot int, found bool) {
	t.operation++
	t.path = t.path[:0]
	for id := t.root; ; {
		p := t.Page(id)
		t.Counts.Reads++
		if p.IsLeaf() {
			slot, found = slices.BinarySearchFunc(p.Keys, key, t.Compare)
			t.report(Step[K]{Kind: Reach, Page: id, Slot: slot, Key: key})
			return id, slot, found
		}
		slot, found = slices.BinarySearchFunc(p.Keys[1:], key, t.Compare)
		if found {
			slot++
		}
		t.report(Step[K]{Kind: Descend, Page: id, Other: p.Children[slot], Slot: slot, Key: key})
		t.path = append(t.path, branch{id, slot})
		id = p.Children[slot]
	}
}

// Has reports whether a key is in the tree. It reads one page on each level.
func (t *Tree[K]) Has(key K) bool {
	_, _, found := t.descend(key)
	return found
}

// Ascend yields the keys from low up to high, both included. It goes down once, and then follows the leaves' links.
func (t *Tree[K]) Ascend(low, high K) iter.Seq[K] {
	return func(yield func(K) bool) {
		var scratch Page[K]
		id, slot, _ := t.descend(low)
		for ; id != 0; slot = 0 {
			p := t.peek(id, &scratch)
			last := len(p.Keys) > 0 && t.Compare(p.Keys[len(p.Keys)-1], high) >= 0
			for _, key := range p.Keys[slot:] {
				if last && t.Compare(key, high) > 0 || !yield(key) {
					return
				}
			}
			if last {
				return
			}
			id = t.walk(id, p.Next, low)
		}
	}
}

// Descend yields the keys from high down to low, both included.
func (t *Tree[K]) Descend(high, low K) iter.Seq[K] {
	return func(yield func(K) bool) {
		id, end, found := t.descend(high)
		if found {
			end++
		}
		for id != 0 {
			for _, key := range slices.Backward(t.Page(id).Keys[:end]) {
				order := t.Compare(key, low)
				if order < 0 || !yield(key) || order == 0 {
					return
				}
			}
			id = t.walk(id, t.Page(id).Prev, high)
			if id != 0 {
				end = len(t.Page(id).Keys)
			}
		}
	}
}

func (t *Tree[K]) walk(from, to PageID, key K) PageID {
	if to != 0 {
		t.Counts.Reads++
		t.report(Step[K]{Kind: Walk, Page: to, Other: from, Key: key})
	}
	return to
}

// Edge returns the first or the last leaf under a page. Its reads are not counted.
func (t *Tree[K]) Edge(id PageID, last bool) *Page[K] {
	p := t.Page(id)
	for !p.IsLeaf() {
		if last {
			p = t.Page(p.Children[len(p.Children)-1])
		} else {
			p = t.Page(p.Children[0])
		}
	}
	return p
}
