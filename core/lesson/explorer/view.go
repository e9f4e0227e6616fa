package explorer

import (
	"math/rand/v2"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/script"
)

// stripBins is the most stretches that the leaves are summed into.
const stripBins = 96

// TreeView is a tree at one step of an action. Every figure is counted on the tree.
type TreeView struct {
	script.Story
	// Levels starts with the root's.
	Levels []TreeLevel `json:"levels"`
	// Whole says that no page is folded away, and CanUnfold that Lens.Unfold would show more.
	Whole     bool `json:"whole"`
	CanUnfold bool `json:"canUnfold"`
	// Strip shows all the leaves, from left to right.
	Strip []LeafStretch `json:"strip"`
	Keys  int           `json:"keys"`
	// Action is the work of the last action up to this step, and Total that of all actions.
	Action TreeWork `json:"action"`
	Total  TreeWork `json:"total"`
}

// TreeLevel is one level of a tree.
type TreeLevel struct {
	Pages int       `json:"pages"`
	Fill  float64   `json:"fill"`
	Boxes []TreeBox `json:"boxes"`
}

// LeafStretch is some leaves that lie side by side.
type LeafStretch struct {
	// Page is the middle one.
	Page  bplustree.PageID `json:"page"`
	Pages int              `json:"pages"`
	Fill  float64          `json:"fill"`
	// Touched says that the action read or changed one of them, and Open that one is open in the picture.
	Touched bool `json:"touched"`
	Open    bool `json:"open"`
}

// TreeWork counts what was done to a tree.
type TreeWork struct {
	Reads   int `json:"reads"`
	Writes  int `json:"writes"`
	Splits  int `json:"splits"`
	Borrows int `json:"borrows"`
	Merges  int `json:"merges"`
}

// View draws the step that the last action was paused at, or else its outcome.
func (e *Explorer) View(lens Lens) TreeView {
	c := e.shown
	if c == nil {
		c = &e.now
	}
	d := c.draw(c.tree.Levels(), lens)
	v := TreeView{
		Story: e.story, Whole: d.whole, CanUnfold: !d.whole && c.tree.Len() <= MaxUnfolded, Keys: c.tree.Len(),
		Action: TreeWork(since(c.tree.Counts, e.before)), Total: TreeWork(c.tree.Counts),
	}
	for depth, level := range d.levels {
		v.Levels = append(v.Levels, TreeLevel{Pages: len(level), Fill: fill(c.tree, level), Boxes: d.boxes(depth)})
	}
	leaves := d.levels[len(d.levels)-1]
	for i, bins := 0, min(stripBins, len(leaves)); i < bins; i++ {
		start, end := i*len(leaves)/bins, (i+1)*len(leaves)/bins
		s := LeafStretch{Page: leaves[(start+end)/2], Pages: end - start, Fill: fill(c.tree, leaves[start:end])}
		s.Touched = c.touched(leaves[start:end]) > 0
		for at := range d.open[len(d.levels)-1] {
			s.Open = s.Open || at >= start && at < end
		}
		v.Strip = append(v.Strip, s)
	}
	return v
}

func fill(t *script.Tree, pages []bplustree.PageID) float64 {
	return float64(t.Used(pages)) / float64(t.Capacity) / float64(len(pages))
}

// ComparedKeys is how many keys CompareOrders inserts.
const ComparedKeys = 10_000

// KeyOrder is the tree that one order of the same keys leaves.
type KeyOrder struct {
	Name   string  `json:"name"`
	Keys   int     `json:"keys"`
	Height int     `json:"height"`
	Leaves int     `json:"leaves"`
	Fill   float64 `json:"fill"`
	Splits int     `json:"splits"`
}

// CompareOrders inserts the same keys into empty trees: ascending with each kind of split, and at random.
func CompareOrders(shape TreeShape) []KeyOrder {
	keys := Spaced(ComparedKeys).Keys
	grow := func(name string, pack bool) KeyOrder {
		shape.Pack = pack
		t := bplustree.New(shape.config())
		for _, key := range keys {
			t.Insert(key)
		}
		leaves := t.Levels()[t.Height()-1]
		return KeyOrder{name, len(keys), t.Height(), len(leaves), fill(t, leaves), t.Counts.Splits}
	}
	orders := []KeyOrder{grow(phrase.T("Ascending, split in the middle"), false), grow(phrase.T("Ascending, split at the end"), true)}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	return append(orders, grow(phrase.T("Random"), false))
}
