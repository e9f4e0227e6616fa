package btree

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// The shares of the rows that are guessed to pass a condition which no index counts. They are PostgreSQL's defaults.
const (
	equalShare = 0.005
	otherShare = 1.0 / 3
)

// walk reads a tree in the order that a query wants, and stops once enough rows have passed.
type walk struct {
	*path
	// stretches are the path's entries. They are read one after another, each from its end if backward is set.
	stretches []stretch
	backward  bool
	// tieColumns, if set, is how many columns of the key the order shares, which is not all of the order.
	// The walk must then go on to the last entry that ties on them.
	tieColumns int
}

// stretch is the entries of a tree from start up to end.
type stretch struct{ start, end int }

// priceOrders lets a tree be read in order where that costs less than its best path so far.
// Where no one tree has all the orders, as for min(a), max(b), each order takes its own.
func (pl *planner) priceOrders() error {
	if pl.leading == nil || pl.unbeatable() {
		return nil
	}
	matches := pl.guessMatches()
	best := make([]*walk, len(pl.leading.Orders))
	servedByOne := false
	for i := range pl.trees {
		unordered := pl.paths[1+i]
		var walks []*walk
		for n, order := range pl.leading.Orders {
			w, err := pl.priceWalk(unordered, order, matches)
			if err != nil {
				return err
			}
			if w == nil {
				continue
			}
			walks = append(walks, w)
			if best[n] == nil || w.Cost < best[n].Cost {
				best[n] = w
			}
		}
		if len(walks) < len(best) {
			continue
		}
		servedByOne = true
		ordered := joinWalks(walks)
		if unordered.Method == source.Unusable || ordered.Cost < unordered.Cost {
			pl.paths[1+i] = ordered
		}
	}
	if !servedByOne && !slices.Contains(best, nil) {
		merge := joinWalks(best)
		merge.Name = phrase.T("index merge")
		merge.Key = nil
		pl.paths = append(pl.paths, merge)
	}
	return nil
}

func joinWalks(walks []*walk) *path {
	p := &path{tree: walks[0].tree, walks: walks}
	p.Name = walks[0].Name
	p.Method = source.Ordered
	p.Key = walks[0].Key
	for _, w := range walks {
		p.Cost += w.Cost
		p.Entries += w.Entries
		p.parts = append(p.parts, w.path)
		p.probes = append(p.probes, w.probes...)
	}
	return p
}

// guessMatches estimates the rows that meet the WHERE clause. It starts from the fewest that an index counted,
// and keeps a fixed share of them for each other condition.
func (pl *planner) guessMatches() float64 {
	matches := float64(pl.Rows)
	var counted []int
	for _, p := range pl.paths[1 : 1+len(pl.trees)] {
		if p.Method != source.Unusable && p.Method != source.IndexScan && p.passing <= matches {
			matches = p.passing
			counted = p.testedColumns()
		}
	}
	for _, term := range flatten(pl.where, source.And) {
		isCounted := slices.ContainsFunc(counted, func(column int) bool {
			_, limited := admitted(term, column, pl.Schema()[column].Type)
			return limited
		})
		switch {
		case isCounted || term.Op == source.NotNull:
		case term.Op == source.In:
			matches *= min(1, equalShare*float64(len(term.Values)))
		default:
			matches *= otherShare
		}
	}
	return matches
}

// priceWalk returns nil if the tree does not hold its entries in this order. unordered is its path for the WHERE clause alone.
func (pl *planner) priceWalk(unordered *path, order []source.SortKey, matches float64) (*walk, error) {
	t := unordered.tree
	p, sets := t.matchKey(pl.where, false)
	if len(sets) > 0 && unordered.Method == source.Unusable {
		return nil, nil // Its ranges were not looked up.
	}
	// A column that WHERE fixes to one value has no part in the order.
	var fixed []types.Value
	for _, set := range sets {
		if len(set.Intervals) != 1 || !set.IsPoints() {
			break
		}
		fixed = append(fixed, set.Intervals[0].From().Value)
	}
	order = slices.DeleteFunc(slices.Clone(order), func(key source.SortKey) bool { return slices.Contains(t.key[:len(fixed)], key.Column) })
	shared := sharedKeys(t.key[len(fixed):], order)
	if shared == 0 && len(order) > 0 {
		return nil, nil
	}
	w := &walk{path: p}
	if shared < len(order) {
		w.tieColumns = len(fixed) + shared
	}
	for part := len(fixed); part < len(fixed)+shared; part++ {
		if p.Key[part].Role == "" {
			p.Key[part].Role = roleOrder
		}
	}
	if len(sets) > 0 {
		p.spans = unordered.spans
		p.Entries = unordered.Entries
		p.probes = slices.Clone(unordered.probes)
	} else {
		p.spans = t.whole()
		p.Entries = int(t.Rows)
	}
	if err := p.probe(func() error { return w.arrange(fixed, order) }); err != nil {
		return nil, err
	}
	passShare := 1.0
	if unordered.Method == source.Pushdown && unordered.Entries > 0 {
		passShare = unordered.passing / float64(unordered.Entries)
	}
	w.price(float64(pl.leading.Rows)/max(1, matches), passShare, t.covers(pl.columns))
	return w, nil
}

// sharedKeys counts the keys of an order that the columns of a tree give. A tree has its nulls last, and is read in one
// direction. Only the nulls of the first key lie together, so that they can be read apart.
func sharedKeys(columns []int, order []source.SortKey) int {
	for i, key := range order {
		if i == len(columns) || key.Column != columns[i] {
			return i
		}
		if i > 0 && (key.Descending != order[0].Descending || key.NullsFirst != key.Descending) {
			return i
		}
	}
	return len(order)
}

// arrange puts the path's spans in the order of reading.
func (w *walk) arrange(fixed []types.Value, order []source.SortKey) error {
	var first source.SortKey
	if len(order) > 0 {
		first = order[0]
	}
	firstNull := int(w.tree.Rows)
	if first.NullsFirst != first.Descending {
		at, err := w.tree.seek(append(fixed, types.Value{Null: true}), false)
		if err != nil {
			return err
		}
		firstNull = at.entry()
	}
	var values, nulls []stretch
	for _, s := range w.spans {
		values = append(values, stretch{s.start, min(s.end, firstNull)})
		nulls = append(nulls, stretch{max(s.start, firstNull), s.end})
	}
	w.backward = first.Descending
	if w.backward {
		slices.Reverse(values)
		slices.Reverse(nulls)
	}
	if first.NullsFirst {
		w.stretches = slices.Concat(nulls, values)
	} else {
		w.stretches = slices.Concat(values, nulls)
	}
	w.stretches = slices.DeleteFunc(w.stretches, func(s stretch) bool { return s.start >= s.end })
	return nil
}

// price assumes that the walk reads a share of its entries. Unless the tree covers the query, passShare of those need a trip.
func (w *walk) price(share, passShare float64, covers bool) {
	t := w.tree
	entries := share * float64(w.Entries)
	if w.tieColumns > 0 {
		// Only the first column's values are counted. Later columns tie no more often.
		entries += float64(t.Rows) / float64(max(1, t.FirstValues))
	}
	entries = min(math.Ceil(entries), float64(w.Entries))
	w.Entries = int(entries)
	w.Cost = randomCost*float64(t.Height) + entries*(entryCost+sequentialCost*float64(t.Leaves)/float64(max(1, t.Rows)))
	w.Method = source.Covering
	if !covers {
		w.Method = source.Lookup
		w.Cost += t.tripsCost(entries*passShare, 1)
	}
}
