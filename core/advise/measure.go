package advise

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// measure builds a layout of the table, or a scale model of it where the real table is larger.
func (a *advisor) measure(s *layout.Spec) (*trial, error) {
	rows := a.ordered(s)
	data, err := layout.BuildOrdered(rows, a.scaleModel(s), a.job.Budget()/2, a.job.Step(phrase.F("Building %s", s)))
	if err != nil {
		return nil, err
	}
	t, err := a.run(data, s.String())
	if err != nil {
		return nil, err
	}
	t.checksum, err = scan.Checksum(data, nil)
	if err == nil && a.projected() {
		t.figures, err = a.project(s, rows, t.figures)
	}
	t.pricedLayout = a.price(s, t.figures)
	return t, err
}

func (a *advisor) project(s *layout.Spec, ordered table.View, measured estimate.Figures) (estimate.Figures, error) {
	if !estimate.CanMock(s) {
		return estimate.Project(a.estimator.Subject, s, measured, a.job.Budget()/2)
	}
	projector := estimate.NewProjector(a.estimator.Subject, s)
	figures, err := projector.Model(s, estimate.Projected, func(*layout.Spec) table.View { return ordered }).Estimate(s)
	a.spent += projector.Work
	return figures, err
}

func (a *advisor) run(data *source.Dataset, line string) (*trial, error) {
	t := &trial{line: line, rows: data.Rows(), pricedLayout: pricedLayout{figures: estimate.Measure(data)}}
	for _, q := range a.queries {
		start := scan.Clock()
		result, err := q.Plan.Run(data, scan.Options{Profile: a.profile, MaxRows: 1, Budget: a.job.Budget()})
		if err != nil {
			return nil, err
		}
		t.millis = append(t.millis, scan.Millis(scan.Clock()-start))
		t.figures.Costs = append(t.figures.Costs, result.Cost)
		t.answers = append(t.answers, result.Answer)
	}
	return t, nil
}

// tryPresent measures the layout in use, and takes the reference from the table.
func (a *advisor) tryPresent() error {
	a.reference = &reference{checksum: a.table.Checksum()}
	own, err := a.job.Open(a.problem.Recipe)
	if err != nil {
		return err
	}
	if a.problem.Present != nil || own == nil {
		if err := a.try(cmp.Or(a.problem.Present, layout.New(format.Named("parquet"), a.table.Schema)), rolePresent); err != nil {
			return err
		}
		a.reference.answers = a.trials[0].answers
		return nil
	}
	t, err := a.run(own.Data, "input")
	if err != nil {
		return err
	}
	// The table was loaded from these files, so its checksum is theirs, unless it is a sample of them.
	t.roles = []string{rolePresent}
	if t.figures.Rows == int64(a.table.Len()) {
		t.checksum, a.reference.answers = a.reference.checksum, t.answers
	}
	t.pricedLayout = a.price(nil, estimate.More(a.realRows, t.figures))
	a.trials = append(a.trials, t)
	return nil
}

// agrees reports whether a trial holds the table's rows and gave the reference's answers.
func (a *advisor) agrees(t *trial) bool {
	if t.checksum == "" {
		return true
	}
	if a.reference.answers == nil {
		a.reference.answers = t.answers
	}
	sameAnswer := func(a, b scan.Answer) bool { return a.Fixed == b.Fixed }
	return t.checksum == a.reference.checksum && slices.EqualFunc(t.answers, a.reference.answers, sameAnswer)
}
