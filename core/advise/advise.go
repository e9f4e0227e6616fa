// Package advise finds a layout for a workload, and proves it.
//
//	sample ─▶ rough estimates of many orders ─▶ close estimates of the best few, tuned
//	       ─▶ finalists really built, scanned and reconciled ─▶ neighbours of the winner built
//
// The work is bounded by a count and never by a clock, so the same input gives the same advice.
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
	// Rows is the real table's, where the input is a sample of it; otherwise 0.
	Rows   int64
	Effort Effort
}

// Effort bounds a search.
type Effort struct {
	sampleRows, probeRows int
	// columns is how many may be keys; beam, how many orders each of rounds extends; orders, how many are tuned.
	columns, beam, rounds, orders int
	// The work, in cells, after which no more layouts are estimated, and no more finalists built.
	searchCells, buildCells float64
	// patience is how many of the winner's neighbours may lose in a row.
	patience int
}

// Efforts names the efforts.
var Efforts = map[string]Effort{
	"quick":    {12_000, 3_072, 3, 1, 1, 2, 5e6, 2e6, 2},
	"usual":    {48_000, 24_576, 4, 3, 2, 4, 50e6, 50e6, 6},
	"thorough": {160_000, 65_536, 6, 8, 3, 10, 600e6, 600e6, 30},
}

type advisor struct {
	host    *catalog.Job
	problem Problem
	queries []Query
	profile scan.Profile
	choices *Choices
	effort  Effort

	table     table.View
	realRows  int64
	estimator *estimate.Estimator
	uses      []*use
	priced    map[int]bool          // The columns whose bytes count.
	orders    map[string]table.View // The table in each order that it has been sorted into.
	models    map[string]*model

	estimated map[string]bool
	refused   map[string]bool // Layouts that could not be built.
	reference *reference
	trials    []*trial
	spent     float64 // Cells built.
}

// Advise searches, and shows its advice so far through the job as it goes.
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
		host: job, problem: p, queries: p.Queries, profile: p.Profile, choices: p.Choices, effort: p.Effort,
		table: t.View(), realRows: max(p.Rows, inputRows), uses: usesOf(p.Queries),
		priced: map[int]bool{}, estimated: map[string]bool{}, refused: map[string]bool{}, orders: map[string]table.View{}, models: map[string]*model{},
	}
	for _, u := range a.uses {
		a.priced[u.column] = true
	}
	for column := 0; column < len(t.Schema) && (p.Scale.Storage > 0 || p.Profile.Off[scan.Columns]); column++ {
		a.priced[column] = true
	}
	subject := estimate.Subject{Rows: a.table, RealRows: a.realRows, Profile: p.Profile, Priced: a.priced, SampleRows: p.Effort.sampleRows, ProbeRows: p.Effort.probeRows, MockRows: 1 << 30}
	for _, q := range p.Queries {
		subject.Plans, subject.Weights = append(subject.Plans, q.Plan), append(subject.Weights, q.Weight)
	}
	a.estimator = estimate.New(subject)
	return a, nil
}

// total is the workload's cost.
func (a *advisor) total(f estimate.Figures) float64 {
	sum := a.problem.Scale.Stored(f.Stored)
	for i, c := range f.Costs {
		// Athena's minimum makes many layouts tie, and of those the one that reads least is best.
		sum += a.queries[i].Weight * (a.problem.Scale.Query(c) + 1e-21*float64(c.Bytes()))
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
		if a.hasRoom() {
			a.orders[orderText(s)] = rows
		}
	}
	return rows
}

// hasRoom reports whether the row numbers of one more order fit in a quarter of the memory budget.
func (a *advisor) hasRoom() bool {
	return int64(len(a.orders)+1)*4*int64(a.table.Len()) <= a.host.Budget()/4
}

// within reports whether estimates have taken less than this share of their effort.
func (a *advisor) within(share float64) bool { return a.estimator.Work < share*a.effort.searchCells }

func (a *advisor) closeModel(s *layout.Spec) *model {
	if a.models[orderText(s)] == nil {
		a.models[orderText(s)] = a.newModel(s, estimate.Close)
	}
	return a.models[orderText(s)]
}

// search returns the best layout of each of the best orders, best first.
func (a *advisor) search() (finalists []guess, err error) {
	orders := a.newOrderSearch()
	if err := orders.try(orders.first(), 0.35); err != nil {
		return nil, err
	}
	for round := range a.effort.rounds {
		if err := a.showEstimates(orders.shortlist(), 0.1+0.1*float64(round)); err != nil {
			return nil, err
		}
		if err := orders.widen(); err != nil {
			return nil, err
		}
	}
	shortlist := orders.shortlist()
	for i, rough := range shortlist {
		if i > 0 && (!a.within(0.9) || !a.hasRoom()) {
			break
		}
		tuned, err := a.closeModel(rough.spec).tune(rough.spec)
		if err != nil {
			return nil, err
		}
		finalists = append(finalists, tuned)
		slices.SortStableFunc(finalists, byScore)
		if err := a.showEstimates(finalists, 0.3+0.2*float64(i)/float64(len(shortlist))); err != nil {
			return nil, err
		}
	}
	// Codecs rank orders much alike, so only the best order tries them.
	finalists[0], err = a.closeModel(finalists[0].spec).settle(finalists[0], a.otherCodecs)
	return finalists, err
}
