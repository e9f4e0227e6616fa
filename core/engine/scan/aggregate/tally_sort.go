package aggregate

import (
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// sort orders the entries by group and value, and joins equal ones.
func (t *tally) sort() {
	t.stopCounting()
	t.takeInLater(false)
}

// takeInLater sorts the entries that follow the sorted ones, and merges the two.
// Those of another tally have their values in order within each group, but their groups have new numbers.
func (t *tally) takeInLater(valuesAreInOrder bool) {
	if t.sorted == len(t.groups) {
		return
	}
	ranks := sorting.Ranks(nil, t.values)
	earlier := run{groups: t.groups[:t.sorted], ranks: ranks[:t.sorted], counts: t.counts[:t.sorted]}
	later := run{groups: t.groups[t.sorted:], ranks: ranks[t.sorted:], counts: t.counts[t.sorted:]}
	sorter := sorting.NewSorter(len(later.groups))
	if !valuesAreInOrder {
		sorter.ByRanks(later.ranks)
	}
	if !kernels.AllEqual(later.groups) {
		sorter.ByRanks(kernels.Converted[uint64](nil, later.groups))
	}
	kept := t.mergeRuns(earlier, later.inOrder(sorter.Order), sorter.Order)

	taken := new(vector.Vector)
	taken.Take(t.values, kept)
	t.values = taken
	if len(taken.Extents) > 0 { // A copy frees the text of the repeats.
		t.values = vector.Of(taken.Type)
		t.values.AppendVector(taken)
	}
	// Where few values repeat, sorting gains little memory, so it waits longer.
	growth := int64(2)
	if 4*len(kept) > 3*len(ranks) {
		growth = 4
	}
	t.sorted = len(kept)
	t.sortSize = max(leastSortSize, growth*t.size())
}

// run is some entries, with a rank in the place of each value.
type run struct {
	groups []uint32
	ranks  []uint64
	counts []int64
}

func (r run) inOrder(order []uint32) run {
	return run{reordered(r.groups, order), reordered(r.ranks, order), reordered(r.counts, order)}
}

// reordered spares the scattered reads where they would change nothing, as with counts that are all 1.
func reordered[T comparable](list []T, order []uint32) []T {
	if kernels.AllEqual(list) {
		return list
	}
	moved := kernels.Sized([]T(nil), len(order))
	kernels.Gather(moved, list, order)
	return moved
}

// mergeRuns sets the groups and counts from two sorted runs, and returns the entry that has the value of each.
// laterEntries has the entry of each place in the later run, counted from the first of them.
func (t *tally) mergeRuns(earlier, later run, laterEntries []uint32) (kept []uint32) {
	n := len(t.groups)
	kept = kernels.Sized(kept, n)
	groups := kernels.Sized([]uint32(nil), n)
	counts := kernels.Cleared([]int64(nil), n)
	last := -1
	var lastRank uint64
	for i, j := 0, 0; i+j < n; {
		from, at := &earlier, i
		entry := uint32(i)
		if j == len(later.groups) || i < len(earlier.groups) && earlier.isBefore(i, &later, j) {
			i++
		} else {
			from, at = &later, j
			entry = uint32(t.sorted) + laterEntries[j]
			j++
		}
		group, rank := from.groups[at], from.ranks[at]
		if last < 0 || rank != lastRank || group != groups[last] {
			last++
			kept[last] = entry
			groups[last] = group
			lastRank = rank
		}
		counts[last] += from.counts[at]
	}
	t.groups, t.counts = groups[:last+1], counts[:last+1]
	return kept[:last+1]
}

// isBefore also holds where the two are equal.
func (r *run) isBefore(i int, other *run, j int) bool {
	if r.groups[i] != other.groups[j] {
		return r.groups[i] < other.groups[j]
	}
	return r.ranks[i] <= other.ranks[j]
}
