// Package estimate says what a layout would cost without writing it, also for a table of which only a sample is at hand.
//
// It answers two questions separately:
//
//   - Which row groups and pages would be read? The real scanner runs on mock files, which have a sample's statistics.
//   - How large is a chunk of each column? The real writer writes a few chunks of their real size, called probes.
//
// So footers, dictionaries and small files are counted one by one, and never scaled with the rows.
package estimate

import (
	"cmp"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Subject is a table and its queries.
type Subject struct {
	// Rows is not empty. Where RealRows is more, it is a random sample.
	Rows     table.View
	RealRows int64
	Plans    []*scan.Plan
	// Weights is for Figures.ByColumn, and may be nil.
	Weights []float64
	Profile scan.Profile
	// Priced holds the columns whose bytes count; nil means all.
	Priced map[int]bool
	// SampleRows bounds the rows that give the statistics, and ProbeRows those written to measure a column.
	SampleRows, ProbeRows int
	// MockRows bounds the rows that are mocked group by group. Figures for a larger table are scaled up. 0 is no bound.
	MockRows int64
}

// Estimator estimates layouts that have row groups.
type Estimator struct {
	Subject
	sample  *sample
	footers map[string]footers
	named   map[int]bool
	stops   map[*scan.Plan]*scan.Stop
	// Work is what the estimates have taken so far, in cells.
	Work float64
}

// New returns an estimator.
func New(s Subject) *Estimator {
	mocked := max(int64(s.Rows.Len()), min(s.RealRows, cmp.Or(s.MockRows, s.RealRows)))
	e := &Estimator{
		Subject: s,
		sample:  newSample(s.Rows, s.SampleRows, mocked),
		footers: map[string]footers{},
		named:   map[int]bool{},
		stops:   map[*scan.Plan]*scan.Stop{},
	}
	for _, plan := range s.Plans {
		for _, column := range plan.Columns {
			e.named[column] = true
		}
		// A query that fails here will fail again when it is run, and that error says where.
		if stop, err := plan.StopAmong(e.sample.rows); err == nil {
			e.stops[plan] = stop
		}
	}
	return e
}

// Distinct counts a key's values in the sample.
func (e *Estimator) Distinct(k layout.Key) int { return e.sample.key(k).distinct }

// Detail is how much work a model puts into measuring columns.
type Detail uint8

// The levels of detail.
const (
	// Rough measures a column once, from the sample, in its smallest encoding.
	Rough Detail = iota
	// Detailed writes chunks of the layout's own size and encoding.
	Detailed
	// Projected also extrapolates their size from the sample to the real table.
	Projected
)

// Model estimates the layouts that share one order.
type Model struct {
	*Estimator
	detail Detail
	rows   []uint32 // The sample's, in order.
	parts  []layout.Part
	probed table.View
	// probedParts is set for a Projected model.
	probedParts []layout.Part

	ranks     map[int][]uint32          // Of each column, in order.
	random    map[int]bool              // The columns whose values are random in this order.
	positions map[[2]int][]int          // Caches positionsOf, by column and value.
	classes   map[int][]*partitionClass // For a number of classes, each partition's.
	shapes    map[shapeKey]*shape
}

// Model returns the model of a layout's order. Neighbouring rows differ more in a sample than
// in the table, so unless the model is Rough it calls ordered for all the rows in that order.
func (e *Estimator) Model(s *layout.Spec, detail Detail, ordered func(*layout.Spec) table.View) *Model {
	m := &Model{
		Estimator: e,
		detail:    detail,
		rows:      e.sample.sorted(s),
		ranks:     map[int][]uint32{},
		random:    map[int]bool{},
		positions: map[[2]int][]int{},
		classes:   map[int][]*partitionClass{},
		shapes:    map[shapeKey]*shape{},
	}
	e.Work += cellsPerSortedRow * float64(len(m.rows)*(1+len(s.Partition)+len(s.Sort)))
	m.probed = e.sample.rows.Take(slices.Clone(m.rows))
	m.parts = layout.Parts(m.probed, s)
	if detail != Rough && m.probed.Len() < e.Rows.Len() {
		m.probed = ordered(s)
	}
	if detail == Projected {
		m.probedParts = layout.Parts(m.probed, s)
	}
	return m
}

// Folders counts the partitions that the sample shows.
func (m *Model) Folders() int { return len(m.parts) }

// Fingerprint is equal for two orders that put the rows in the same places.
func (m *Model) Fingerprint() uint64 {
	sum := uint64(len(m.parts))
	for _, row := range m.rows {
		sum = sum*1099511628211 + uint64(row)
	}
	return sum
}

func (m *Model) ranksOf(column int) []uint32 {
	if m.ranks[column] == nil {
		ranks, unordered := make([]uint32, len(m.rows)), m.sample.column(column).ranks
		for i, row := range m.rows {
			ranks[i] = uint32(unordered[row])
		}
		m.ranks[column], m.random[column] = ranks, isRandom(ranks)
	}
	return m.ranks[column]
}

// isRandom reports whether values are in random order: neighbours differ about as much as any two rows.
func isRandom[T uint32 | uint64](ranks []T) bool {
	var near, far float64
	for i := 1; i < len(ranks); i++ {
		near += math.Abs(float64(ranks[i]) - float64(ranks[i-1]))
		far += math.Abs(float64(ranks[i]) - float64(ranks[kernels.Mix(uint64(i))%uint64(len(ranks))]))
	}
	return near > 0.8*far
}

func (e *Estimator) footersOf(s *layout.Spec) (f footers, err error) {
	plain := layout.Spec{Format: s.Format, Schema: s.Schema, NoStats: s.NoStats, NoPageIndex: s.NoPageIndex}
	f, known := e.footers[plain.String()]
	if !known {
		f, err = measureFooters(s.Format, e.Rows, plain.Options(plain.Stored()))
		e.footers[plain.String()] = f
	}
	return f, err
}

// Estimate returns the figures of a layout in the model's order.
func (m *Model) Estimate(s *layout.Spec) (figures Figures, err error) {
	mock := &mockLayout{Model: m, spec: s, stored: s.Stored()}
	if mock.footers, err = m.footersOf(s); err != nil {
		return figures, err
	}
	for _, column := range mock.stored {
		mock.schema = append(mock.schema, s.Schema[column])
	}
	data := &source.Dataset{Schema: s.Schema}
	figures = Figures{Rows: m.RealRows, ByColumn: make([]float64, len(s.Schema))}
	stretch := float64(m.RealRows) / m.sample.realRows()
	var shapes map[int]*shape
	for i, part := range m.parts {
		if i == 0 || m.detail == Projected {
			if shapes, err = m.shapesOf(s, i); err != nil {
				return figures, err
			}
		}
		step := float64(cmp.Or(s.FileRows, math.MaxInt)) / m.sample.scale
		for start := float64(part.Start); start < float64(part.End); start += step {
			file := mock.newFile(start, min(start+step, float64(part.End)), shapes)
			data.Files = append(data.Files, source.File{File: store.File{Blob: store.Bytes(nil)}, Format: file, Folders: part.Folders})
			figures.Stored += int64(stretch * file.size())
		}
	}
	mock.byColumn = figures.ByColumn
	for i, plan := range m.Plans {
		mock.weight = 1
		if m.Weights != nil {
			mock.weight = m.Weights[i]
		}
		c, err := mock.run(plan, data)
		if err != nil {
			return figures, err
		}
		if stretch > 1.001 {
			c = scaledUp(c, stretch, s.FileRows > 0)
		}
		figures.Costs = append(figures.Costs, c)
	}
	return figures, nil
}
