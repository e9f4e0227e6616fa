package explorer

import (
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/lesson/script"
)

// MaxUnfolded is the most keys of a tree that is drawn whole on request.
const MaxUnfolded = 2000

// Lens says what to draw.
type Lens struct {
	// Width is the characters that fit across the picture. The default is 120.
	Width int `json:"width,omitempty"`
	// Focus is a page to open, in place of those that the action touched.
	Focus bplustree.PageID `json:"focus,omitempty"`
	// Unfold draws every page, however wide that is, if the tree is small enough.
	Unfold bool `json:"unfold,omitempty"`
}

// TreeBox is a page, or a stretch of a level's pages that is folded away.
type TreeBox struct {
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
	Fill  float64    `json:"fill"`
	Cells []TreeCell `json:"cells"`
}

// TreeCell is an entry of a page, or a stretch of entries that is left out.
type TreeCell struct {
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
	*scene
	levels [][]bplustree.PageID
	width  int
	whole  bool
	// open and shown hold positions on each level.
	open, shown []map[int]bool
}

func (c *scene) draw(levels [][]bplustree.PageID, lens Lens) *drawing {
	d := &drawing{scene: c, levels: levels, width: lens.Width}
	d.whole = c.tree.Len() <= MaxUnfolded && (lens.Unfold || d.leafWidth() <= max(2*lens.Width, 140))
	for range levels {
		d.open, d.shown = append(d.open, map[int]bool{}), append(d.shown, map[int]bool{})
	}
	anchors := append([]bplustree.PageID{d.leafOf(c.key)}, c.current...)
	if c.tree.Page(lens.Focus) != nil {
		anchors = []bplustree.PageID{lens.Focus}
	}
	for i, id := range anchors {
		if leaves := len(levels) - 1; i > 0 && c.state(id) == wasRead && c.tree.Page(id).IsLeaf() {
			// A walk reaches this leaf by its link, so the pages above it play no part.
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

func keyWidth(key script.Key) int { return utf8.RuneCountInString(key.String()) + 2 }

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
func (d *drawing) leafOf(key script.Key) bplustree.PageID {
	leaves := d.levels[len(d.levels)-1]
	if key == script.NoKey {
		return leaves[len(leaves)/2]
	}
	id := d.tree.Root()
	for p := d.tree.Page(id); !p.IsLeaf(); p = d.tree.Page(id) {
		slot := sort.Search(len(p.Keys)-1, func(i int) bool { return script.Compare(p.Keys[i+1], key) > 0 })
		id = p.Children[slot]
	}
	return id
}

// openPath opens a page and those above it. If nothing under it is open, it also opens a way down.
func (d *drawing) openPath(id bplustree.PageID) {
	depth, at := 0, -1
	for ; at < 0; depth++ {
		at = slices.Index(d.levels[depth], id)
	}
	depth--
	if d.open[depth][at] {
		return
	}
	for p, below := d.tree.Page(id), depth+1; !p.IsLeaf() && len(d.open[below]) == 0; below++ {
		child := p.Children[len(p.Children)/2]
		d.open[below][slices.Index(d.levels[below], child)], p = true, d.tree.Page(child)
	}
	for d.open[depth][at] = true; depth > 0; d.open[depth][at] = true {
		depth--
		parent := 0
		for ; at >= len(d.tree.Page(d.levels[depth][parent]).Children); parent++ {
			at -= len(d.tree.Page(d.levels[depth][parent]).Children)
		}
		at = parent
	}
}

func (d *drawing) boxes(depth int) (boxes []TreeBox) {
	level := d.levels[depth]
	for at := 0; at < len(level); {
		end := len(level)
		for shown := range d.shown[depth] {
			if shown >= at {
				end = min(end, shown)
			}
		}
		if d.whole || end == at {
			boxes, at = append(boxes, d.page(depth, at)), at+1
			continue
		}
		fold := TreeBox{Page: level[(at+end)/2], Folded: end - at, Touched: d.touched(level[at:end]), Cells: []TreeCell{}}
		boxes, at = append(boxes, fold), end
	}
	return boxes
}

func (d *drawing) page(depth, at int) TreeBox {
	id := d.levels[depth][at]
	p := d.tree.Page(id)
	box := TreeBox{
		Page: id, State: d.state(id).String(), Current: slices.Contains(d.current, id), Open: d.open[depth][at],
		Fill: float64(p.Used) / float64(d.tree.Capacity), Cells: []TreeCell{},
	}
	next := 0
	for _, slot := range d.slots(p, depth, box.Open) {
		if slot > next {
			box.Cells = append(box.Cells, TreeCell{More: slot - next})
		}
		box.Cells, next = append(box.Cells, d.cell(p, slot, box.State != "")), slot+1
	}
	if next < len(p.Keys) {
		box.Cells = append(box.Cells, TreeCell{More: len(p.Keys) - next})
	}
	return box
}

func (d *drawing) cell(p *bplustree.Page[script.Key], slot int, touched bool) TreeCell {
	switch key := p.Keys[slot]; {
	case p.IsLeaf():
		return TreeCell{Key: key.String(), Marked: touched && key.Within(d.key, d.high)}
	case slot == 0:
		return TreeCell{Child: p.Children[0]}
	default:
		return TreeCell{Key: key.String(), Child: p.Children[slot], Marked: key == d.separator}
	}
}

// slots returns the entries of a page to show: all that fit, around those that matter.
func (d *drawing) slots(p *bplustree.Page[script.Key], depth int, open bool) (slots []int) {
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
		if script.Compare(p.Keys[0], d.key) > 0 {
			key = d.high
		}
		slot, _ := slices.BinarySearchFunc(p.Keys, key, script.Compare)
		slots = append(slots, min(slot, last))
	}
	// The neighbours and the folds take about 44 characters of a wide picture. A narrow one scrolls to them.
	room := max(2, max(d.width-44, min(d.width, 40))/len(d.open[depth])/(keyWidth(p.Keys[last])+1))
	slices.Sort(slots)
	slots = slices.Compact(slots)
	for len(slots) <= last && (len(slots) < room || last <= room) {
		first, end := slots[0], slots[len(slots)-1]
		if first > 0 && (len(slots)%2 == 0 || end == last) {
			slots = slices.Insert(slots, 0, first-1)
		} else if end < last {
			slots = append(slots, end+1)
		} else {
			break
		}
	}
	return slots
}
