package advise

import (
	"slices"

	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
)

// worthwhile is the gain for which a setting is changed. It keeps lines short.
const worthwhile = 0.005

// bother is the handicap of choices whose harm no objective counts: a slow codec, or no page index for other queries.
func bother(s *layout.Spec) float64 {
	handicap := 1 + 0.015*float64(table.Bit[int](s.NoPageIndex)+table.Bit[int](s.Codec.Level > 0))
	if s.Codec.Kind == codec.Gzip {
		handicap += 0.04
	}
	return handicap
}

// rate prices some figures. The score sets aside most of what any layout would pay, such as one file for each
// query, so that a small table's bytes still tell. s is nil for the input's own files.
func (a *advisor) rate(s *layout.Spec, f estimate.Figures) guess {
	g, floor := guess{spec: s, figures: f, cost: a.total(f)}, 0.0
	for _, q := range a.queries {
		floor += q.Weight * a.problem.Scale.Query(scan.Cost{FilesOpened: 1})
	}
	g.score = max(g.cost-0.9*floor, 0.1*g.cost)
	if s != nil {
		g.score *= bother(s)
	}
	return g
}

// model prices the layouts that share one order.
type model struct {
	*advisor
	estimates *estimate.Model
	guesses   map[string]guess
}

func (a *advisor) newModel(s *layout.Spec, care estimate.Care) *model {
	return &model{a, a.estimator.Model(s, care, a.ordered), map[string]guess{}}
}

func (m *model) guess(s *layout.Spec) (guess, error) {
	line := s.String()
	if g, known := m.guesses[line]; known {
		return g, nil
	}
	figures, err := m.estimates.Estimate(s)
	if err == nil {
		m.guesses[line], m.estimated[line] = m.rate(s, figures), true
	}
	return m.guesses[line], err
}

// bestOf returns s, or the best of some changes to it.
func (m *model) bestOf(s *layout.Spec, changes []*layout.Spec) (guess, error) {
	best, err := m.guess(s)
	for _, changed := range changes {
		// A change that the format refuses, such as an encoding that doesn't suit the column, is just no candidate.
		if g, refused := m.guess(changed); refused == nil && g.score < best.score*(1-worthwhile) {
			best = g
		}
	}
	return best, err
}

// roughBest tries ever smaller row groups, until their footers outweigh what they skip.
func (m *model) roughBest(s *layout.Spec) (guess, error) {
	best, err := m.guess(s)
	for _, smaller := range slices.Backward(m.groupSizes(s, 4)) {
		g, refused := m.guess(smaller)
		if refused != nil || g.score > 1.05*best.score && smaller.GroupRows < best.spec.RowsAGroup() {
			break
		}
		if g.score < best.score*(1-worthwhile) {
			best = g
		}
	}
	return best, err
}

// step lists changes to one setting.
type step func(*layout.Spec) []*layout.Spec

// tune settles one setting after another, and twice those that depend on each other.
func (m *model) tune(rough *layout.Spec) (guess, error) {
	best, err := m.guess(rough)
	if err != nil {
		return best, err
	}
	groups, encodings := func(s *layout.Spec) []*layout.Spec { return m.groupSizes(s, 2) }, m.encodingSteps(best)
	return m.settle(best, slices.Concat(
		[]step{m.tableEncodings}, encodings, []step{m.pageSizes, groups, m.blooms, m.blooms}, encodings, []step{m.pageSizes, groups, m.noPageIndex})...)
}

// settle takes the best change of each step in turn, while the effort lasts.
func (m *model) settle(best guess, steps ...step) (_ guess, err error) {
	for i := 0; i < len(steps) && err == nil && m.within(1.2); i++ {
		best, err = m.bestOf(best.spec, steps[i](best.spec))
	}
	return m.simplified(best), err
}

// simplified drops the settings that gain nothing in the end.
func (m *model) simplified(best guess) guess {
	limit := best.score * (1 + worthwhile)
	for again := true; again && m.within(1.5); {
		again = false
		for _, plainer := range m.defaults(best.spec) {
			if g, err := m.guess(plainer); err == nil && g.score <= limit {
				best, again = g, true
				break
			}
		}
	}
	return best
}
