package btree

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/valueset"
	"github.com/scanlab/scanlab/core/engine/types"
)

// admitted returns the values of a column that rows which meet p can have, or false if p allows any.
//
// It ignores a condition that has an obstacle, even where its bounds are known. Row stores
// usually can't use an index for year(c) = 2026, and this format shows how they behave.
func admitted(p *source.Predicate, column int, t types.Type) (set valueset.Set, limited bool) {
	hasObstacle := func(leaf *source.Predicate) bool { return leaf.Obstacle != source.NoObstacle }
	return valueset.Admitted(p, column, t, hasObstacle)
}

// findLeaf returns the first condition on a column that passes a test, or nil.
func findLeaf(p *source.Predicate, column int, test func(*source.Predicate) bool) *source.Predicate {
	for i := range p.Terms {
		if found := findLeaf(&p.Terms[i], column, test); found != nil {
			return found
		}
	}
	if len(p.Terms) == 0 && slices.Contains(p.Columns, column) && test(p) {
		return p
	}
	return nil
}

// flatten lists the terms that are joined by op, however they were bracketed.
func flatten(p *source.Predicate, op source.Op) (terms []*source.Predicate) {
	if p.Op != op {
		return []*source.Predicate{p}
	}
	for i := range p.Terms {
		terms = append(terms, flatten(&p.Terms[i], op)...)
	}
	return terms
}
