package btree

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/valueset"
	"github.com/scanlab/scanlab/core/engine/types"
)

// The roles of source.KeyPart.
const (
	roleEqual  = "equal"
	roleRange  = "range"
	roleSkip   = "skip"
	roleFilter = "filter"
	roleOrder  = "order"
)

// maxRanges stops lists of values on several columns from multiplying; the later column then only filters.
const maxRanges = 4096

// path is one way to find a query's rows, with its cost.
type path struct {
	source.Path
	tree    *tree
	spans   []span
	filters []filter
	parts   []*path // The paths that a merge combines.
	walks   []*walk // Set in an ordered path.
	probes  []*page // The pages that were read to price it.
	// passing is the entries expected to pass the filters.
	passing float64
	// scatter is the leaves of the table that are read per row.
	scatter float64
}

// span is the entries of a tree from start up to end.
type span struct {
	start, end  int
	first, last int // Leaves.
}

// filter is a test of a column of an index's entries.
type filter struct {
	part int
	valueset.Set
}

func (r *reader) fullScan() *path {
	p := &path{tree: r.trees[0], spans: r.trees[0].whole()}
	p.Method = source.FullScan
	p.Entries = int(r.Rows)
	p.Cost = p.walkCost()
	return p
}

func (t *tree) whole() []span { return []span{{0, int(t.Rows), int(t.FirstLeaf), t.lastLeaf()}} }

// matchKey works out what each column of the key can do for a predicate, and returns the
// values wanted of those that narrow the search. It reads nothing.
func (t *tree) matchKey(where *source.Predicate, skipFirst bool) (p *path, narrowing []valueset.Set) {
	p = &path{tree: t, Path: source.Path{Name: t.name()}}
	leftmost, ranges := true, 1
	for part, column := range t.key {
		set, limited := admitted(where, column, t.keySchema[part].Type)
		role := ""
		ranges *= max(1, len(set.Intervals))
		switch {
		case part == 0 && skipFirst:
			role = roleSkip
			ranges = max(1, int(t.FirstValues))
		case !limited:
			leftmost = false
		case !leftmost || part > 0 && ranges > maxRanges:
			role = roleFilter
			leftmost = false
			p.filters = append(p.filters, filter{part, set})
		case set.IsPoints():
			role = roleEqual
			narrowing = append(narrowing, set)
		default:
			role = roleRange
			leftmost = false
			narrowing = append(narrowing, set)
		}
		p.Key = append(p.Key, source.KeyPart{Column: t.keySchema[part].Name, Role: role, Inherited: part >= t.declared})
	}
	return p, narrowing
}

// addRanges adds a span for each range under a prefix. It goes down to both ends, which counts the entries exactly.
func (p *path) addRanges(prefix []types.Value, sets []valueset.Set) error {
	for _, in := range sets[0].Intervals {
		var err error
		if len(sets) > 1 {
			err = p.addRanges(append(prefix, in.From().Value), sets[1:])
		} else {
			err = p.addSpan(prefix, in)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *path) addSpan(prefix []types.Value, in valueset.Interval) error {
	var ends [2]place
	for i, c := range [...]valueset.Cut{in.From(), in.To()} {
		key := slices.Clip(prefix)
		if !c.Start {
			key = append(key, c.Value)
		}
		var err error
		if ends[i], err = p.tree.seek(key, c.After); err != nil {
			return err
		}
	}
	s := span{start: ends[0].entry(), end: ends[1].entry(), first: ends[0].leaf.number, last: ends[1].leaf.number}
	if s.start < s.end {
		p.spans = append(p.spans, s)
		p.Entries += s.end - s.start
	}
	return nil
}

// skip adds the ranges under each value of the first column. It finds each value by seeking past the one before.
func (p *path) skip(sets []valueset.Set) error {
	t := p.tree
	for entry := 0; entry < int(t.Rows); {
		at, err := t.at(entry)
		if err != nil {
			return err
		}
		value, err := t.keyOf(at.leaf, at.slot, 1)
		if err != nil {
			return err
		}
		if err := p.addRanges(value, sets); err != nil {
			return err
		}
		at, err = t.seek(value, true)
		if err != nil {
			return err
		}
		if at.entry() <= entry {
			return damaged(at.leaf.number)
		}
		entry = at.entry()
	}
	return nil
}

// probe runs work, whose reads count as the price of planning unless the path is chosen.
func (p *path) probe(work func() error) error {
	p.tree.probing = &p.probes
	defer func() { p.tree.probing = nil }()
	return work()
}
