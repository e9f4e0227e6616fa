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
	rolePresent  = "present"
	roleDefault  = "default"
	roleThumb    = "thumb"
	roleFinalist = "finalist"
)

// trial is a layout that was really scanned.
type trial struct {
	guess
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

func (a *advisor) projected() bool { return a.realRows > int64(a.table.Len()) }

// prove builds the usual layouts and the finalists, and then, while the effort lasts, the winner's neighbours.
func (a *advisor) prove(finalists []guess) error {
	if err := a.tryPresent(); err != nil {
		return err
	}
	if err := a.tryFinalists(finalists, 1); err != nil {
		return err
	}
	usual := layout.New(format.Named("parquet"), a.table.Schema)
	if err := cmp.Or(a.try(usual, roleDefault), a.try(a.ruleOfThumb(usual), roleThumb), a.tryFinalists(finalists, len(finalists))); err != nil {
		return err
	}
	for misses := 0; misses < a.effort.patience; misses++ {
		leader, next := a.finalists()[0], a.nextNeighbour()
		if next == nil {
			break
		}
		if err := a.tryFinalists([]guess{{spec: next}}, 1); err != nil {
			return err
		}
		if a.finalists()[0].score < leader.score*(1-worthwhile) {
			misses = -1
		}
	}
	return a.tryPlainer()
}

// tryPlainer builds the leader without one of its settings, if that is estimated to be better.
func (a *advisor) tryPlainer() error {
	leader := a.finalists()[0]
	list, err := a.contributions(leader)
	if n := len(list); n > 0 && list[n-1].Factor < 1-worthwhile && a.choices.allows(list[n-1].spec) && a.tried(list[n-1].spec.String()) == nil {
		return a.try(list[n-1].spec, roleFinalist)
	}
	return err
}

// tryFinalists builds up to this many new layouts. One that passes a limit on files or memory drops out, unless all do.
func (a *advisor) tryFinalists(guesses []guess, most int) (err error) {
	for _, g := range guesses {
		line := g.spec.String()
		if t := a.tried(line); most == 0 || a.refused[line] || t != nil && slices.Contains(t.roles, roleFinalist) || len(a.finalists()) >= 2 && !a.affords(g.spec) {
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
	slices.SortStableFunc(list, func(a, b *trial) int { return byScore(a.guess, b.guess) })
	return list
}

// ruleOfThumb is the usual advice: zstd, sorted by the date that is filtered most, or else by the column that is.
func (a *advisor) ruleOfThumb(usual *layout.Spec) *layout.Spec {
	return changed(usual, func(s *layout.Spec) {
		s.Codec = codec.Spec{Kind: codec.Zstd}
		at := max(0, slices.IndexFunc(a.uses, func(u *use) bool { return u.bounded > 0 && s.Schema[u.column].Type.HasDate() }))
		if at < len(a.uses) && a.uses[at].bounded > 0 {
			s.Sort = []layout.Key{{Column: a.uses[at].column}}
		}
	})
}

// cellsOf is the work of building a layout and running the workload on it.
func (a *advisor) cellsOf(s *layout.Spec) float64 {
	const aBuild = 200_000
	return aBuild + a.estimator.BuildWork(a.standIn(s), a.closeModel(s).estimates.Folders())
}

// standIn is what is built in a layout's place where the real table is larger: a scale model, though not one of tiny row groups where estimates give the figures.
func (a *advisor) standIn(s *layout.Spec) *layout.Spec {
	share := float64(a.table.Len()) / float64(a.realRows)
	if estimate.Mocks(s) {
		share = max(share, 1000/float64(s.LargestGroup()))
	}
	return s.Scaled(share)
}

func (a *advisor) affords(s *layout.Spec) bool { return a.spent+a.cellsOf(s) <= a.effort.buildCells }

// nextNeighbour returns the untried layout, one setting from a leading finalist, that promises most.
func (a *advisor) nextNeighbour() *layout.Spec {
	// Estimates are off by about this much, so a neighbour that looks that much worse may still win.
	const slack = 1.06
	finalists := a.finalists()
	var next *layout.Spec
	promise, seen := finalists[0].score*slack, map[string]bool{}
	for _, t := range finalists {
		if seen[orderText(t.spec)] || len(seen) == 2 || !a.affords(t.spec) {
			continue
		}
		seen[orderText(t.spec)] = true
		m := a.closeModel(t.spec)
		expected, _ := m.guess(t.spec)
		for _, s := range a.neighbours(expected) {
			line := s.String()
			if _, known := m.guesses[line]; !known && !a.within(1.6) || a.tried(line) != nil || a.refused[line] || !a.affords(s) {
				continue
			}
			// A change that is estimated to do next to nothing is not worth a build.
			g, refused := m.guess(s)
			if refused != nil || math.Abs(g.score/expected.score-1) < worthwhile/2 || bother(s) > bother(t.spec) && g.score > expected.score {
				continue
			}
			if hope := g.score * t.score / expected.score; hope < promise {
				next, promise = s, hope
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
	t.roles, a.trials = []string{role}, append(a.trials, t)
	if role == roleFinalist {
		a.spent += a.cellsOf(s)
	}
	return a.showTrials(t.line)
}
