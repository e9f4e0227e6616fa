package btree

import "math"

// The cost model, in pages read in sequence. The first three are PostgreSQL's defaults.
const (
	sequentialCost = 1
	randomCost     = 4
	entryCost      = 0.01
	// tripCost is the work of going down the table's tree, apart from reading its pages.
	tripCost = 0.05
)

// walkCost is that of going down once and reading the spans' leaves.
func (p *path) walkCost() float64 {
	cost, last := randomCost*float64(p.tree.Height-1)+entryCost*float64(p.Entries), -1
	for _, s := range p.spans {
		if s.first > last+1 {
			cost, last = cost+randomCost, s.first
		}
		cost, last = cost+sequentialCost*float64(s.last-last), s.last
	}
	if len(p.spans) == 0 {
		cost += randomCost
	}
	return cost
}

// tripsCost is that of fetching rows from the table. scatter is the leaves that they take for each row, at most.
func (r *reader) tripsCost(trips, scatter float64) float64 {
	if trips == 0 {
		return 0
	}
	leaves := float64(r.trees[0].Leaves)
	// Cardenas's estimate of the leaves that so many rows, drawn at random, lie in.
	pages := min(leaves*(1-math.Pow(1-1/leaves, trips)), math.Ceil(trips*scatter))
	return randomCost*(pages+float64(r.trees[0].Height-1)) + (tripCost+entryCost)*trips
}
