// Package estimate says what a layout would cost without writing it, also for a table of which only a sample is at hand.
//
// It answers two questions separately:
//
//   - Which row groups and pages would be read? The real scanner, with the real reader, runs on mock files that have a sample's statistics.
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
	"github.com/scanlab/scanlab/core/engine/table"
)

// Subject is a table.
type Subject struct {
	// Rows is not empty. Where RealRows is more, it is a random sample.
	Rows     table.View
	RealRows int64
	// Whole is the real table, if Rows is a sample and the table can be read. A projection keeps up to Budget bytes of its rows.
	Whole    *source.Dataset
	Budget   int64
	Progress func(done float64)
	// Priced holds the columns that are measured in each order and encoding; nil means all. The others are measured once.
	Priced map[int]bool
	// SampleRows bounds the rows that give the statistics, and ProbeRows those written to measure a column.
	SampleRows, ProbeRows int
	// MockRows bounds the rows that are mocked group by group. Figures for a larger table are scaled up. 0 is no bound.
	MockRows int64
}

// Scan is a query as one reader runs it.
type Scan struct {
	Plan    *scan.Plan
	Profile scan.Profile
}

// Estimator estimates layouts that have row groups.
type Estimator struct {
	Subject
	sample    *sample
	footers   map[string]footers
	stops     map[*scan.Plan]*scan.Stop
	slabs     map[string]*slab
	unfilled  []*slab
	unordered *Model // Measures the columns that are not priced.
	// Work is what the estimates have taken so far, in cells.
	Work float64
}

// New returns an estimator.
func New(s Subject) *Estimator {
	mocked := max(int64(s.Rows.Len()), min(s.RealRows, cmp.Or(s.MockRows, s.RealRows)))
	return &Estimator{
		Subject: s,
		sample:  newSample(s.Rows, s.SampleRows, mocked),
		footers: map[string]footers{},
		stops:   map[*scan.Plan]*scan.Stop{},
		slabs:   map[string]*slab{},
	}
}

// Sample returns the rows from which estimates learn what can be skipped.
func (e *Estimator) Sample() table.View { return e.sample.rows }

// Distinct counts a key's values in the sample.
func (e *Estimator) Distinct(k layout.Key) int { return e.sample.key(k).distinct }

// stopOf tells where a query's LIMIT ends it, or returns nil.
func (e *Estimator) stopOf(plan *scan.Plan) *scan.Stop {
	stop, known := e.stops[plan]
	if !known {
		// A query that fails here will fail again when it is run, and that error says where.
		stop, _ = plan.StopAmong(e.sample.rows)
		e.stops[plan] = stop
	}
	return stop
}

// Detail is how much work a model puts into measuring columns.
type Detail uint8

// The levels of detail.
const (
	// Rough measures a column once, from the sample, in its smallest encoding.
	Rough Detail = iota
	// Detailed writes chunks of the layout's own size and encoding.
	Detailed
	// Projected writes more of them, and extrapolates their size where it has only a sample of the real table.
	Projected
)

// Lean says which way an estimate settles what is uncertain.
type Lean int

// The leans. The true figures should lie from the Low estimate to the High one.
const (
	Low Lean = iota - 1
	Likely
	High
)

// Model estimates the layouts that share one order.
type Model struct {
	*Estimator
	detail   Detail
	order    *layout.Spec // It has only the keys and the cuts.
	rows     []uint32     // The sample's, in order.
	ordered  table.View
	pieces   []piece
	classes  []*class
	byKind   map[string]*class
	repeated map[*class]table.View // Caches repeatedRows.
	// denser is how many real rows each of a class's rows stands for.
	denser float64
	// lender, if it is set, measures the chunks in this model's place, with row groups of up to lentRows.
	lender   *Model
	lentRows int

	ranks     map[int][]uint32 // Of each column, in order.
	random    map[int]bool     // The columns whose values are random in this order.
	positions map[int][]uint32 // Caches byRank.
	holders   map[place]*holders
	shapes    map[shapeKey]*shape
}

// Model returns the model of a layout's order. Models that are made before any of them is used share one pass over the real table.
func (e *Estimator) Model(s *layout.Spec, detail Detail) *Model {
	m := &Model{
		Estimator: e,
		detail:    detail,
		ranks:     map[int][]uint32{},
		random:    map[int]bool{},
		positions: map[int][]uint32{},
		holders:   map[place]*holders{},
		shapes:    map[shapeKey]*shape{},
	}
	m.rows, m.order = e.sample.sorted(s)
	e.Work += cellsPerSortedRow * float64(len(m.rows)*(1+len(s.Partition)+len(s.Cuts)+len(s.Sort)))
	m.ordered = e.sample.rows.Take(slices.Clone(m.rows))
	m.pieces = piecesOf(m.ordered, m.order)
	m.classify()
	return m
}

// Variant returns the model of an order that is so like the Detailed model's own that its chunks need not be measured again.
// They are taken to be like those of the layout base, which is in the model's order.
func (m *Model) Variant(s, base *layout.Spec) *Model {
	variant := m.Model(s, Rough)
	variant.lender, variant.lentRows = m, base.GroupRows
	return variant
}

// LargestPiece is the real rows of the largest cell of a folder, with room for the sample's error.
func (m *Model) LargestPiece() int64 {
	largest := 0.0
	for _, p := range m.pieces {
		largest = max(largest, float64(p.end-p.start))
	}
	if m.sample.isPartial() {
		largest += 3 * math.Sqrt(largest)
	}
	return int64(largest * float64(m.RealRows) / float64(len(m.rows)))
}

// Fingerprint is equal for two orders that put the rows in the same places.
func (m *Model) Fingerprint() uint64 {
	sum := uint64(len(m.pieces))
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
		m.ranks[column], m.random[column] = ranks, isRandom(ranks) && !m.isCut(column)
	}
	return m.ranks[column]
}

func (m *Model) isCut(column int) bool {
	return slices.ContainsFunc(layout.CutKeys(m.order.Cuts), func(k layout.Key) bool { return k.Column == column })
}

// cutsAtQuantiles reports whether some cut divides a column's values into spans of equal rows.
func cutsAtQuantiles(cuts []layout.Cut, column int) bool {
	return slices.ContainsFunc(cuts, func(c layout.Cut) bool {
		isQuantiles := c.Test == layout.NoTest && c.Spans > 0 && c.Key.Kind == layout.ByColumn
		return isQuantiles && c.Key.Column == column || cutsAtQuantiles(c.Inside, column)
	})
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
func (m *Model) Estimate(s *layout.Spec, scans []Scan, lean Lean) (figures Figures, err error) {
	for _, column := range s.Bloom {
		if err := m.countRare(column, scans); err != nil {
			return figures, err
		}
	}
	mock, err := m.newMock(s, lean)
	if err != nil {
		return figures, err
	}
	stretch := float64(m.RealRows) / m.sample.realRows()
	figures = mock.figures(stretch)
	for _, one := range scans {
		c, err := mock.run(one)
		if err != nil {
			return figures, err
		}
		if stretch > 1.001 {
			c = scaledUp(c, stretch, s.FileRows > 0 || s.FileBytes > 0)
		}
		figures.Costs = append(figures.Costs, c)
	}
	return figures, nil
}
