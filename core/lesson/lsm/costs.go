package lsm

import (
	"math/rand/v2"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
	"github.com/scanlab/scanlab/core/lesson/lsm/lsmtree"
)

// trials is how many reads of each kind are averaged.
const trials = 200

// Costs is the amplification of one structure, counted on it. A figure is null where there is nothing to count.
type Costs struct {
	Name string `json:"name"`
	// Write is the entries written for each write, the log's included. A page of the B+ tree counts as full.
	Write *float64 `json:"write"`
	// Hit, Miss and Range are the pages read for a present key, for an absent one, and for a page's worth of keys.
	// Filters, and the pages that only point to others, are taken to be in memory.
	Hit   *float64 `json:"hit"`
	Miss  *float64 `json:"miss"`
	Range *float64 `json:"range"`
	// Space is the room taken for each live key, in entries.
	Space *float64 `json:"space"`
}

func ratio(a, b int) *float64 {
	if b == 0 {
		return nil
	}
	r := float64(a) / float64(b)
	return &r
}

// probe is a lookup, or a range where its ends differ.
type probe struct{ low, high history.Key }

// probes draws the same reads for every structure.
func (l *lab) probes() (hits, misses, ranges []probe) {
	random := rand.New(rand.NewPCG(1, 1))
	least, greatest := history.NumberBounds(l.bplus)
	for i := 0; i < trials && l.bplus.Len() > 0; i++ {
		present := history.Pick(l.bplus, random)
		other := history.Number(least + float64(random.Int64N(int64(greatest-least)+1)))
		hits = append(hits, probe{present, present})
		if !l.bplus.Has(other) {
			misses = append(misses, probe{other, other})
		}
		n := 0
		for key := range l.bplus.Ascend(present, history.Number(greatest)) {
			n++
			if n == l.tree.PageEntries {
				ranges = append(ranges, probe{present, key})
				break
			}
		}
	}
	return hits, misses, ranges
}

func (l *lab) costs() []Costs {
	hits, misses, ranges := l.probes()
	writes, live := l.tree.Counts.Writes, l.bplus.Len()
	measure := func(name string, written, stored int, pages func(probe) int) Costs {
		mean := func(probes []probe) *float64 {
			total := 0
			for _, p := range probes {
				total += pages(p)
			}
			return ratio(total, len(probes))
		}
		return Costs{
			Name:  name,
			Write: ratio(writes+written, writes),
			Hit:   mean(hits),
			Miss:  mean(misses),
			Range: mean(ranges),
			Space: ratio(stored, live),
		}
	}
	measureLSM := func(name string, t *lsmtree.Tree) Costs {
		return measure(name, t.Counts.Flushed+t.Counts.Compacted, t.Stored(), func(p probe) int { return lsmPages(t, p) })
	}
	levelled, tiered := l.tree, l.other
	if l.tree.Tiered {
		levelled, tiered = tiered, levelled
	}
	return []Costs{
		measureLSM(phrase.T("LSM, levelled"), levelled),
		measureLSM(phrase.T("LSM, tiered"), tiered),
		measure(phrase.T("B+ tree"), l.pageWrites*l.tree.PageEntries, l.bplus.Pages()*l.tree.PageEntries, l.leavesRead),
	}
}

func lsmPages(t *lsmtree.Tree, p probe) int {
	low, _ := integer(p.low)
	high, _ := integer(p.high)
	t.Counts.PagesRead = 0
	if low == high {
		t.Get(low)
	} else {
		t.Range(low, high)
	}
	return t.Counts.PagesRead
}

func (l *lab) leavesRead(p probe) int {
	l.bplus.Counts.Reads = 0
	if p.low == p.high {
		l.bplus.Has(p.low)
	} else {
		_ = slices.Collect(l.bplus.Ascend(p.low, p.high))
	}
	return l.bplus.Counts.Reads - l.bplus.Height() + 1
}
