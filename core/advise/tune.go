package advise

import (
	"slices"

	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
)

// leastGain is the least gain for which a setting is changed. It keeps layout lines short.
const leastGain = 0.005

// penalty is a factor on the score of choices whose cost no objective counts: a slow codec, or no page index for other queries.
func penalty(s *layout.Spec) float64 {
	const small, forGzip = 0.015, 0.04
	smallOnes := 0.0
	if s.NoPageIndex {
		smallOnes++
	}
	if s.Codec.Level > 0 {
		smallOnes++
	}
	factor := 1 + small*smallOnes
	if s.Codec.Kind == codec.Gzip {
		factor += forGzip
	}
	return factor
}

// price prices some figures. The score leaves out most of what every layout pays, such as one file for each
// query, so that the bytes of a small table still matter. s is nil for the input's own files.
func (a *advisor) price(s *layout.Spec, f estimate.Figures) pricedLayout {
	g, floor := pricedLayout{spec: s, figures: f, cost: a.total(f)}, 0.0
	for _, q := range a.queries {
		floor += q.Weight * a.problem.Scale.Query(scan.Cost{FilesOpened: 1})
	}
	g.score = max(g.cost-0.9*floor, 0.1*g.cost)
	if s != nil {
		g.score *= penalty(s)
	}
	return g
}

// model prices the layouts that share one order.
type model struct {
	*advisor
	inner *estimate.Model
	known map[string]pricedLayout
}

func (a *advisor) newModel(s *layout.Spec, detail estimate.Detail) *model {
	return &model{a, a.estimator.Model(s, detail, a.ordered), map[string]pricedLayout{}}
}

func (m *model) estimate(s *layout.Spec) (pricedLayout, error) {
	line := s.String()
	if g, known := m.known[line]; known {
		return g, nil
	}
	figures, err := m.inner.Estimate(s)
	if err == nil {
		m.known[line] = m.price(s, figures)
		m.estimated[line] = true
	}
	return m.known[line], err
}

// bestOf returns s, or the best of some changes to it.
func (m *model) bestOf(s *layout.Spec, changes []*layout.Spec) (pricedLayout, error) {
	best, err := m.estimate(s)
	for _, changed := range changes {
		// Skip a change that the format refuses, such as an encoding that doesn't suit the column.
		if g, refused := m.estimate(changed); refused == nil && g.score < best.score*(1-leastGain) {
			best = g
		}
	}
	return best, err
}

// roughBest tries smaller and smaller row groups, until their footers cost more than they save.
func (m *model) roughBest(s *layout.Spec) (pricedLayout, error) {
	best, err := m.estimate(s)
	for _, smaller := range slices.Backward(m.groupSizes(s, 4)) {
		g, refused := m.estimate(smaller)
		if refused != nil || g.score > 1.05*best.score && smaller.GroupRows < best.spec.RowsPerGroup() {
			break
		}
		if g.score < best.score*(1-leastGain) {
			best = g
		}
	}
	return best, err
}

// step lists changes to one setting.
type step func(*layout.Spec) []*layout.Spec

// tune chooses one setting after another. Settings that depend on each other get a second turn.
func (m *model) tune(rough *layout.Spec) (pricedLayout, error) {
	best, err := m.estimate(rough)
	if err != nil {
		return best, err
	}
	groups := func(s *layout.Spec) []*layout.Spec { return m.groupSizes(s, 2) }
	encodings := m.encodingSteps(best)
	steps := slices.Concat(
		[]step{m.tableEncodings},
		encodings,
		[]step{m.pageSizes, groups, m.blooms, m.blooms},
		encodings,
		[]step{m.pageSizes, groups, m.noPageIndex},
	)
	return m.improve(best, steps...)
}

// improve takes the best change of each step in turn, while the effort lasts.
func (m *model) improve(best pricedLayout, steps ...step) (_ pricedLayout, err error) {
	for i := 0; i < len(steps) && err == nil && m.withinEffort(1.2); i++ {
		best, err = m.bestOf(best.spec, steps[i](best.spec))
	}
	return m.simplified(best), err
}

// simplified drops the settings that gain nothing in the end.
func (m *model) simplified(best pricedLayout) pricedLayout {
	limit := best.score * (1 + leastGain)
	for again := true; again && m.withinEffort(1.5); {
		again = false
		for _, simpler := range m.defaults(best.spec) {
			if g, err := m.estimate(simpler); err == nil && g.score <= limit {
				best, again = g, true
				break
			}
		}
	}
	return best
}
