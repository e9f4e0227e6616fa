package api

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/pruning"
	"github.com/scanlab/scanlab/core/lesson/stopwatch"
)

const (
	salesInput = "sample:sales"
	inputOrder = "input"
)

// PruningRequest runs a query on a Parquet file. What it leaves out is chosen to suit the table; the default input is sample:sales.
type PruningRequest struct {
	Input
	SQL string `json:"sql,omitempty"`
	// Sort is as in a layout line, or "input" for the input's order. The default suits the table's example query, whatever SQL says.
	Sort      string `json:"sort,omitempty"`
	GroupRows *int   `json:"groupRows,omitempty"`
	// Codec is gzip by default.
	Codec string `json:"codec,omitempty"`
	// Column is the one whose ranges are drawn.
	Column string `json:"column,omitempty"`
}

// PruningSetup is a request with its defaults filled in.
type PruningSetup struct {
	SQL       string   `json:"sql"`
	Sort      string   `json:"sort"`
	GroupRows int      `json:"groupRows"`
	Column    string   `json:"column"`
	Columns   []Column `json:"columns"`
	RowCount  int      `json:"rowCount"`
	// LeastGroupRows is the smallest group that is drawn.
	LeastGroupRows int `json:"leastGroupRows"`
}

// RangesResult sets each row group's range against the filter.
type RangesResult struct {
	Setup PruningSetup `json:"setup"`
	pruning.GroupRanges
}

// ReconcileRequest runs the query on CSV, and on sorted and shuffled Parquet.
type ReconcileRequest struct {
	PruningRequest
	// Timed also times each query.
	Timed bool `json:"timed,omitempty"`
}

// ReconcileResult is each layout's cost, control totals and checksum.
type ReconcileResult struct {
	Setup PruningSetup `json:"setup"`
	pruning.Reconciliation
}

// RedesignRequest tries a tempting change.
type RedesignRequest struct {
	PruningRequest
	// Redesign is "drop", "shuffle", "unfiltered", "timing" or "rewrite".
	Redesign string `json:"redesign"`
}

// RedesignResult is what the change's check found.
type RedesignResult struct {
	Setup PruningSetup `json:"setup"`
	pruning.Redesign
}

// PruningOperations returns the operations of this lesson.
func PruningOperations() []Operation {
	return []Operation{
		Define("ranges", "Set each row group's minimum and maximum against a query's filter", drawRanges),
		Define("reconcile", "Check that CSV, sorted and shuffled files give the same answer, totals and checksum", reconcile),
		Define("redesign", "Make one of five tempting changes to a layout, and run its check", redesign),
	}
}

func drawRanges(c *Call, r PruningRequest) (*RangesResult, error) {
	e, setup, err := c.pruningExperiment(r)
	if err != nil {
		return nil, err
	}
	ranges, err := e.Ranges(e.Spec.Schema.Index(setup.Column))
	if err != nil {
		return nil, BlameScan(err)
	}
	return &RangesResult{setup, *ranges}, nil
}

func reconcile(c *Call, r ReconcileRequest) (*ReconcileResult, error) {
	e, setup, err := c.pruningExperiment(r.PruningRequest)
	if err != nil {
		return nil, err
	}
	var method *stopwatch.Method
	if r.Timed {
		method = &stopwatch.Usual
	}
	result, err := e.Reconcile(method)
	if err != nil {
		return nil, BlameScan(err)
	}
	return &ReconcileResult{setup, *result}, nil
}

func redesign(c *Call, r RedesignRequest) (*RedesignResult, error) {
	if pruning.Redesigns()[r.Redesign] == nil {
		return nil, InField("redesign", phrase.Errorf("the redesigns are %s", strings.Join(slices.Sorted(maps.Keys(pruning.Redesigns())), ", ")))
	}
	e, setup, err := c.pruningExperiment(r.PruningRequest)
	if err != nil {
		return nil, err
	}
	result, err := e.Try(r.Redesign)
	if err != nil {
		return nil, BlameScan(err)
	}
	return &RedesignResult{setup, *result}, nil
}

func (c *Call) pruningExperiment(r PruningRequest) (e *pruning.Experiment, setup PruningSetup, err error) {
	r.Input.Input = cmp.Or(r.Input.Input, salesInput)
	if _, err := c.FirstRows(r.Input, 1); err != nil {
		return nil, setup, err
	}
	t, start, err := c.start(r.Input)
	if err != nil {
		return nil, setup, err
	}
	e = &pruning.Experiment{Job: c.Job, Recipe: r.Recipe(), SQL: pruning.SalesSQL, Totals: pruning.SalesTotals}
	if r.Input.Input != salesInput {
		e.SQL, e.Totals = start.Sum, pruning.DefaultTotals(t.Schema)
	}
	// The file keeps its order when the query changes, so the default order follows the example.
	sortedBy := 0
	if example, err := scan.Prepare(e.SQL, t.Schema); err == nil {
		sortedBy = pruning.FirstFiltered(example)
	}
	e.SQL = cmp.Or(r.SQL, e.SQL)
	plan, err := scan.Prepare(e.SQL, t.Schema)
	if err != nil {
		return nil, setup, InField("sql", err)
	}
	setup = PruningSetup{SQL: e.SQL, Columns: ColumnsOf(t.Schema), RowCount: t.Len(), LeastGroupRows: pruning.LeastGroupRows(t.Len())}
	if clash := t.Schema.Index(inputOrder); clash >= 0 && setup.Columns[clash].SQL == inputOrder {
		setup.Columns[clash].SQL = `"` + inputOrder + `"`
	}
	column := pruning.FirstFiltered(plan)
	setup.Sort = cmp.Or(r.Sort, setup.Columns[sortedBy].SQL)
	if r.Column != "" {
		if column, err = t.Schema.Find(r.Column); err != nil {
			return nil, setup, InField("column", err)
		}
	}
	setup.Column = t.Schema[column].Name
	if setup.GroupRows, err = NumberOr("groupRows", r.GroupRows, pruning.DefaultGroupRows(t.Len()), setup.LeastGroupRows, 10_000_000); err != nil {
		return nil, setup, err
	}
	e.Spec, err = pruningLayout(t.Schema, setup, cmp.Or(r.Codec, "gzip"))
	return e, setup, err
}

func pruningLayout(schema table.Schema, setup PruningSetup, codecName string) (*layout.Spec, error) {
	line := "parquet"
	if setup.Sort != inputOrder {
		line = "parquet sort=" + setup.Sort
	}
	sorted, err := layout.Parse(line, schema)
	if err != nil {
		// Its place in the line would mean nothing in the field.
		return nil, &Error{Message: err.Error(), Field: "sort"}
	}
	spec := layout.New(sorted.Format, schema)
	spec.Sort, spec.GroupRows = sorted.Sort, setup.GroupRows
	spec.Codec, err = codec.Parse(codecName)
	return spec, InField("codec", err)
}
