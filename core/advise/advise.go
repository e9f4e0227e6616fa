// Package advise finds a layout for a workload, and proves it.
//
//	sample ─▶ rough estimates of many orders ─▶ detailed estimates of the best few, with tuned settings
//	       ─▶ finalists built, scanned and checked against the input ─▶ neighbours of the winner built
//
// The search is bounded by counted work and never by time, so the same input gives the same advice.
package advise

import (
	"slices"

	"github.com/scanlab/scanlab/core/advise/cost"
	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Problem is what the advisor is asked.
type Problem struct {
	Recipe  catalog.Recipe
	Queries []Query
	Scale   cost.Scale
	Profile scan.Profile
	Choices *Choices
	// Present is the layout in use; nil for the input's own files.
	Present *layout.Spec
	// Rows is the real table's row count if the input is a sample of it, and otherwise 0.
	Rows   int64
	Effort Effort
}

// Effort bounds a search.
type Effort struct {
	sampleRows, probeRows int // See estimate.Subject.

	columns  int // How many columns may be keys.
	rounds   int // How many times the best orders are extended.
	beam     int // How many orders each round extends.
	orders   int // How many orders get their settings tuned.
	patience int // How many of the winner's neighbours may lose in a row.

	// The work, in cells, after which no more layouts are estimated, and no more finalists built.
	searchCells, buildCells float64
}

// Efforts names the efforts.
var Efforts = map[string]Effort{
	"quick": {
		sampleRows:  12_000,
		probeRows:   3_072,
		columns:     3,
		rounds:      1,
		beam:        1,
		orders:      2,
		patience:    2,
		searchCells: 5e6,
		buildCells:  2e6,
	},
	"usual": {
		sampleRows:  48_000,
		probeRows:   24_576,
		columns:     4,
		rounds:      2,
		beam:        3,
		orders:      4,
		patience:    6,
		searchCells: 50e6,
		buildCells:  50e6,
	},
	"thorough": {
		sampleRows:  160_000,
		probeRows:   65_536,
		columns:     6,
		rounds:      3,
		beam:        8,
		orders:      10,
		patience:    30,
		searchCells: 600e6,
		buildCells:  600e6,
	},
}

type advisor struct {
	job     *catalog.Job
	problem Problem
	queries []Query
	profile scan.Profile
	choices *Choices
	effort  Effort

	table         table.View
	realRows      int64
	estimator     *estimate.Estimator
	uses          []*columnUse
	pricedColumns map[int]bool          // The columns whose bytes count.
	orders        map[string]table.View // The table in each order that it has been sorted into.
	models        map[string]*model

	estimated map[string]bool
	refused   map[string]bool // Layouts that could not be built.
	reference *reference
	trials    []*trial
	spent     float64 // The work of building so far, in cells.
}

// Advise searches for the best layout, and reports its advice so far to the job as it works.
func Advise(job *catalog.Job, p Problem) (*Advice, error) {
	a, err := newAdvisor(job, p)
	if err != nil {
		return nil, err
	}
	finalists, err := a.search()
	if err != nil {
		return nil, err
	}
	if err := a.prove(finalists); err != nil {
		return nil, err
	}
	return a.conclude()
}

func newAdvisor(job *catalog.Job, p Problem) (*advisor, error) {
	t, err := job.Table(p.Recipe)
	if err != nil {
		return nil, err
	}
	if t.Len() == 0 {
		return nil, phrase.Errorf("the table has no rows, so every layout of it costs the same")
	}
	_, inputRows, err := job.Shape(p.Recipe)
	if err != nil {
		return nil, err
	}
	a := &advisor{
		job:           job,
		problem:       p,
		queries:       p.Queries,
		profile:       p.Profile,
		choices:       p.Choices,
		effort:        p.Effort,
		table:         t.View(),
		realRows:      max(p.Rows, inputRows),
		uses:          usesOf(p.Queries),
		pricedColumns: map[int]bool{},
		orders:        map[string]table.View{},
		models:        map[string]*model{},
		estimated:     map[string]bool{},
		refused:       map[string]bool{},
	}
	for _, u := range a.uses {
		a.pricedColumns[u.column] = true
	}
	if p.Scale.Storage > 0 || p.Profile.Off[scan.Columns] {
		for column := range t.Schema {
			a.pricedColumns[column] = true
		}
	}
	subject := estimate.Subject{
		Rows:       a.table,
		RealRows:   a.realRows,
		Profile:    p.Profile,
		Priced:     a.pricedColumns,
		SampleRows: p.Effort.sampleRows,
		ProbeRows:  p.Effort.probeRows,
		MockRows:   1 << 30,
	}
	for _, q := range p.Queries {
		subject.Plans = append(subject.Plans, q.Plan)
		subject.Weights = append(subject.Weights, q.Weight)
	}
	a.estimator = estimate.New(subject)
	return a, nil
}

// total is the workload's cost.
func (a *advisor) total(f estimate.Figures) float64 {
	sum := a.problem.Scale.Stored(f.Stored)
	for i, c := range f.Costs {
		// Athena's minimum makes many layouts cost the same. A tiny price per byte prefers the one that reads least.
		const tieBreak = 1e-21
		sum += a.queries[i].Weight * (a.problem.Scale.Query(c) + tieBreak*float64(c.Bytes()))
	}
	return sum
}

func orderText(s *layout.Spec) string {
	return (&layout.Spec{Format: s.Format, Schema: s.Schema, Partition: s.Partition, Sort: s.Sort}).String()
}

// ordered returns the table in a layout's order.
func (a *advisor) ordered(s *layout.Spec) table.View {
	rows, known := a.orders[orderText(s)]
	if !known {
		rows = layout.Order(a.table, s)
		if a.hasRoomForOrder() {
			a.orders[orderText(s)] = rows
		}
	}
	return rows
}

// hasRoomForOrder reports whether the row numbers of one more order fit in a quarter of the memory budget.
func (a *advisor) hasRoomForOrder() bool {
	return int64(len(a.orders)+1)*4*int64(a.table.Len()) <= a.job.Budget()/4
}

// withinEffort reports whether the estimates have used less than this share of the effort's searchCells.
func (a *advisor) withinEffort(share float64) bool {
	return a.estimator.Work < share*a.effort.searchCells
}

func (a *advisor) detailedModel(s *layout.Spec) *model {
	if a.models[orderText(s)] == nil {
		a.models[orderText(s)] = a.newModel(s, estimate.Detailed)
	}
	return a.models[orderText(s)]
}

// search returns the best layout of each of the best orders, best first.
func (a *advisor) search() (finalists []pricedLayout, err error) {
	orders := a.newOrderSearch()
	if err := orders.try(orders.first(), 0.35); err != nil {
		return nil, err
	}
	for round := range a.effort.rounds {
		if err := a.showEstimates(orders.shortlist(), 0.1+0.1*float64(round)); err != nil {
			return nil, err
		}
		if err := orders.extend(); err != nil {
			return nil, err
		}
	}
	shortlist := orders.shortlist()
	for i, rough := range shortlist {
		if i > 0 && (!a.withinEffort(0.9) || !a.hasRoomForOrder()) {
			break
		}
		tuned, err := a.detailedModel(rough.spec).tune(rough.spec)
		if err != nil {
			return nil, err
		}
		finalists = append(finalists, tuned)
		slices.SortStableFunc(finalists, byScore)
		if err := a.showEstimates(finalists, 0.3+0.2*float64(i)/float64(len(shortlist))); err != nil {
			return nil, err
		}
	}
	// The codec hardly changes which order is best, so only the best order tries other codecs.
	finalists[0], err = a.detailedModel(finalists[0].spec).improve(finalists[0], a.otherCodecs)
	return finalists, err
}
