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

// conclude checks every trial against the input, and explains the winner.
func (a *advisor) conclude() (advice *Advice, err error) {
	for _, t := range a.trials {
		if !a.agrees(t) {
			return nil, phrase.Errorf("the layout “%s” did not reproduce the input's rows or answers, which is a fault in Scanlab", t.line)
		}
	}
	best, keep := a.winner()
	advice = a.compareTrials("done")
	advice.Checksum = a.reference.checksum
	advice.Holds = a.holds(best, keep)
	if advice.Totals, err = a.totals(); err != nil {
		return nil, err
	}
	if !keep {
		if advice.Contributions, err = a.contributions(best); err != nil {
			return nil, err
		}
	}
	if a.projected() && best.spec != nil && estimate.CanMock(best.spec) && a.table.Len() >= 100 {
		if advice.ProjectionError, err = a.projectionError(best.spec); err != nil {
			return nil, err
		}
	}
	advice.Record = a.record(advice, best.spec)
	return advice, nil
}

// contributions prices the best layout without each of its settings in turn.
// If such a layout was not built, the ratio of two estimates scales the best one's cost.
func (a *advisor) contributions(best *trial) ([]Contribution, error) {
	list, settings := []Contribution{}, best.spec.Settings()
	with, err := a.detailedModel(best.spec).estimate(best.spec)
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
		} else if without, err := a.detailedModel(s).estimate(s); err != nil {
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

// ratio is a divided by b, kept finite.
func ratio(a, b float64) float64 {
	if a == b {
		return 1
	}
	return a / max(b, a*1e-9)
}

// totals returns the control totals, which check a rewrite in any engine: the row count, and some columns' sums or extremes.
// They must be the real table's, so there are none if the input is a sample of it.
func (a *advisor) totals() ([]source.Fact, error) {
	const mostSums = 6
	whole := a.problem.Recipe
	whole.Sample = 0
	input, err := a.job.Build(whole, catalog.InPlace)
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
	result, err := plan.Run(data, scan.Options{Progress: a.job.Step(phrase.T("Taking the control totals"))})
	if err != nil {
		return nil, err
	}
	facts := make([]source.Fact, len(items))
	for i, v := range result.Columns {
		facts[i] = source.Fact{Name: items[i], Value: v.Type.Format(v.Value(0))}
	}
	return facts, nil
}

// projectionError measures how well projection works here. It projects from a tenth of the rows to all, and compares with a real build.
func (a *advisor) projectionError(s *layout.Spec) (*float64, error) {
	subject, budget := a.estimator.Subject, a.job.Budget()/2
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
