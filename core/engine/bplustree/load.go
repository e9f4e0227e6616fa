package bplustree

import "slices"

// loadedLevel is the pages of a level as Load left them.
type loadedLevel[K any] struct {
	first    PageID
	keys     []K
	children []PageID // Nil for the leaves.
	starts   []int32  // Where each page's entries start, followed by the end of the last page.
	used     []int32  // Nil where pages are sized by entries.
}

// New returns an empty tree: one leaf.
func New[K any](c Config[K]) *Tree[K] { return Load(c, nil, 1) }

// Load builds a tree from the bottom up, from keys that ascend and don't repeat.
// It fills each page to a share of its capacity, but at least to half. The tree
// keeps the slice and never changes it.
//
// The leaves are numbered first, in order, then each level above them.
func Load[K any](c Config[K], keys []K, fill float64) *Tree[K] {
	t := &Tree[K]{Config: c, keys: len(keys), self: new(generation), freed: new(Page[K])}
	level := loadedLevel[K]{first: 1, keys: keys}
	for {
		if level.children != nil {
			t.levels = slices.Insert(t.levels, 0, level.children)
		}
		t.cut(&level, Room(c.Capacity, fill))
		t.loaded = append(t.loaded, level)
		if len(level.starts) == 2 {
			t.root = level.first
			t.pages = make([]*Page[K], level.first+1)
			t.levels = slices.Insert(t.levels, 0, []PageID{t.root})
			return t
		}
		level = level.above()
	}
}

// cut divides a level's entries into pages.
func (t *Tree[K]) cut(l *loadedLevel[K], room int) {
	leaf, n := l.children == nil, len(l.keys)
	if t.Weight == nil {
		each := max(room, (t.Capacity+1)/2)
		l.starts = make([]int32, max(1, (n+each-1)/each), n/each+2)
		for i := range l.starts {
			l.starts[i] = int32(i * each)
		}
	} else {
		l.starts = t.cutByWeight(l.keys, leaf, room)
	}
	// An only child would have no sibling to borrow from.
	last := len(l.starts) - 1
	if !leaf && int(l.starts[last]) == n-1 {
		l.starts[last]--
		if t.weigh(leaf, l.keys[l.starts[last-1]:]...) <= t.Capacity {
			l.starts = l.starts[:last]
		}
	}
	l.starts = append(l.starts, int32(n))
	for i := 1; t.Weight != nil && i < len(l.starts); i++ {
		l.used = append(l.used, int32(t.weigh(leaf, l.keys[l.starts[i-1]:l.starts[i]]...)))
	}
}

func (t *Tree[K]) cutByWeight(keys []K, leaf bool, room int) []int32 {
	starts, used := []int32{0}, 0
	for i, key := range keys {
		weight := t.Weight(key, leaf)
		if used+weight > room && !t.underfull(used) {
			starts = append(starts, int32(i))
			used = 0
		}
		used += weight
	}
	return starts
}

// above returns the entries of the next level up.
func (l *loadedLevel[K]) above() loadedLevel[K] {
	pages := len(l.starts) - 1
	next := loadedLevel[K]{first: l.first + PageID(pages), keys: make([]K, pages), children: make([]PageID, pages)}
	for i := range pages {
		next.keys[i] = l.keys[l.starts[i]]
		next.children[i] = l.first + PageID(i)
	}
	return next
}

func (l *loadedLevel[K]) weight(page int) int {
	if l.used != nil {
		return int(l.used[page])
	}
	return int(l.starts[page+1] - l.starts[page])
}

func (t *Tree[K]) levelOf(id PageID) *loadedLevel[K] {
	level := 0
	for level+1 < len(t.loaded) && id >= t.loaded[level+1].first {
		level++
	}
	return &t.loaded[level]
}

// peek returns a page without allocating. A page that has not been used since loading is built in scratch.
func (t *Tree[K]) peek(id PageID, scratch *Page[K]) *Page[K] {
	if p := t.pages[id]; p != nil {
		return p
	}
	level := t.levelOf(id)
	i := int(id - level.first)
	start, end := level.starts[i], level.starts[i+1]
	*scratch = Page[K]{Keys: level.keys[start:end], Used: level.weight(i)}
	if level.children != nil {
		scratch.Children = level.children[start:end]
		return scratch
	}
	scratch.Prev = id - 1
	if i+2 < len(level.starts) {
		scratch.Next = id + 1
	}
	return scratch
}
