package estimate

import (
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
)

// CanMock reports whether a layout's figures can be estimated without a scale model.
func CanMock(s *layout.Spec) bool { return layout.Takes(s.Format, "rowgroup") }

// Project returns the figures of a layout of any format for the real table.
// For a layout that can't be mocked, measured must hold the figures of its scale model.
func Project(subject Subject, s *layout.Spec, measured Figures, budget int64) (Figures, error) {
	if CanMock(s) && subject.Rows.Len() > 0 {
		ordered := func(s *layout.Spec) table.View { return layout.Order(subject.Rows, s) }
		return NewProjector(subject, s).Model(s, Projected, ordered).Estimate(s)
	}
	subject.Rows = Share(subject.Rows, 0.5)
	half, err := ScaleModel(subject, s, budget)
	if err != nil {
		return half, err
	}
	return Extend(subject.RealRows, half, measured), nil
}

// NewProjector returns an estimator with a large enough sample and probes for Projected models of a layout.
func NewProjector(subject Subject, s *layout.Spec) *Estimator {
	// Past this many row groups, a mock of each would take too long.
	const mostGroups = 20_000
	subject.Priced = nil
	subject.SampleRows = 300_000
	subject.ProbeRows = 1 << 17
	subject.MockRows = mostGroups * int64(s.LargestGroup())
	return New(subject)
}

// ScaleModel builds the subject's rows into as many files and row groups as the real table would have, and scans them.
func ScaleModel(subject Subject, s *layout.Spec, budget int64) (Figures, error) {
	data, err := layout.Build(subject.Rows, s.Scaled(float64(subject.Rows.Len())/float64(subject.RealRows)), budget, nil)
	if err != nil {
		return Figures{}, err
	}
	figures := Measure(data)
	for _, plan := range subject.Plans {
		result, err := plan.Run(data, scan.Options{Profile: subject.Profile, MaxRows: 1, Budget: budget})
		if err != nil {
			return figures, err
		}
		figures.Costs = append(figures.Costs, result.Cost)
	}
	return figures, nil
}
