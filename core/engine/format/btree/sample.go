package btree

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/valueset"
	"github.com/scanlab/scanlab/core/engine/types"
)

const (
	// sampleEntries is about the most entries that one sample holds.
	sampleEntries = 1024
	// samplePlaces is how many places of a range are looked at, to learn how many entries pass a filter.
	samplePlaces = 4
	// maxSampleRanges bounds the ranges of a filter that are counted at one place.
	maxSampleRanges = 8
)

// sample estimates p.passing and p.scatter from some of the path's entries.
func (p *path) sample() error {
	seen, rows, err := p.sampleEnds(p.spans)
	if err != nil {
		return err
	}
	p.passing = float64(p.Entries)
	switch {
	case seen == p.Entries:
		p.passing = float64(len(rows))
	case len(p.filters) > 0:
		err = p.probe(func() (err error) {
			rows, err = p.sampleInside()
			return err
		})
	}
	t := p.tree
	leaves := map[int64]bool{}
	rows = slices.Compact(slices.Sorted(slices.Values(rows)))
	for _, number := range rows {
		leaves[int64(number)*int64(t.trees[0].Leaves)/int64(t.Rows)] = true
	}
	p.scatter = float64(max(1, len(leaves))) / float64(max(1, len(rows)))
	return err
}

// sampleEnds tests the entries of some spans that lie in their first and last leaves, which have been read.
// It returns how many it saw, and the rows of those that pass the filters.
func (p *path) sampleEnds(spans []span) (seen int, rows []int, err error) {
	t := p.tree
	var batch entries
	for _, s := range spans {
		for number := s.first; number <= s.last && batch.Len() < sampleEntries; number += max(1, s.last-s.first) {
			leaf := t.pool[number]
			if err := batch.add(t, leaf, max(0, s.start-leaf.before), min(leaf.count, s.end-leaf.before)); err != nil {
				return 0, nil, err
			}
		}
	}
	rows, err = batch.passing(t, p.filters)
	return batch.Len(), rows, err
}

// sampleInside estimates the passing entries from places spread evenly over the spans, and returns the rows that passed there.
func (p *path) sampleInside() (rows []int, err error) {
	total, before := 0.0, 0
	place := 0
	for _, s := range p.spans {
		for ; place < samplePlaces; place++ {
			entry := s.start + (2*place+1)*p.Entries/(2*samplePlaces) - before
			if entry >= s.end {
				break
			}
			share, found, err := p.sampleAt(s, entry)
			if err != nil {
				return nil, err
			}
			total += share
			rows = append(rows, found...)
		}
		before += s.end - s.start
	}
	// Some entries may pass even if none of the sample does.
	p.passing = max(1, float64(p.Entries)*total/samplePlaces)
	return rows, nil
}

// sampleAt returns the share of the entries around one that pass the filters, and some of their rows.
//
// Among entries that agree on all the columns before it, the filtered column is sorted. Where such a run is longer
// than a leaf, one leaf shows only a few of the column's values, so the run's wanted entries are counted exactly.
func (p *path) sampleAt(within span, entry int) (share float64, rows []int, err error) {
	t, first := p.tree, p.filters[0]
	at, err := t.at(entry)
	if err != nil {
		return 0, nil, err
	}
	prefix, run, err := t.runAt(entry, first.part)
	if err != nil {
		return 0, nil, err
	}
	wanted := &path{tree: t, spans: []span{{within.start, within.end, at.leaf.number, at.leaf.number}}}
	share = 1
	if run.end-run.start > at.leaf.count && len(first.Intervals) <= maxSampleRanges {
		wanted.spans = nil
		if err := wanted.addRanges(prefix, []valueset.Set{first.Set}); err != nil {
			return 0, nil, err
		}
		share = float64(wanted.Entries) / float64(run.end-run.start)
	}
	seen, rows, err := p.sampleEnds(wanted.spans)
	return share * float64(len(rows)) / float64(max(1, seen)), rows, err
}

// runAt returns the first columns of an entry's key, and the entries that start with the same values.
func (t *tree) runAt(entry, columns int) (prefix []types.Value, run stretch, err error) {
	at, err := t.at(entry)
	if err != nil {
		return nil, run, err
	}
	if prefix, err = t.keyOf(at.leaf, at.slot, columns); err != nil {
		return nil, run, err
	}
	start, err := t.seek(prefix, false)
	if err != nil {
		return nil, run, err
	}
	end, err := t.seek(prefix, true)
	if err != nil {
		return nil, run, err
	}
	return prefix, stretch{start.entry(), end.entry()}, nil
}

// testedColumns lists the columns that the path narrows or filters by, ascending.
func (p *path) testedColumns() (columns []int) {
	for part, key := range p.Key {
		if key.Role == roleEqual || key.Role == roleRange || key.Role == roleFilter {
			columns = append(columns, p.tree.key[part])
		}
	}
	slices.Sort(columns)
	return columns
}

// reuseCounts replaces a path's estimate where another has counted the rows that meet the same conditions.
func (pl *planner) reuseCounts() {
	for _, p := range pl.paths {
		for _, counted := range pl.paths {
			if p.Method == source.Pushdown && counted.Method == source.Lookup && slices.Equal(p.testedColumns(), counted.testedColumns()) {
				p.passing, p.scatter = counted.passing, counted.scatter
				p.Cost = p.walkCost() + pl.tripsCost(p.passing, p.scatter)
			}
		}
	}
}
