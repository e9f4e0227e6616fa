package estimate

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

func (f *mockFile) Stats(group, inFile int) source.Stats {
	if f.spec.NoStats {
		return source.Stats{}
	}
	at := [2]int{group, inFile}
	stats, known := f.stats[at]
	if !known {
		stats = f.statsOf(group, inFile, f.whole(group))
		f.stats[at] = stats
	}
	return stats
}

func (f *mockFile) statsOf(group, inFile int, rows source.RowRange) source.Stats {
	start, end := f.span(group, rows)
	column, more := f.stored[inFile], 1.0
	ranks := f.ranksOf(column)[start:end]
	f.Work += cellsPerRank * float64(len(ranks))
	if f.random[column] && f.sample.scale > 1 {
		more = max(1, float64(rows.End-rows.Start)/float64(len(ranks)))
	}
	return f.sample.column(column).stats(ranks, more)
}

// readIndex charges a share of a chunk's page index, once.
func (f *mockFile) readIndex(group, inFile int, share float64) {
	if f.group != group {
		f.group, f.indexed = group, f.indexed[:0]
	}
	if s := f.shapes[f.stored[inFile]]; !slices.Contains(f.indexed, inFile) {
		f.cost.metadata += share * s.index * s.pages(float64(f.groups[group].Rows))
		f.cost.requests += math.Ceil(2 * share)
		f.indexed = append(f.indexed, inFile)
	}
}

func (f *mockFile) PageIndex(group, inFile int) ([]source.Page, error) {
	if f.spec.NoPageIndex || f.shapes[f.stored[inFile]].index == 0 {
		return nil, nil
	}
	f.readIndex(group, inFile, 1)
	at := [2]int{group, inFile}
	if f.pages[at] == nil {
		f.pages[at] = f.newPages(group, inFile)
	}
	f.Work += cellsPerEntry * float64(len(f.pages[at]))
	return f.pages[at], nil
}

func (f *mockFile) newPages(group, inFile int) []source.Page {
	s, rows := f.shapes[f.stored[inFile]], f.groups[group].Rows
	// Pages that lie between the same two rows of the sample get the same statistics, so they share an entry.
	step := int64(math.Ceil(s.pageRows) * max(1, math.Floor(f.sample.scale/s.pageRows)))
	pages := make([]source.Page, 0, rows/step+1)
	for start := int64(0); start < rows; start += step {
		page := source.Page{Rows: source.RowRange{Start: start, End: min(rows, start+step)}}
		if !f.spec.NoStats {
			page.Stats = f.statsOf(group, inFile, page.Rows)
		}
		if s.filtersPages && !f.Profile.Off[scan.Bloom] {
			page.Filter = f.filter(group, inFile, page.Rows)
		}
		pages = append(pages, page)
	}
	f.Work += cellsPerEntry * float64(len(pages))
	return pages
}

func (f *mockFile) BloomFilter(group, inFile int) (source.Filter, error) {
	s := f.shapes[f.stored[inFile]]
	if s.bloom == 0 {
		return nil, nil
	}
	f.cost.metadata += s.bloomFor(float64(f.groups[group].Rows))
	f.cost.requests++
	if !s.filtersPages {
		return f.filter(group, inFile, f.whole(group)), nil
	}
	pages := f.newPages(group, inFile)
	return func(v types.Value) bool {
		return slices.ContainsFunc(pages, func(page source.Page) bool { return page.Filter(v) })
	}, nil
}

// filter answers as a Bloom filter of some rows would.
func (f *mockFile) filter(group, inFile int, rows source.RowRange) source.Filter {
	const falsePositives = 0.01
	return func(v types.Value) bool {
		start, end := f.span(group, rows)
		positions := f.positionsOf(f.stored[inFile], v)
		at, _ := slices.BinarySearch(positions, start)
		// Irrational steps spread the false positives evenly, and alike on every run.
		_, draw := math.Modf(0.5 + math.Phi*(float64(group)+f.start) + math.Sqrt2*float64(rows.Start))
		return at < len(positions) && positions[at] < end || draw < falsePositives
	}
}

// positionsOf lists the places in the ordered sample where the real table has a value.
// Rows that the sample missed are assumed to lie near the rows with neighbouring values.
func (m *Model) positionsOf(column int, v types.Value) []int {
	const near = 8
	c := m.sample.column(column)
	rank, seen := slices.BinarySearchFunc(c.values, v, c.typ.Compare)
	key := [2]int{column, 2 * rank}
	if seen {
		key[1]++
	}
	if positions, known := m.positions[key]; known {
		return positions
	}
	unseen := c.typical
	if seen {
		unseen = max(c.typical-1, float64(c.counts[rank]-1)*(m.sample.scale-1))
	}
	from, to := max(0, rank-near), min(c.distinct, rank+near)
	var positions []int
	share, due := unseen/float64(c.below[to]-c.below[from]), 0.5
	for at, r := range m.ranksOf(column) {
		if int(r) < from || int(r) >= to {
			continue
		}
		due += share
		if due >= 1 || seen && int(r) == rank {
			positions, due = append(positions, at), due-math.Floor(due)
		}
	}
	m.positions[key] = positions
	m.Work += cellsPerRank * float64(len(m.rows))
	return positions
}
