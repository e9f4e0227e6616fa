package bplustree

import "slices"

// Insert adds a key and reports whether it was new. A key that is already there has its leaf rewritten, as by an update.
func (t *Tree[K]) Insert(key K) bool {
	id, slot, found := t.descend(key)
	p := t.edit(id)
	if found {
		return false
	}
	greatest := p.Next == 0 && slot == len(p.Keys)
	p.Keys = slices.Insert(p.Keys, slot, key)
	p.Used += t.weigh(true, key)
	t.keys++
	t.report(Step[K]{Kind: Put, Page: id, Slot: slot, Key: key})
	for depth := len(t.path); t.Page(id).Used > t.Capacity; depth-- {
		id = t.split(id, depth, greatest && t.PackAscending)
	}
	return true
}

// Delete removes a key and reports whether it was there.
func (t *Tree[K]) Delete(key K) bool {
	id, slot, found := t.descend(key)
	if !found {
		return false
	}
	p := t.edit(id)
	p.Used -= t.weigh(true, p.Keys[slot])
	p.Keys = slices.Delete(p.Keys, slot, slot+1)
	t.keys--
	t.report(Step[K]{Kind: Remove, Page: id, Slot: slot, Key: key})
	for depth := len(t.path); depth >= 0 && t.Page(id).written == t.operation; depth-- {
		used := t.Page(id).Used
		switch {
		case used > t.Capacity:
			// Borrowing changes a key in the parent, and the new key may be longer.
			id = t.split(id, depth, false)
		case depth > 0 && t.underfull(used):
			id = t.path[depth-1].page
			t.refill(t.path[depth-1])
		case depth > 0:
			return true
		}
	}
	old := t.root
	if len(t.Page(old).Children) == 1 {
		t.root = t.Page(old).Children[0]
		t.release(old)
		t.report(Step[K]{Kind: Shrink, Page: t.root, Other: old, Key: key})
	}
	return true
}

func (t *Tree[K]) underfull(used int) bool { return 2*used < t.Capacity }

// split moves the upper entries of the page at a depth to a new page, and returns their parent.
func (t *Tree[K]) split(id PageID, depth int, packed bool) PageID {
	left := t.edit(id)
	rightID, right := t.allocate()
	t.move(left, t.splitPoint(left, packed), len(left.Keys), right, 0)
	if left.IsLeaf() {
		right.Prev = id
		t.link(rightID, left.Next)
		left.Next = rightID
	}
	step := Step[K]{Kind: Split, Page: id, Other: rightID, Key: right.Keys[0], Packed: packed}
	var parent *Page[K]
	if depth == 0 {
		t.root, parent = t.allocate()
		parent.Keys = []K{left.Keys[0]}
		parent.Children = []PageID{id}
		parent.Used = t.weigh(false, left.Keys[0])
		step.Kind = Grow
		step.Parent = t.root
		step.Slot = 1
	} else {
		step.Parent = t.path[depth-1].page
		step.Slot = t.path[depth-1].slot + 1
		parent = t.edit(step.Parent)
	}
	parent.Keys = slices.Insert(parent.Keys, step.Slot, step.Key)
	parent.Children = slices.Insert(parent.Children, step.Slot, rightID)
	parent.Used += t.weigh(false, step.Key)
	t.Counts.Splits++
	t.report(step)
	return step.Parent
}

// splitPoint returns how many entries stay in a page that splits.
func (t *Tree[K]) splitPoint(p *Page[K], packed bool) int {
	fewest := 2
	if p.IsLeaf() {
		fewest = 1
	}
	if packed {
		return len(p.Keys) - fewest
	}
	stay := 0
	for used := 0; ; stay++ {
		weight := t.weigh(p.IsLeaf(), p.Keys[stay])
		if 2*used+weight >= p.Used {
			break
		}
		used += weight
	}
	return min(max(stay, fewest), len(p.Keys)-fewest)
}

func (t *Tree[K]) link(left, right PageID) {
	t.edit(left).Next = right
	if right != 0 {
		t.edit(right).Prev = left
	}
}

// refill repairs an underfull child. It borrows from a sibling that can spare entries, or else merges with one.
func (t *Tree[K]) refill(at branch) {
	child := func(slot int) *Page[K] { return t.Page(t.Page(at.page).Children[slot]) }
	for _, slot := range []int{at.slot - 1, at.slot + 1} {
		if slot < 0 || slot == len(t.Page(at.page).Children) || !t.underfull(child(at.slot).Used) {
			continue
		}
		t.Counts.Reads++
		for t.underfull(child(at.slot).Used) && t.canSpare(child(slot), slot < at.slot) {
			t.borrow(at, slot)
		}
	}
	if !t.underfull(child(at.slot).Used) {
		return
	}
	sibling := at.slot - 1
	if sibling < 0 {
		sibling = 1
	}
	if child(at.slot).Used+child(sibling).Used <= t.Capacity {
		t.merge(at.page, max(at.slot, sibling))
	} else if len(child(at.slot).Keys) < 2 {
		// Entries of unequal size can leave two pages that neither merge nor both stay half full.
		t.borrow(at, sibling)
	}
}

func (t *Tree[K]) canSpare(p *Page[K], last bool) bool {
	key := p.Keys[0]
	if last {
		key = p.Keys[len(p.Keys)-1]
	}
	return !t.underfull(p.Used - t.weigh(p.IsLeaf(), key))
}

func (t *Tree[K]) borrow(at branch, lender int) {
	parent := t.edit(at.page)
	to, from := t.edit(parent.Children[at.slot]), t.edit(parent.Children[lender])
	right, slot := from, lender
	if lender < at.slot {
		right, slot = to, at.slot
		t.move(from, len(from.Keys)-1, len(from.Keys), to, 0)
	} else {
		t.move(from, 0, 1, to, len(to.Keys))
	}
	parent.Used += t.weigh(false, right.Keys[0]) - t.weigh(false, parent.Keys[slot])
	parent.Keys[slot] = right.Keys[0]
	t.Counts.Borrows++
	t.report(Step[K]{
		Kind:   Borrow,
		Page:   parent.Children[at.slot],
		Other:  parent.Children[lender],
		Parent: at.page,
		Slot:   slot,
		Key:    right.Keys[0],
	})
}

// merge moves the child at a slot into the child before it.
func (t *Tree[K]) merge(parentID PageID, slot int) {
	parent := t.edit(parentID)
	step := Step[K]{
		Kind:   Merge,
		Page:   parent.Children[slot-1],
		Other:  parent.Children[slot],
		Parent: parentID,
		Slot:   slot,
		Key:    parent.Keys[slot],
	}
	left, right := t.edit(step.Page), t.edit(step.Other)
	t.move(right, 0, len(right.Keys), left, len(left.Keys))
	if left.IsLeaf() {
		t.link(step.Page, right.Next)
	}
	t.release(step.Other)
	parent.Keys = slices.Delete(parent.Keys, slot, slot+1)
	parent.Children = slices.Delete(parent.Children, slot, slot+1)
	parent.Used -= t.weigh(false, step.Key)
	t.Counts.Merges++
	t.report(step)
}
