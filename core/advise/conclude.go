package advise

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/sql"
)

// conclude reconciles the trials, and explains the winner.
func (a *advisor) conclude() (advice *Advice, err error) {
	for _, t := range a.trials {
		if !a.agrees(t) {
			return nil, phrase.Errorf("the layout “%s” did not reproduce the input's rows or answers, which is a fault in Scanlab", t.line)
		}
	}
	best, keep := a.winner()
	advice = a.judge("done")
	advice.Checksum, advice.Holds = a.reference.checksum, a.holds(best, keep)
	if advice.Totals, err = a.totals(); err != nil {
		return nil, err
	}
	if !keep {
		if advice.Contributions, err = a.contributions(best); err != nil {
			return nil, err
		}
	}
	if a.projected() && best.spec != nil && estimate.Mocks(best.spec) && a.table.Len() >= 100 {
		if advice.ProjectionError, err = a.projectionError(best.spec); err != nil {
			return nil, err
		}
	}
	advice.Record = a.record(advice, best.spec)
	return advice, nil
}

// contributions takes back one setting at a time. Where that layout was not built, the ratio of two estimates serves.
func (a *advisor) contributions(best *trial) ([]Contribution, error) {
	list, settings := []Contribution{}, best.spec.Settings()
	with, err := a.closeModel(best.spec).guess(best.spec)
	if err != nil {
		return nil, err
	}
	for i, setting := range settings {
		s, err := layout.Parse(layout.Line(best.spec.Format.Name, slices.Delete(slices.Clone(settings), i, i+1)), a.table.Schema)
		if err != nil {
			return nil, err
		}
		c := Contribution{Setting: setting.Name + "=" + strings.Join(setting.Terms, ","), Basis: "modelled", spec: s}
		if t := a.tried(s.String()); t != nil {
			c.Without, c.Basis = t.cost, a.basis(t)
		} else if without, err := a.closeModel(s).guess(s); err != nil {
			return nil, err
		} else {
			c.Without = best.cost * ratio(without.cost, with.cost)
		}
		c.Factor = ratio(c.Without, best.cost)
		list = append(list, c)
	}
	slices.SortStableFunc(list, func(a, b Contribution) int { return cmp.Compare(b.Factor, a.Factor) })
	return list, nil
}

// ratio is a over b, and finite.
func ratio(a, b float64) float64 {
	if a == b {
		return 1
	}
	return a / max(b, a*1e-9)
}

// holds finds where the winner's cost, a line in the constant, crosses those of the other trials.
func (a *advisor) holds(best *trial, keep bool) *Holds {
	if keep {
		best = a.trials[0]
	}
	value, _, ok := a.problem.Scale.Knob(scan.Cost{})
	if !ok {
		return nil
	}
	slope := func(t *trial) (times float64) {
		for i, c := range t.figures.Costs {
			_, n, _ := a.problem.Scale.Knob(c)
			times += a.queries[i].Weight * n
		}
		return times
	}
	h, to := &Holds{Constant: map[string]string{"files": "file", "bytes": "file", "requests": "request", "time": "latency"}[a.problem.Scale.Kind]}, math.Inf(1)
	for _, t := range a.trials {
		// A trial that is cheaper already lost by too small a gain, or by the user's choices.
		gap, steeper := t.cost-best.cost, slope(t)-slope(best)
		if crossing := value - gap/steeper; gap > 0 && steeper > 0 && crossing > h.From {
			h.From, h.Below = crossing, t.line
		} else if gap > 0 && steeper < 0 && crossing < to {
			to = crossing
			h.To = &crossing
			h.Above = t.line
		}
	}
	h.Sentence = a.holdsSentence(h)
	return h
}

func (a *advisor) holdsSentence(h *Holds) string {
	name, format := phrase.T("cost of a file"), a.problem.Scale.Format
	switch h.Constant {
	case "request":
		name = phrase.T("cost of a request")
	case "latency":
		name = phrase.T("latency")
	}
	switch {
	case h.Below == "" && h.To == nil:
		return phrase.F("Among the layouts built, the advice holds whatever the %s.", name)
	case h.To == nil:
		return phrase.F("The advice holds while the %s is at least %s. Below that, “%s” wins.", name, format(h.From), h.Below)
	case h.Below == "":
		return phrase.F("The advice holds while the %s is at most %s. Above that, “%s” wins.", name, format(*h.To), h.Above)
	}
	return phrase.F("The advice holds while the %s is from %s to %s. Below that, “%s” wins; above it, “%s”.", name, format(h.From), format(*h.To), h.Below, h.Above)
}

// totals is the row count, the sums of some columns and the extremes of others, to check a rewrite against in any engine.
// They are the real table's, so there are none if the input is a sample of it.
func (a *advisor) totals() ([]source.Fact, error) {
	const mostSums = 6
	whole := a.problem.Recipe
	whole.Sample = 0
	input, err := a.host.Build(whole, catalog.InPlace)
	if err != nil || input.Data.Rows() < a.realRows {
		return []source.Fact{}, err
	}
	data := input.Data
	items := []string{"count(*)"}
	for _, f := range data.Schema {
		if f.Type.IsNumber() && !f.Type.IsFloat() && f.Type.Precision <= 18 && len(items) <= mostSums {
			items = append(items, "sum("+sql.Name(f.Name)+")")
		}
	}
	// Engines round the sums of floats differently.
	for _, f := range data.Schema {
		if (f.Type.IsFloat() || f.Type.HasDate()) && len(items) < mostSums {
			items = append(items, "min("+sql.Name(f.Name)+")", "max("+sql.Name(f.Name)+")")
		}
	}
	plan, err := scan.Prepare("SELECT "+strings.Join(items, ", ")+" FROM t", data.Schema)
	if err != nil {
		return nil, err
	}
	result, err := plan.Run(data, scan.Options{Progress: a.host.Step(phrase.T("Taking the control totals"))})
	if err != nil {
		return nil, err
	}
	facts := make([]source.Fact, len(items))
	for i, v := range result.Columns {
		facts[i] = source.Fact{Name: items[i], Value: v.Type.Format(v.Value(0))}
	}
	return facts, nil
}

// projectionError tests the method on the rows at hand: it projects from a tenth of them to all, and builds all.
func (a *advisor) projectionError(s *layout.Spec) (*float64, error) {
	subject, budget := a.estimator.Subject, a.host.Budget()/2
	subject.RealRows = int64(a.table.Len())
	whole, err := estimate.ScaleModel(subject, s, budget)
	if err != nil {
		return nil, err
	}
	subject.Rows = estimate.Share(a.table, 0.1)
	projected, err := estimate.Project(subject, s, estimate.Figures{}, budget)
	percent := int(math.Round(100 * (ratio(a.total(projected), a.total(whole)) - 1)))
	return new(float64(percent) / 100), err
}
