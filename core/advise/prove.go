package advise

import (
	"cmp"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
)

// The roles of a candidate.
const (
	rolePresent     = "present"
	roleDefault     = "default"
	roleRuleOfThumb = "thumb"
	roleFinalist    = "finalist"
)

// trial is a layout that was built and scanned.
type trial struct {
	pricedLayout
	line     string
	roles    []string
	rows     int64 // In its files.
	answers  []scan.Answer
	millis   []float64
	checksum string
}

// reference is what every layout must reproduce.
type reference struct {
	checksum string
	answers  []scan.Answer
}

// projected reports whether the rows at hand are a sample, so that figures are projected to the real table.
func (a *advisor) projected() bool { return a.realRows > int64(a.table.Len()) }

// prove builds the usual layouts and the finalists, and then, while the effort lasts, the winner's neighbours.
func (a *advisor) prove(finalists []pricedLayout) error {
	if err := a.tryPresent(); err != nil {
		return err
	}
	if err := a.tryFinalists(finalists, 1); err != nil {
		return err
	}
	usual := layout.New(format.Named("parquet"), a.table.Schema)
	err := cmp.Or(a.try(usual, roleDefault), a.try(a.ruleOfThumb(usual), roleRuleOfThumb), a.tryFinalists(finalists, len(finalists)))
	if err != nil {
		return err
	}
	for misses := 0; misses < a.effort.patience; misses++ {
		leader, next := a.finalists()[0], a.nextNeighbour()
		if next == nil {
			break
		}
		if err := a.tryFinalists([]pricedLayout{{spec: next}}, 1); err != nil {
			return err
		}
		if a.finalists()[0].score < leader.score*(1-leastGain) {
			misses = -1
		}
	}
	return a.trySimpler()
}

// trySimpler builds the leader without one of its settings, if that is estimated to be better.
func (a *advisor) trySimpler() error {
	leader := a.finalists()[0]
	list, err := a.contributions(leader)
	if err != nil || len(list) == 0 {
		return err
	}
	weakest := list[len(list)-1]
	if weakest.Factor < 1-leastGain && a.choices.allows(weakest.spec) && a.tried(weakest.spec.String()) == nil {
		return a.try(weakest.spec, roleFinalist)
	}
	return nil
}

// tryFinalists builds up to this many new layouts. It skips one that exceeds a limit on files or memory, and fails only if all do.
func (a *advisor) tryFinalists(layouts []pricedLayout, most int) (err error) {
	for _, g := range layouts {
		line := g.spec.String()
		t := a.tried(line)
		done := a.refused[line] || t != nil && slices.Contains(t.roles, roleFinalist)
		if most == 0 || done || len(a.finalists()) >= 2 && !a.canAfford(g.spec) {
			continue
		}
		if failure := a.try(g.spec, roleFinalist); failure != nil {
			a.refused[line], err = true, cmp.Or(err, failure)
		} else {
			most--
		}
	}
	if len(a.finalists()) > 0 {
		return nil
	}
	return err
}

// finalists lists the trials that the search proposed, best first.
func (a *advisor) finalists() []*trial {
	list := slices.DeleteFunc(slices.Clone(a.trials), func(t *trial) bool { return !slices.Contains(t.roles, roleFinalist) })
	slices.SortStableFunc(list, func(a, b *trial) int { return byScore(a.pricedLayout, b.pricedLayout) })
	return list
}

// ruleOfThumb is the usual advice: zstd, sorted by the date that is filtered most, or else by the column that is.
func (a *advisor) ruleOfThumb(usual *layout.Spec) *layout.Spec {
	return changed(usual, func(s *layout.Spec) {
		s.Codec = codec.Spec{Kind: codec.Zstd}
		at := max(0, slices.IndexFunc(a.uses, func(u *columnUse) bool { return u.filtered > 0 && s.Schema[u.column].Type.HasDate() }))
		if at < len(a.uses) && a.uses[at].filtered > 0 {
			s.Sort = []layout.Key{{Column: a.uses[at].column}}
		}
	})
}

// buildWork is the work of building a layout and running the workload on it.
func (a *advisor) buildWork(s *layout.Spec) float64 {
	const cellsPerBuild = 200_000
	return cellsPerBuild + a.estimator.BuildWork(a.scaleModel(s), a.detailedModel(s).inner.Folders())
}

// scaleModel returns the scale model that is built in a layout's place when the real table is larger.
// If estimates give the figures, its row groups are kept at 1,000 rows or more.
func (a *advisor) scaleModel(s *layout.Spec) *layout.Spec {
	share := float64(a.table.Len()) / float64(a.realRows)
	if estimate.CanMock(s) {
		share = max(share, 1000/float64(s.LargestGroup()))
	}
	return s.Scaled(share)
}

func (a *advisor) canAfford(s *layout.Spec) bool {
	return a.spent+a.buildWork(s) <= a.effort.buildCells
}

// nextNeighbour returns the most promising untried layout that differs from a leading finalist in one setting.
func (a *advisor) nextNeighbour() *layout.Spec {
	// Estimates are off by about this much, so a neighbour that looks that much worse may still win.
	const slack = 1.06
	finalists := a.finalists()
	var next *layout.Spec
	bestScore, seen := finalists[0].score*slack, map[string]bool{}
	for _, t := range finalists {
		if seen[orderText(t.spec)] || len(seen) == 2 || !a.canAfford(t.spec) {
			continue
		}
		seen[orderText(t.spec)] = true
		m := a.detailedModel(t.spec)
		expected, _ := m.estimate(t.spec)
		for _, s := range a.neighbours(expected) {
			line := s.String()
			_, known := m.known[line]
			if !known && !a.withinEffort(1.6) || a.tried(line) != nil || a.refused[line] || !a.canAfford(s) {
				continue
			}
			g, refused := m.estimate(s)
			if refused != nil {
				continue
			}
			// A change that is estimated to do almost nothing is not worth a build.
			if math.Abs(g.score/expected.score-1) < leastGain/2 || penalty(s) > penalty(t.spec) && g.score > expected.score {
				continue
			}
			if predicted := g.score * t.score / expected.score; predicted < bestScore {
				next, bestScore = s, predicted
			}
		}
	}
	return next
}

func (a *advisor) tried(line string) *trial {
	for _, t := range a.trials {
		if t.line == line {
			return t
		}
	}
	return nil
}

// try builds a layout, scans it, and shows the advice so far.
func (a *advisor) try(s *layout.Spec, role string) error {
	if t := a.tried(s.String()); t != nil {
		t.roles = append(t.roles, role)
		return nil
	}
	t, err := a.measure(s)
	if err != nil {
		return err
	}
	t.roles = []string{role}
	a.trials = append(a.trials, t)
	if role == roleFinalist {
		a.spent += a.buildWork(s)
	}
	return a.showTrials(t.line)
}
