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

// walkCost is the cost of going down the tree once and reading the leaves of the path's spans.
func (p *path) walkCost() float64 {
	cost := randomCost*float64(p.tree.Height-1) + entryCost*float64(p.Entries)
	lastLeaf := -1
	for _, s := range p.spans {
		if s.first > lastLeaf+1 {
			cost += randomCost
			lastLeaf = s.first
		}
		cost += sequentialCost * float64(s.last-lastLeaf)
		lastLeaf = s.last
	}
	if len(p.spans) == 0 {
		cost += randomCost
	}
	return cost
}

// tripsCost is the cost of fetching rows from the table. scatter is the most leaves read per row.
func (r *reader) tripsCost(trips, scatter float64) float64 {
	if trips == 0 {
		return 0
	}
	leaves := float64(r.trees[0].Leaves)
	// Cardenas's formula estimates how many leaves hold this many rows, drawn at random.
	pages := min(leaves*(1-math.Pow(1-1/leaves, trips)), math.Ceil(trips*scatter))
	return randomCost*(pages+float64(r.trees[0].Height-1)) + (tripCost+entryCost)*trips
}
