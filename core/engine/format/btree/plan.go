package btree

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/valueset"
)

// planner prices every way to the rows of one query.
type planner struct {
	*reader
	where   *source.Predicate
	columns []int
	leading *source.Leading
	paths   []*path // The full scan, then one for each tree, then merges.
}

// Plan implements source.Planner.
func (r *reader) Plan(request source.Request, where source.Predicate, leading *source.Leading) (source.Cursor, *source.Plan, error) {
	pl := &planner{reader: r, where: &where, columns: request.Columns, leading: leading, paths: []*path{r.fullScan()}}
	pl.paths[0].Name = phrase.T("full scan")
	for _, t := range r.trees {
		p, err := pl.price(t)
		if err != nil {
			return nil, nil, err
		}
		pl.paths = append(pl.paths, p)
	}
	pl.reuseCounts()
	if err := pl.priceUnions(); err != nil {
		return nil, nil, err
	}
	pl.priceIntersection()
	if err := pl.priceOrders(); err != nil {
		return nil, nil, err
	}
	chosen := pl.cheapest()
	forced := r.force + 1
	if forced >= 0 && forced <= len(r.trees) && pl.paths[forced].Method != source.Unusable {
		chosen = pl.paths[forced]
	}
	plan := pl.describe(chosen)
	if chosen.walks != nil {
		return newOrderedCursor(r, chosen, plan, leading), plan, nil
	}
	return newCursor(r, chosen, plan), plan, nil
}

func byCost(a, b *path) int { return cmp.Compare(a.Cost, b.Cost) }

func (pl *planner) cheapest() *path {
	usable := slices.DeleteFunc(slices.Clone(pl.paths), func(p *path) bool { return p.Method == source.Unusable })
	return slices.MinFunc(usable, byCost)
}

// unbeatable reports whether the primary key leaves at most one row, so that pricing other paths is not worth a read.
func (pl *planner) unbeatable() bool {
	best := pl.cheapest()
	return pl.force == Cheapest && best.Entries <= 1 && best.Method == source.KeyRange
}

// price finds the best use of one tree.
func (pl *planner) price(t *tree) (*path, error) {
	p, sets := t.matchKey(pl.where, false)
	covers := t.covers(pl.columns)
	switch {
	case len(sets) > 0 && pl.unbeatable():
		p.Reason = phrase.T("It was not priced, since the primary key already leaves one row at most.")
		return p, nil
	case len(sets) > 0:
		return p, p.priceRanges(sets, covers)
	}
	p.Reason = pl.whyNotNarrowed(p)
	skipping, laterSets := t.matchKey(pl.where, true)
	if len(laterSets) > 0 {
		switch {
		case !covers:
			p.Reason = sentences(p.Reason, phrase.T("A skip scan needs an index that holds every column of the query."))
		case !t.skipScanPays():
			tooMany := phrase.F("With %s values, %s has too many for a skip scan.", phrase.Count(int(t.FirstValues)), p.Key[0].Column)
			p.Reason = sentences(p.Reason, tooMany)
		default:
			err := skipping.probe(func() error { return skipping.skip(laterSets) })
			skipping.Method = source.SkipScan
			skipping.Cost = skipping.walkCost() + randomCost*float64(t.FirstValues)
			skipping.passing = float64(skipping.Entries)
			return skipping, err
		}
	}
	if covers && !t.primary {
		p.Method = source.IndexScan
		p.spans = t.whole()
		p.Entries = int(t.Rows)
		p.Cost = p.walkCost()
	}
	return p, nil
}

// skipScanPays reports whether the first column's values span many leaves each. A skip scan reads a leaf or two for each value.
func (t *tree) skipScanPays() bool {
	wholeIndex := sequentialCost*float64(t.Leaves) + entryCost*float64(t.Rows)
	return t.FirstValues <= t.Leaves && 2*randomCost*float64(t.FirstValues) < wholeIndex
}

func (p *path) priceRanges(sets []valueset.Set, covers bool) error {
	if err := p.probe(func() error { return p.addRanges(nil, sets) }); err != nil {
		return err
	}
	p.Cost = p.walkCost()
	p.passing = float64(p.Entries)
	switch {
	case p.tree.primary:
		p.Method = source.KeyRange
		return nil
	case covers:
		p.Method = source.Covering
		return nil
	case len(p.filters) > 0:
		p.Method = source.Pushdown
	default:
		p.Method = source.Lookup
	}
	err := p.sample()
	p.Cost += p.tree.tripsCost(p.passing, p.scatter)
	return err
}

// maxBranches bounds the sides of an OR that are each given an index.
const maxBranches = 16

// priceUnions looks for an OR whose sides each have an index, though no one index serves them all.
func (pl *planner) priceUnions() error {
	for _, term := range flatten(pl.where, source.And) {
		branches := flatten(term, source.Or)
		if len(branches) < 2 || len(branches) > maxBranches || pl.narrows(term) || pl.unbeatable() ||
			slices.ContainsFunc(branches, func(b *source.Predicate) bool { return !pl.narrows(b) }) {
			continue
		}
		var parts []*path
		trips := 0.0
		for _, branch := range branches {
			var options []*path
			for _, t := range pl.trees {
				p, sets := t.matchKey(branch, false)
				if len(sets) == 0 {
					continue
				}
				if err := p.priceRanges(sets, false); err != nil {
					return err
				}
				options = append(options, p)
			}
			best := slices.MinFunc(options, byCost)
			parts = append(parts, best)
			trips += best.passing
		}
		pl.addMerge(source.Union, parts, min(trips, float64(pl.Rows)))
	}
	return nil
}

func (pl *planner) narrows(where *source.Predicate) bool {
	return slices.ContainsFunc(pl.trees, func(t *tree) bool {
		_, sets := t.matchKey(where, false)
		return len(sets) > 0
	})
}

// priceIntersection pairs the two most selective indexes that test different columns, taking those to be independent.
func (pl *planner) priceIntersection() {
	var lookups []*path
	for _, p := range pl.paths {
		if p.Method == source.Lookup || p.Method == source.Pushdown {
			lookups = append(lookups, p)
		}
	}
	slices.SortStableFunc(lookups, func(a, b *path) int { return cmp.Compare(a.passing, b.passing) })
	for _, second := range lookups {
		first := lookups[0]
		sharesColumn := slices.ContainsFunc(second.Key, func(k source.KeyPart) bool {
			return k.Role != "" && slices.Contains(first.tree.keySchema.Names(), k.Column)
		})
		if !sharesColumn {
			pl.addMerge(source.Intersection, []*path{first, second}, first.passing*second.passing/float64(pl.Rows))
			return
		}
	}
}

func (pl *planner) addMerge(method source.Method, parts []*path, trips float64) {
	merge := &path{tree: pl.trees[0], parts: parts}
	merge.Name = phrase.T("index merge")
	merge.Method = method
	merge.Cost = pl.tripsCost(trips, 1)
	for _, p := range parts {
		merge.Entries += p.Entries
		merge.Cost += p.walkCost()
		merge.probes = append(merge.probes, p.probes...)
	}
	pl.paths = append(pl.paths, merge)
}
