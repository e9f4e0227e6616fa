package api

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/starter"
	"github.com/scanlab/scanlab/core/lesson/sweep"
)

const (
	mostSweptLayouts = 10
	mostSweptQueries = 8
	largestConstant  = 1_000_000_000
	largestWeight    = 1_000_000
)

// SweepRequest ranks layouts over every value of the per-file constant. What it leaves out is chosen to suit the table.
type SweepRequest struct {
	Input
	Layouts []string     `json:"layouts,omitempty"`
	Queries []SweptQuery `json:"queries,omitempty"`
	// Constant is the cost of touching a file; the default is 120.
	Constant *float64 `json:"constant,omitempty"`
	// Unit is "cells", the default, or "bytes" for what a scan really reads.
	Unit string `json:"unit,omitempty"`
	// Baseline is the position of the layout that gains are counted from. The default is the first column layout.
	Baseline *int `json:"baseline,omitempty"`
}

// SweptQuery is a query, and how often it runs; the default is once.
type SweptQuery struct {
	SQL    string   `json:"sql"`
	Weight *float64 `json:"weight,omitempty"`
}

// SweptLayout is a layout, and what each query takes from it.
type SweptLayout struct {
	Layout  string        `json:"layout"`
	Label   string        `json:"label"`
	Files   int           `json:"files"`
	Touches []sweep.Touch `json:"touches"`
}

// SweepResult is the request, filled in, with a ranking for each query and then one for their weighted sum.
type SweepResult struct {
	Schema   []Column        `json:"schema"`
	Layouts  []SweptLayout   `json:"layouts"`
	Queries  []SweptQuery    `json:"queries"`
	Constant float64         `json:"constant"`
	InBytes  bool            `json:"inBytes"`
	Baseline int             `json:"baseline"`
	Rankings []sweep.Ranking `json:"rankings"`
	// Verdicts has a sentence for each ranking.
	Verdicts []string `json:"verdicts"`
}

// SweepOperations returns the operations of this lesson.
func SweepOperations() []Operation {
	return []Operation{
		Define("sweep", "Rank layouts for a workload at every value of a per-file cost", runSweep),
	}
}

func runSweep(c *Call, r SweepRequest) (SweepResult, error) {
	t, start, err := c.start(r.Input)
	if err != nil {
		return SweepResult{}, err
	}
	r.fillIn(start)
	problem, err := r.problem()
	if err != nil {
		return SweepResult{}, err
	}
	result := SweepResult{Schema: ColumnsOf(t.Schema), Queries: r.Queries, Constant: problem.Constant, InBytes: problem.InBytes}
	plans, specs, err := r.parse(t.Schema)
	if err != nil {
		return result, err
	}
	var labels []string
	for i, spec := range specs {
		swept := SweptLayout{Layout: r.Layouts[i], Label: sweep.Label(spec)}
		for q, plan := range plans {
			touch, err := c.touch(r.Recipe(), spec, r.Queries[q].SQL, plan)
			if _, inQuery := errors.AsType[*phrase.Mistake](err); inQuery {
				return result, InField(fmt.Sprint("queries.", q), err)
			} else if err != nil {
				return result, InField(fmt.Sprint("layouts.", i), err)
			}
			swept.Touches, swept.Files = append(swept.Touches, touch), touch.Stored
		}
		result.Layouts = append(result.Layouts, swept)
		labels = append(labels, swept.Label)
		problem.Touches = append(problem.Touches, swept.Touches)
	}
	problem.Baseline = OrElse(r.Baseline, max(0, slices.IndexFunc(specs, func(s *layout.Spec) bool { return s.Format.Columnar })))
	queries, total := problem.Solve()
	result.Baseline, result.Rankings = problem.Baseline, slices.Concat(queries, []sweep.Ranking{total})
	for _, ranking := range result.Rankings {
		result.Verdicts = append(result.Verdicts, ranking.Verdict(labels, problem.Constant))
	}
	return result, nil
}

func (r *SweepRequest) fillIn(start starter.Start) {
	if len(r.Layouts) == 0 {
		r.Layouts = []string{"csv", "parquet"}
		if len(start.Keys) > 0 {
			r.Layouts = append(r.Layouts, "parquet partition="+start.Keys[0])
		}
	}
	if len(r.Queries) == 0 {
		r.Queries = slices.Compact([]SweptQuery{{SQL: start.Narrow}, {SQL: start.Wide}})
	}
}

func (r *SweepRequest) problem() (sweep.Problem, error) {
	p := sweep.Problem{Constant: OrElse(r.Constant, 120), InBytes: r.Unit == "bytes"}
	switch baseline := OrElse(r.Baseline, 0); {
	case len(r.Layouts) > mostSweptLayouts:
		return p, InField("layouts", phrase.Errorf("at most %d layouts fit here", mostSweptLayouts))
	case len(r.Queries) > mostSweptQueries:
		return p, InField("queries", phrase.Errorf("at most %d queries fit here", mostSweptQueries))
	case p.Constant < 0 || p.Constant > largestConstant:
		return p, InField("constant", phrase.Errorf("the constant must be from 0 to %s", phrase.Count(largestConstant)))
	case !slices.Contains([]string{"", "cells", "bytes"}, r.Unit):
		return p, InField("unit", phrase.Errorf("the unit must be cells or bytes"))
	case baseline < 0 || baseline >= len(r.Layouts):
		return p, InField("baseline", phrase.Errorf("the baseline must be a layout's position, from 0 to %d", len(r.Layouts)-1))
	}
	for q := range r.Queries {
		weight := OrElse(r.Queries[q].Weight, 1)
		if weight < 0 || weight > largestWeight {
			return p, InField(fmt.Sprint("queries.", q, ".weight"), phrase.Errorf("a weight must be from 0 to %s", phrase.Count(largestWeight)))
		}
		r.Queries[q].Weight, p.Weights = &weight, append(p.Weights, weight)
	}
	if slices.Max(p.Weights) == 0 {
		return p, InField("queries", phrase.Errorf("give at least one query a weight above 0"))
	}
	return p, nil
}

func (r *SweepRequest) parse(schema table.Schema) (plans []*scan.Plan, specs []*layout.Spec, err error) {
	for q, query := range r.Queries {
		plan, err := scan.Prepare(query.SQL, schema)
		if err != nil {
			return nil, nil, InField(fmt.Sprint("queries.", q), err)
		}
		plans = append(plans, plan)
	}
	for i, line := range r.Layouts {
		spec, err := layout.Parse(line, schema)
		if err != nil {
			return nil, nil, InField(fmt.Sprint("layouts.", i), err)
		}
		specs = append(specs, spec)
	}
	return plans, specs, nil
}

// touch is cached, so that moving the constant or a weight scans nothing.
func (c *Call) touch(recipe catalog.Recipe, spec *layout.Spec, text string, plan *scan.Plan) (sweep.Touch, error) {
	return catalog.Cached(c.Job, fmt.Sprintf("touch %#v %q %q", recipe, spec, text), func() (sweep.Touch, int64, error) {
		built, err := c.Build(recipe, spec.String())
		if err != nil {
			return sweep.Touch{}, 0, err
		}
		touch, err := sweep.Measure(plan, built.Data, spec.Format.Columnar, scan.Options{
			Budget: c.Budget() / 2, Progress: c.Step(phrase.F("Scanning %s", built.Line)),
		})
		return touch, 0, err
	})
}
