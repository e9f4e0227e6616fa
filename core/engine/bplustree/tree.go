// Package bplustree is a B+ tree of numbered pages, which reports each step that it takes.
//
//	level 1              [ ·  20  40 ]
//	                    /     |      \
//	level 0    [5 10 15] ⇄ [20 30] ⇄ [40 45 50]
//
// An inner entry is a child and the least key that may lie under it, so leaves
// and inner pages split, borrow and merge by the same code. An inner page's first
// key repeats its parent's, and no search looks at it.
//
// Entries are distinct. Keys that repeat take a row number as their last part,
// as they do in InnoDB's and PostgreSQL's indexes.
package bplustree

import "slices"

// PageID numbers a page, from 1. 0 is no page.
type PageID int32

// Page is a node of the tree. Only the tree may change it.
type Page[K any] struct {
	Keys       []K
	Children   []PageID // Nil in a leaf.
	Prev, Next PageID   // A leaf's neighbours.
	Used       int      // The weight of its entries.

	owner   *generation // The tree that may change it in place.
	written int         // The last operation that changed it.
}

// IsLeaf reports whether the page holds the keys themselves.
func (p *Page[K]) IsLeaf() bool { return p.Children == nil }

// generation marks the pages that one tree owns. It is not empty, so that no two share an address.
type generation struct{ _ byte }

// MinEntries is the fewest entries that a page must have room for.
const MinEntries = 3

// Config shapes a tree.
type Config[K any] struct {
	Compare func(a, b K) int
	// Capacity is the weight that a page holds.
	Capacity int
	// Weight is an entry's bytes, at most Capacity/MinEntries. Where it is nil, pages are sized by entries.
	Weight func(key K, leaf bool) int
	// PackAscending splits the last page of a level at its end when a new greatest
	// key overflows it, so that ascending keys leave full pages behind them.
	PackAscending bool
}

// Counts is the work done since a tree was loaded. An operation counts each page that it changes once.
type Counts struct {
	Reads, Writes           int
	Splits, Borrows, Merges int
}

// Tree is a B+ tree.
type Tree[K any] struct {
	Config[K]
	Counts Counts
	// Trace is called for each step just after it is taken, and may look at the tree.
	Trace func(Step[K])
	// Wrote is called for each page that an operation changes.
	Wrote func(PageID)

	// A page that is nil here is still as it was loaded. A million keys thus load
	// without making a page of any, and leave the collector little to trace.
	pages     []*Page[K]
	loaded    []loadedLevel[K]
	free      []PageID
	freed     *Page[K] // Marks the places in pages whose numbers are free.
	root      PageID
	levels    [][]PageID // The cache of Levels. Nil after a page is added or removed.
	keys      int
	self      *generation
	operation int
	path      []branch
}

// branch is an inner page on the way down, and the entry that was followed.
type branch struct {
	page PageID
	slot int
}

// Len is the number of keys.
func (t *Tree[K]) Len() int { return t.keys }

// Root is the top page, which is a leaf in a tree of one page.
func (t *Tree[K]) Root() PageID { return t.root }

// Page returns a page, or nil if the number is not in use.
func (t *Tree[K]) Page(id PageID) *Page[K] {
	if id < 1 || int(id) >= len(t.pages) || t.pages[id] == t.freed {
		return nil
	}
	if t.pages[id] == nil {
		t.pages[id] = t.peek(id, new(Page[K]))
	}
	return t.pages[id]
}

// Used sums the weight of the entries in some pages.
func (t *Tree[K]) Used(pages []PageID) (used int) {
	l := &t.loaded[0]
	for _, id := range pages {
		if p := t.pages[id]; p != nil {
			used += p.Used
			continue
		}
		if id < l.first || int(id-l.first) >= len(l.starts)-1 {
			l = t.levelOf(id)
		}
		used += l.weight(int(id - l.first))
	}
	return used
}

// Pages counts the pages in use.
func (t *Tree[K]) Pages() int { return len(t.pages) - 1 - len(t.free) }

// Height counts the levels.
func (t *Tree[K]) Height() int {
	height := 1
	for p := t.Page(t.root); !p.IsLeaf(); p = t.Page(p.Children[0]) {
		height++
	}
	return height
}

// Levels lists the pages of each level from left to right, the root's first. The lists must not be changed.
func (t *Tree[K]) Levels() [][]PageID {
	if t.levels != nil {
		return t.levels
	}
	levels := [][]PageID{{t.root}}
	var scratch Page[K]
	for depth := 0; !t.Page(levels[depth][0]).IsLeaf(); depth++ {
		// The level's size at loading is a good guess at its size now.
		asLoaded := t.loaded[max(0, min(len(t.loaded)-1, t.Height()-len(levels)-1))]
		below := make([]PageID, 0, len(asLoaded.starts)*9/8)
		for _, id := range levels[depth] {
			below = append(below, t.peek(id, &scratch).Children...)
		}
		levels = append(levels, below)
	}
	t.levels = levels
	return levels
}

// Clone returns a tree that shares every page with this one until either changes it.
func (t *Tree[K]) Clone() *Tree[K] {
	clone := *t
	clone.pages = slices.Clone(t.pages)
	clone.free = slices.Clone(t.free)
	clone.path = nil
	clone.Trace, clone.Wrote = nil, nil
	t.self, clone.self = new(generation), new(generation)
	return &clone
}

func (t *Tree[K]) weigh(leaf bool, keys ...K) int {
	if t.Weight == nil {
		return len(keys)
	}
	total := 0
	for _, key := range keys {
		total += t.Weight(key, leaf)
	}
	return total
}

// edit returns a page that may be changed, and counts the write.
func (t *Tree[K]) edit(id PageID) *Page[K] {
	p := t.Page(id)
	if p.owner != t.self {
		own := *p
		own.Keys = slices.Clone(p.Keys)
		own.Children = slices.Clone(p.Children)
		own.owner = t.self
		p = &own
		t.pages[id] = p
	}
	if p.written != t.operation {
		p.written = t.operation
		t.Counts.Writes++
		if t.Wrote != nil {
			t.Wrote(id)
		}
	}
	return p
}

func (t *Tree[K]) allocate() (PageID, *Page[K]) {
	id := PageID(len(t.pages))
	last := len(t.free) - 1
	if last >= 0 {
		id = t.free[last]
		t.free = t.free[:last]
	} else {
		t.pages = append(t.pages, nil)
	}
	t.pages[id] = &Page[K]{owner: t.self}
	t.levels = nil
	return id, t.edit(id)
}

func (t *Tree[K]) release(id PageID) {
	t.pages[id] = t.freed
	t.free = append(t.free, id)
	t.levels = nil
}

// move takes the entries from start up to end out of one page, and puts them at a slot of another.
func (t *Tree[K]) move(from *Page[K], start, end int, to *Page[K], slot int) {
	weight := t.weigh(from.IsLeaf(), from.Keys[start:end]...)
	from.Used -= weight
	to.Used += weight
	to.Keys = slices.Insert(to.Keys, slot, from.Keys[start:end]...)
	from.Keys = slices.Delete(from.Keys, start, end)
	if !from.IsLeaf() {
		to.Children = slices.Insert(to.Children, slot, from.Children[start:end]...)
		from.Children = slices.Delete(from.Children, start, end)
	}
}
