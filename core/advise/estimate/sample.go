package estimate

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// sample is some rows of the table, picked at random, from which estimates learn what can be skipped.
type sample struct {
	rows table.View
	// scale is how many rows of the real table each of these stands for.
	scale   float64
	names   *layout.Spec // Gives each key its text.
	keys    map[string]*ranked
	columns map[int]*column
	widths  map[int]float64
	cutter  *layout.Cutter
	found   *pattern // Caches pattern.
}

// ranked holds the rank of each of the sample's rows under one key.
type ranked struct {
	ranks    []uint64
	distinct int
}

// column is what the sample shows of a column.
type column struct {
	*ranked
	typ    types.Type
	values []types.Value // By rank, so null comes last.
	counts []int         // By rank.
	below  []int         // By rank: the rows of lower ranks.
	// once and twice count the values that the sample has so many times.
	once, twice float64
	// isPartial says that the real table has rows that the sample lacks.
	isPartial bool
	real      map[types.Value]int // The real table's rows with each rare value that has been counted.
}

func newSample(rows table.View, most int, realRows int64) *sample {
	if rows.Len() > most {
		rows = Share(rows, float64(most)/float64(rows.Len()))
	}
	return &sample{
		rows:    rows,
		scale:   float64(realRows) / float64(rows.Len()),
		names:   &layout.Spec{Schema: rows.Schema},
		keys:    map[string]*ranked{},
		columns: map[int]*column{},
		widths:  map[int]float64{},
		cutter:  layout.NewCutter(rows),
	}
}

// isPartial reports whether the real table has rows that the sample lacks.
func (s *sample) isPartial() bool { return s.scale > 1 }

func (s *sample) realRows() float64 { return s.scale * float64(s.rows.Len()) }

func (s *sample) key(k layout.Key) *ranked {
	text := s.names.KeyText(k)
	if s.keys[text] == nil {
		ranks, distinct := layout.Ranks(s.rows, k)
		s.keys[text] = &ranked{ranks, distinct}
	}
	return s.keys[text]
}

func (s *sample) column(at int) *column {
	if c := s.columns[at]; c != nil {
		return c
	}
	c := &column{ranked: s.key(layout.Key{Column: at}), typ: s.rows.Schema[at].Type, isPartial: s.scale > 1, real: map[types.Value]int{}}
	c.values, c.counts = c.tally(s.rows, at)
	c.below = make([]int, c.distinct+1)
	for rank, n := range c.counts {
		switch n {
		case 1:
			c.once++
		case 2:
			c.twice++
		}
		c.below[rank+1] = c.below[rank] + n
	}
	s.columns[at] = c
	return c
}

// tally returns the value of each rank, and how many rows have it.
func (r *ranked) tally(rows table.View, column int) (values []types.Value, counts []int) {
	values, counts = make([]types.Value, r.distinct), make([]int, r.distinct)
	var all vector.Vector
	rows.Read(column, &all)
	for row, rank := range r.ranks {
		counts[rank]++
		if counts[rank] == 1 {
			values[rank] = all.Value(row)
		}
	}
	return values, counts
}

// RankColumn returns the rank of each row's value in a column, and the value of each rank. Null comes last.
func RankColumn(rows table.View, column int) (ranks []uint64, values []types.Value) {
	var r ranked
	r.ranks, r.distinct = layout.Ranks(rows, layout.Key{Column: column})
	values, _ = r.tally(rows, column)
	return r.ranks, values
}

// sorted lists the sample's rows in a layout's order, and returns that order with its cuts fitted to the sample.
func (s *sample) sorted(spec *layout.Spec) (rows []uint32, order *layout.Spec) {
	order = &layout.Spec{Format: spec.Format, Schema: spec.Schema, Partition: spec.Partition, Cuts: spec.Cuts, Sort: spec.Sort}
	sorter := sorting.NewSorter(s.rows.Len())
	for _, k := range slices.Backward(order.Sort) {
		sorter.ByRanks(s.key(k).ranks)
	}
	if len(order.Cuts) > 0 {
		cells, cellOfRow := s.cutter.Cut(order.Cuts)
		ranks := make([]uint64, len(cellOfRow))
		kernels.Convert(ranks, cellOfRow)
		sorter.ByRanks(ranks)
		order.Cells = cells
	}
	for _, k := range slices.Backward(order.Partition) {
		sorter.ByRanks(s.key(k).ranks)
	}
	return sorter.Order, order
}

// stats returns the statistics of the real rows for which some ranks of a column stand.
// For a column in random order, more is how many real rows each rank stands for; otherwise it is 1.
// In any other column the real rows reach further than these, by about gaps times the distance between two of them.
// With gaps below 0 they reach less far.
func (c *column) stats(ranks []uint32, more float64, gaps int) source.Stats {
	null := uint32(c.distinct)
	if c.values[null-1].Null {
		null--
	}
	lo := null
	hi := uint32(0)
	nulls := 0
	for _, rank := range ranks {
		if rank == null {
			nulls++
		} else {
			lo, hi = min(lo, rank), max(hi, rank)
		}
	}
	values, rows := float64(c.below[null]), float64(c.below[c.distinct])
	missed := (more - 1) * float64(len(ranks))
	if nulls == len(ranks) {
		if missed*values < rows {
			return source.Stats{AllNulls: true}
		}
		return source.Stats{Min: c.values[0], Max: c.values[null-1], HasMin: true, HasMax: true, NoNaN: true}
	}
	// Where the sample's own extreme is rare, the table's lies somewhere beyond it.
	open := func(rank, last uint32) bool { return c.isPartial && rank == last && c.counts[rank] < 3 }
	hasMin, hasMax := !open(lo, 0), !open(hi, null-1)
	if n := uint32(len(ranks) - nulls); more > 1 {
		// Among more rows, the share of the column that lies beyond the extremes is that many times smaller.
		beyond := func(outside int, rank uint32) float64 {
			return (float64(outside) + min(float64(c.counts[rank])/2, values/float64(n))) / more
		}
		lo, hi = c.rankAt(beyond(c.below[lo], lo)), c.rankAt(values-beyond(c.below[null]-c.below[hi+1], hi))
	} else if c.isPartial && n > 1 {
		gap := max(gaps, -int(n-1)/2) * int(hi-lo) / int(n-1)
		lo, hi = uint32(max(0, int(lo)-gap)), uint32(min(int(null)-1, int(hi)+gap))
	}
	return source.Stats{
		Min:     c.values[lo],
		Max:     c.values[hi],
		HasMin:  hasMin,
		HasMax:  hasMax,
		NoNulls: nulls == 0 && missed*(rows-values) < rows,
		NoNaN:   true,
	}
}

// rankAt returns the rank of a row of the sorted column.
func (c *column) rankAt(row float64) uint32 {
	rank, _ := slices.BinarySearch(c.below, int(row)+1)
	return uint32(rank - 1)
}

// Share returns a random share of some rows, in their order.
func Share(rows table.View, share float64) table.View {
	// Each size draws from its own row numbers, so a share of a share is still random.
	return rows.Take(kernels.SampleRows(nil, int64(rows.Len())<<20, rows.Len(), share))
}
