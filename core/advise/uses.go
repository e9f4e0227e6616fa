package advise

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/source"
)

// use is how much a workload leans on a column.
type use struct {
	column int
	// The weights of the queries that bound it, that look a value of it up, and that name it.
	bounded, lookedUp, named float64
}

// usesOf lists the columns that a workload names, the most bounded first.
func usesOf(queries []Query) (uses []*use) {
	byColumn := map[int]*use{}
	for _, q := range queries {
		for _, column := range q.Plan.Columns {
			if byColumn[column] == nil {
				byColumn[column] = &use{column: column}
				uses = append(uses, byColumn[column])
			}
			u := byColumn[column]
			u.named += q.Weight
			if hasLeaf(&q.Plan.Predicate, column, source.Between, source.In, source.IsNull, source.NotNull) {
				u.bounded += q.Weight
			}
			if hasLeaf(&q.Plan.Predicate, column, source.In) {
				u.lookedUp += q.Weight
			}
		}
	}
	slices.SortStableFunc(uses, func(a, b *use) int { return cmp.Or(cmp.Compare(b.bounded, a.bounded), cmp.Compare(b.named, a.named)) })
	return uses
}

func hasLeaf(p *source.Predicate, column int, ops ...source.Op) bool {
	for i := range p.Terms {
		if hasLeaf(&p.Terms[i], column, ops...) {
			return true
		}
	}
	return p.Column == column && slices.Contains(ops, p.Op)
}
