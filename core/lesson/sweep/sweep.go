// Package sweep is the lesson that asks how much a ranking of layouts depends on one assumed number.
//
//	cost = files touched × constant + amount read
//
// The amount is cells in the model, or measured bytes. Each cost is a straight
// line in the constant, so the winner changes only where two lines cross.
package sweep

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/example"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/lesson/internal/defaults"
)

const (
	maxLayouts      = 10
	maxQueries      = 8
	defaultConstant = 120
	maxConstant     = 1_000_000_000
	maxWeight       = 1_000_000
)

// Operations returns the operations of this lesson.
func Operations() []api.Operation {
	return []api.Operation{
		api.Define("sweep", "Rank layouts for a workload at every value of a per-file cost", rankLayouts),
	}
}

// Request ranks layouts over every value of the per-file constant. What it leaves out is chosen to suit the table.
type Request struct {
	api.Input
	Layouts []string `json:"layouts,omitempty"`
	Queries []Query  `json:"queries,omitempty"`
	// Constant is the cost of touching a file; the default is 120.
	Constant *float64 `json:"constant,omitempty"`
	// Unit is "cells", the default, or "bytes" for what a scan really reads.
	Unit string `json:"unit,omitempty"`
	// Baseline is the position of the layout that gains are counted from. The default is the first column layout.
	Baseline *int `json:"baseline,omitempty"`
}

// Query is a query, and how often it runs; the default is once.
type Query struct {
	SQL    string   `json:"sql"`
	Weight *float64 `json:"weight,omitempty"`
}

// Layout is a layout, and what each query takes from it.
type Layout struct {
	Layout  string  `json:"layout"`
	Label   string  `json:"label"`
	Files   int     `json:"files"`
	Touches []Touch `json:"touches"`
}

// Result is the request, filled in, with a ranking for each query and then one for their weighted sum.
type Result struct {
	Schema   []api.Column `json:"schema"`
	Layouts  []Layout     `json:"layouts"`
	Queries  []Query      `json:"queries"`
	Constant float64      `json:"constant"`
	InBytes  bool         `json:"inBytes"`
	Baseline int          `json:"baseline"`
	Rankings []Ranking    `json:"rankings"`
	// Verdicts has a sentence for each ranking.
	Verdicts []string `json:"verdicts"`
}

func rankLayouts(c *api.Call, r Request) (*Result, error) {
	t, suggested, err := defaults.Load(c, r.Input)
	if err != nil {
		return nil, err
	}
	r.fillIn(suggested)
	if err := r.check(); err != nil {
		return nil, err
	}
	plans, specs, err := r.parse(t.Schema)
	if err != nil {
		return nil, err
	}
	layouts, err := r.measure(c, plans, specs)
	if err != nil {
		return nil, err
	}
	firstColumnar := max(0, slices.IndexFunc(specs, func(s *layout.Spec) bool { return s.Format.Columnar }))
	p := problem{constant: *r.Constant, inBytes: r.Unit == "bytes", baseline: api.OrElse(r.Baseline, firstColumnar)}
	for _, query := range r.Queries {
		p.weights = append(p.weights, *query.Weight)
	}
	for _, l := range layouts {
		p.touches = append(p.touches, l.Touches)
	}
	rankings, total := p.solve()
	result := &Result{
		Schema:   api.ColumnsOf(t.Schema),
		Layouts:  layouts,
		Queries:  r.Queries,
		Constant: p.constant,
		InBytes:  p.inBytes,
		Baseline: p.baseline,
		Rankings: append(rankings, total),
	}
	for _, ranking := range result.Rankings {
		result.Verdicts = append(result.Verdicts, ranking.verdict(layouts, p.constant))
	}
	return result, nil
}

// fillIn gives the request all its defaults but the baseline, which depends on the parsed layouts.
func (r *Request) fillIn(suggested example.Defaults) {
	if len(r.Layouts) == 0 {
		r.Layouts = []string{"csv", "parquet"}
		if len(suggested.Keys) > 0 {
			r.Layouts = append(r.Layouts, "parquet partition="+suggested.Keys[0])
		}
	}
	if len(r.Queries) == 0 {
		r.Queries = slices.Compact([]Query{{SQL: suggested.Narrow}, {SQL: suggested.Wide}})
	}
	for q, query := range r.Queries {
		r.Queries[q].Weight = new(api.OrElse(query.Weight, 1))
	}
	r.Constant = new(api.OrElse(r.Constant, defaultConstant))
}

func (r *Request) check() error {
	baseline := api.OrElse(r.Baseline, 0)
	switch {
	case len(r.Layouts) > maxLayouts:
		return api.InField("layouts", phrase.Errorf("at most %d layouts fit here", maxLayouts))
	case len(r.Queries) > maxQueries:
		return api.InField("queries", phrase.Errorf("at most %d queries fit here", maxQueries))
	case *r.Constant < 0 || *r.Constant > maxConstant:
		return api.InField("constant", phrase.Errorf("the constant must be from 0 to %s", phrase.Count(maxConstant)))
	case !slices.Contains([]string{"", "cells", "bytes"}, r.Unit):
		return api.InField("unit", phrase.Errorf("the unit must be cells or bytes"))
	case baseline < 0 || baseline >= len(r.Layouts):
		return api.InField("baseline", phrase.Errorf("the baseline must be a layout's position, from 0 to %d", len(r.Layouts)-1))
	}
	for q, query := range r.Queries {
		if *query.Weight < 0 || *query.Weight > maxWeight {
			field := fmt.Sprint("queries.", q, ".weight")
			return api.InField(field, phrase.Errorf("a weight must be from 0 to %s", phrase.Count(maxWeight)))
		}
	}
	if !slices.ContainsFunc(r.Queries, func(query Query) bool { return *query.Weight > 0 }) {
		return api.InField("queries", phrase.Errorf("give at least one query a weight above 0"))
	}
	return nil
}

func (r *Request) parse(schema types.Schema) (plans []*scan.Plan, specs []*layout.Spec, err error) {
	for q, query := range r.Queries {
		plan, err := scan.Prepare(query.SQL, schema)
		if err != nil {
			return nil, nil, api.InField(fmt.Sprint("queries.", q), err)
		}
		plans = append(plans, plan)
	}
	for i, line := range r.Layouts {
		spec, err := layout.Parse(line, schema)
		if err != nil {
			return nil, nil, api.InField(fmt.Sprint("layouts.", i), err)
		}
		specs = append(specs, spec)
	}
	return plans, specs, nil
}

// measure runs every query on every layout.
func (r *Request) measure(c *api.Call, plans []*scan.Plan, specs []*layout.Spec) (layouts []Layout, err error) {
	for i, spec := range specs {
		l := Layout{Layout: r.Layouts[i], Label: labelOf(spec)}
		for q, plan := range plans {
			touch, err := touchOf(c.Job, r.Recipe(), spec, r.Queries[q].SQL, plan)
			if _, inQuery := errors.AsType[*phrase.Mistake](err); inQuery {
				return nil, api.InField(fmt.Sprint("queries.", q), err)
			} else if err != nil {
				return nil, api.InField(fmt.Sprint("layouts.", i), err)
			}
			l.Touches = append(l.Touches, touch)
			l.Files = touch.Stored
		}
		layouts = append(layouts, l)
	}
	return layouts, nil
}
