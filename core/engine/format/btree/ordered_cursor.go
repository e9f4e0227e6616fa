package btree

import (
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// orderedCursor runs walks, one after another. The steps of a walk double in size. The rows of one step
// need not come in order, since the scanner sorts what it is given.
type orderedCursor struct {
	*cursor // Reads the current step.
	leading *source.Leading
	walks   []*walk // The first is the current one.

	passedBefore int64 // The rows that had passed the filter when the current walk began.
	stepEntries  int   // The size of its last step.
	reached      int   // The last entry that it took.
}

func newOrderedCursor(r *reader, p *path, plan *source.Plan, leading *source.Leading) *orderedCursor {
	noEntries := &path{Path: p.Path, tree: p.tree, probes: p.probes}
	return &orderedCursor{cursor: newCursor(r, noEntries, plan), leading: leading, walks: p.walks, passedBefore: leading.Passed()}
}

func (c *orderedCursor) Next() (int, error) {
	for {
		n, err := c.cursor.Next()
		if n > 0 || err != nil || len(c.walks) == 0 {
			return n, err
		}
		if err := c.step(); err != nil {
			return 0, err
		}
	}
}

// step readies the cursor for the next entries of the first walk, or ends that walk.
func (c *orderedCursor) step() error {
	w := c.walks[0]
	enough := c.leading.Passed()-c.passedBefore >= int64(c.leading.Rows)
	if len(w.stretches) == 0 || enough && w.tieColumns == 0 {
		c.walks = c.walks[1:]
		c.stepEntries = 0
		c.passedBefore = c.leading.Passed()
		return nil
	}
	c.stepEntries = min(max(2*c.stepEntries, c.leading.Rows), vector.BatchRows)
	if enough {
		more, err := w.keepTies(c.reached)
		if err != nil || !more {
			return err
		}
	}
	s := w.take(c.stepEntries)
	c.reached = s.end - 1
	if w.backward {
		c.reached = s.start
	}
	first, err := w.tree.at(s.start)
	if err != nil {
		return err
	}
	// Leaves hold about the same number of entries, so this tells how far to read ahead.
	last := first.leaf.number + (s.end-1-first.leaf.before)/max(1, first.leaf.count)
	step := &path{Path: w.Path, tree: w.tree, filters: w.filters, spans: []span{{s.start, s.end, first.leaf.number, last}}}
	c.cursor = newCursor(c.reader, step, c.plan)
	c.size = c.stepEntries
	return nil
}

// take removes the next entries from the walk: n, or as many as lie together.
func (w *walk) take(n int) stretch {
	next := &w.stretches[0]
	taken := *next
	if w.backward {
		taken.start = max(next.start, next.end-n)
		next.end = taken.start
	} else {
		taken.end = min(next.end, next.start+n)
		next.start = taken.end
	}
	if next.start == next.end {
		w.stretches = w.stretches[1:]
	}
	return taken
}

// keepTies cuts the walk down to the entries that tie with one, and reports whether any are left.
func (w *walk) keepTies(entry int) (bool, error) {
	_, ties, err := w.tree.runAt(entry, w.tieColumns)
	var kept []stretch
	for _, s := range w.stretches {
		start, end := max(s.start, ties.start), min(s.end, ties.end)
		if start < end {
			kept = append(kept, stretch{start, end})
		}
	}
	w.stretches = kept
	return len(kept) > 0, err
}
