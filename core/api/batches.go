package api

import (
	"cmp"
	"math"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/typed"
	"github.com/scanlab/scanlab/core/lesson/batches"
	"github.com/scanlab/scanlab/core/lesson/stopwatch"
)

// BatchesRequest times a sum a row at a time and in batches. The default input is sample:sales.
type BatchesRequest struct {
	Input
	Column string `json:"column,omitempty"`
	// AtLeast adds a filter that drops smaller values.
	AtLeast string `json:"atLeast,omitempty"`
	Sizes   []int  `json:"sizes,omitempty"`
	// Runs is how many runs each median is of; the default is 7.
	Runs int `json:"runs,omitempty"`
}

// BatchesResult is the race, and the columns that could be summed.
type BatchesResult struct {
	batches.Race
	Column  string   `json:"column"`
	Columns []string `json:"columns"`
}

// BatchesOperations returns the operations of this lesson.
func BatchesOperations() []Operation {
	return []Operation{
		Define("batches", "Time one sum a row at a time and in batches of several sizes", raceBatches),
	}
}

func raceBatches(c *Call, r BatchesRequest) (_ *BatchesResult, err error) {
	setup := batches.Setup{Sizes: batches.DefaultSizes}
	if setup.Method, err = stopwatch.WithRuns(r.Runs); err != nil {
		return nil, InField("runs", err)
	}
	if r.Sizes != nil {
		if setup.Sizes, err = batches.CheckSizes(r.Sizes); err != nil {
			return nil, InField("sizes", err)
		}
	}
	r.Input.Input = cmp.Or(r.Input.Input, salesInput)
	if r.Input.Input == salesInput {
		r.Column = cmp.Or(r.Column, "amount_cents")
	}
	rows, err := c.FirstRows(r.Input, batches.MaxRows)
	if err != nil {
		return nil, err
	}
	column, err := summedColumn(rows.Schema, r.Column)
	if err != nil {
		return nil, err
	}
	setup.Field = rows.Schema[column]
	if text := strings.TrimSpace(r.AtLeast); text != "" {
		least, ok := setup.Field.Type.Parse([]byte(typed.Respell(text)))
		setup.Least = &least
		if !ok || math.IsNaN(least.Float) {
			return nil, InField("atLeast", phrase.Errorf("%q is not a value of %s, whose type is %s", text, setup.Field.Name, setup.Field.Type))
		}
	}
	var values table.Vector
	rows.Read(column, &values)
	race, err := setup.Run(values.Flat(new(table.Vector)), c.Step(phrase.T("Timing the sums")))
	if err != nil {
		return nil, InField("column", err)
	}
	out := &BatchesResult{Race: *race, Column: setup.Field.Name}
	for _, f := range rows.Schema {
		if batches.Summable(f.Type) {
			out.Columns = append(out.Columns, f.Name)
		}
	}
	return out, nil
}

func summedColumn(schema table.Schema, name string) (int, error) {
	column := LastColumn(schema, batches.Summable)
	if column < 0 {
		return 0, InField("input", phrase.Errorf("this table has no column of numbers to add up"))
	}
	if name == "" {
		return column, nil
	}
	column, err := schema.Find(name)
	if err == nil && !batches.Summable(schema[column].Type) {
		err = phrase.Errorf("%s is of type %s, which can't be added up here; choose another column", name, schema[column].Type)
	}
	return column, InField("column", err)
}
