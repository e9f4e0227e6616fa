package treeexplorer

import (
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

// maxUnfolded is the most keys of a tree that is drawn whole on request.
const maxUnfolded = 2000

// Viewport says what to draw.
type Viewport struct {
	// Width is the characters that fit across the picture. The default is 120.
	Width int `json:"width,omitempty"`
	// Focus is a page to open, in place of those that the action touched.
	Focus bplustree.PageID `json:"focus,omitempty"`
	// Unfold draws every page, however wide that is, if the tree is small enough.
	Unfold bool `json:"unfold,omitempty"`
}

// Box is a page, or a stretch of a level's pages that is folded away.
type Box struct {
	// Page is the page, or the middle one of those folded.
	Page bplustree.PageID `json:"page"`
	// Folded is how many pages it stands for, and Touched how many of those were read or changed. A page has 0.
	Folded  int `json:"folded,omitempty"`
	Touched int `json:"touched,omitempty"`
	// State is "read", "changed", "new" or "".
	State string `json:"state,omitempty"`
	// Current marks a page of the step shown, and Open one that the picture is centred on.
	Current bool `json:"current,omitempty"`
	Open    bool `json:"open,omitempty"`
	// Fill is above 1 in a page that is about to split.
	Fill  float64 `json:"fill"`
	Cells []Cell  `json:"cells"`
}

// Cell is an entry of a page, or a stretch of entries that is left out.
type Cell struct {
	// Key is empty in the first entry of an inner page, which is only a child.
	Key   string           `json:"key"`
	Child bplustree.PageID `json:"child,omitempty"`
	// More is how many entries are left out here.
	More int `json:"more,omitempty"`
	// Marked is set on a wanted key, and on the key that a step put in an inner page.
	Marked bool `json:"marked,omitempty"`
}

// drawing chooses the pages and entries to show.
type drawing struct {
	*snapshot
	levels [][]bplustree.PageID
	width  int
	whole  bool
	// open and shown hold positions on each level.
	open, shown []map[int]bool
}

func (c *snapshot) draw(viewport Viewport) *drawing {
	levels := c.tree.Levels()
	d := &drawing{snapshot: c, levels: levels, width: viewport.Width}
	d.whole = c.tree.Len() <= maxUnfolded && (viewport.Unfold || d.leafWidth() <= max(2*viewport.Width, 140))
	for range levels {
		d.open = append(d.open, map[int]bool{})
		d.shown = append(d.shown, map[int]bool{})
	}
	anchors := append([]bplustree.PageID{d.leafOf(c.key)}, c.current...)
	if c.tree.Page(viewport.Focus) != nil {
		anchors = []bplustree.PageID{viewport.Focus}
	}
	leaves := len(levels) - 1
	for i, id := range anchors {
		if i > 0 && c.state(id) == wasRead && c.tree.Page(id).IsLeaf() {
			d.open[leaves][slices.Index(levels[leaves], id)] = true
		} else {
			d.openPath(id)
		}
	}
	for depth := len(levels) - 1; depth >= 0; depth-- {
		for at := range d.open[depth] {
			for near := max(0, at-1); near <= min(at+1, len(levels[depth])-1); near++ {
				d.shown[depth][near] = true
			}
		}
	}
	return d
}

func keyWidth(key history.Key) int { return utf8.RuneCountInString(key.String()) + 2 }

func (d *drawing) leafWidth() (width int) {
	for _, id := range d.levels[len(d.levels)-1] {
		for _, key := range d.tree.Page(id).Keys {
			width += keyWidth(key)
		}
		width += 3
	}
	return width
}

// leafOf returns the leaf where a key belongs, or the middle one if there is no key.
func (d *drawing) leafOf(key history.Key) bplustree.PageID {
	leaves := d.levels[len(d.levels)-1]
	if key == history.NoKey {
		return leaves[len(leaves)/2]
	}
	id := d.tree.Root()
	for p := d.tree.Page(id); !p.IsLeaf(); p = d.tree.Page(id) {
		slot := sort.Search(len(p.Keys)-1, func(i int) bool { return history.Compare(p.Keys[i+1], key) > 0 })
		id = p.Children[slot]
	}
	return id
}

// openPath opens a page and those above it. If nothing under it is open, it also opens a way down.
func (d *drawing) openPath(id bplustree.PageID) {
	depth, at := d.locate(id)
	if d.open[depth][at] {
		return
	}
	p := d.tree.Page(id)
	for below := depth + 1; !p.IsLeaf() && len(d.open[below]) == 0; below++ {
		child := p.Children[len(p.Children)/2]
		d.open[below][slices.Index(d.levels[below], child)] = true
		p = d.tree.Page(child)
	}
	d.open[depth][at] = true
	for above := depth - 1; above >= 0; above-- {
		at = d.parentOf(above, at)
		d.open[above][at] = true
	}
}

// locate returns the level of a page of the tree, and its position there.
func (d *drawing) locate(id bplustree.PageID) (depth, at int) {
	for depth = 0; ; depth++ {
		at = slices.Index(d.levels[depth], id)
		if at >= 0 {
			return depth, at
		}
	}
}

// parentOf returns the position, on a level, of the page whose child is at a position of the level below.
func (d *drawing) parentOf(depth, child int) int {
	for parent := 0; ; parent++ {
		child -= len(d.tree.Page(d.levels[depth][parent]).Children)
		if child < 0 {
			return parent
		}
	}
}

func (d *drawing) boxes(depth int) (boxes []Box) {
	level := d.levels[depth]
	for at := 0; at < len(level); {
		end := len(level)
		for shown := range d.shown[depth] {
			if shown >= at {
				end = min(end, shown)
			}
		}
		if d.whole || end == at {
			boxes = append(boxes, d.page(depth, at))
			at++
			continue
		}
		fold := Box{Page: level[(at+end)/2], Folded: end - at, Touched: d.touched(level[at:end]), Cells: []Cell{}}
		boxes = append(boxes, fold)
		at = end
	}
	return boxes
}

func (d *drawing) page(depth, at int) Box {
	id := d.levels[depth][at]
	p := d.tree.Page(id)
	box := Box{
		Page:    id,
		State:   d.state(id).String(),
		Current: slices.Contains(d.current, id),
		Open:    d.open[depth][at],
		Fill:    float64(p.Used) / float64(d.tree.Capacity),
		Cells:   []Cell{},
	}
	next := 0
	for _, slot := range d.slots(p, depth, box.Open) {
		if slot > next {
			box.Cells = append(box.Cells, Cell{More: slot - next})
		}
		box.Cells = append(box.Cells, d.cell(p, slot, box.State != ""))
		next = slot + 1
	}
	if next < len(p.Keys) {
		box.Cells = append(box.Cells, Cell{More: len(p.Keys) - next})
	}
	return box
}

func (d *drawing) cell(p *bplustree.Page[history.Key], slot int, touched bool) Cell {
	key := p.Keys[slot]
	switch {
	case p.IsLeaf():
		return Cell{Key: key.String(), Marked: touched && key.Within(d.key, d.high)}
	case slot == 0:
		return Cell{Child: p.Children[0]}
	default:
		return Cell{Key: key.String(), Child: p.Children[slot], Marked: key == d.separator}
	}
}

// slots returns the entries of a page to show: all that fit, around those that matter.
func (d *drawing) slots(p *bplustree.Page[history.Key], depth int, open bool) (slots []int) {
	last := len(p.Keys) - 1
	if d.whole || last < 1 || 4*len(p.Keys)*keyWidth(p.Keys[last]) < d.width {
		for slot := range p.Keys {
			slots = append(slots, slot)
		}
		return slots
	}
	if !open && p.IsLeaf() {
		return []int{0}
	} else if !open {
		return []int{0, 1}
	}
	for slot, child := range p.Children {
		for at := range d.open[depth+1] {
			if d.levels[depth+1][at] == child {
				slots = append(slots, slot, min(slot+1, last))
			}
		}
	}
	if len(slots) == 0 {
		key := d.key
		if history.Compare(p.Keys[0], d.key) > 0 {
			key = d.high
		}
		slot, _ := slices.BinarySearchFunc(p.Keys, key, history.Compare)
		slots = append(slots, min(slot, last))
	}
	// The neighbours and the folds take about 44 characters of a wide picture. A narrow one scrolls to them.
	usable := max(d.width-44, min(d.width, 40))
	room := max(2, usable/len(d.open[depth])/(keyWidth(p.Keys[last])+1))
	slices.Sort(slots)
	return widen(slices.Compact(slots), last, room)
}

// widen adds slots on both sides in turn, up to the slot last, until there are as many as there is room for.
func widen(slots []int, last, room int) []int {
	for len(slots) <= last && (len(slots) < room || last <= room) {
		first, end := slots[0], slots[len(slots)-1]
		switch {
		case first > 0 && (len(slots)%2 == 0 || end == last):
			slots = slices.Insert(slots, 0, first-1)
		case end < last:
			slots = append(slots, end+1)
		default:
			return slots
		}
	}
	return slots
}
