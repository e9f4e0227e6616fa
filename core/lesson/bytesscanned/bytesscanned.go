// Package bytesscanned is the lesson on bytes scanned: one query on four setups.
//
//	           one file                folders
//	rows       the whole file          each opened file, whole
//	columns    footer + its chunks     each opened file's footer + its chunks
//
// The sizes come from real files, and the formula adds them up. Running the
// query through the meter checks the formula.
package bytesscanned

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/example"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/lesson/internal/defaults"
	"github.com/scanlab/scanlab/core/lesson/internal/partition"
)

// Operations returns the operations of this lesson.
func Operations() []api.Operation {
	return []api.Operation{
		api.Define("bytes", "Work out the bytes that a query reads from rows or columns, in one file or in folders", calculate),
	}
}

// Request sets the calculator. What it leaves out is chosen to suit the table.
type Request struct {
	api.Input
	// Columns names those to select. With none, the query counts rows.
	Columns *[]string `json:"columns,omitempty"`
	// Filter names the column to filter on, or is empty for no filter. From and To are included; an empty one is open.
	Filter *string `json:"filter,omitempty"`
	From   *string `json:"from,omitempty"`
	To     *string `json:"to,omitempty"`
	// Partition holds the folder keys, as partition= takes them.
	Partition *string `json:"partition,omitempty"`
	// Codec is that of the column files; the default is zstd.
	Codec string `json:"codec,omitempty"`
	// Statistics lets the reader skip row groups, as well as folders.
	Statistics bool `json:"statistics,omitempty"`
	// Run also runs the query on each setup, through the meter.
	Run bool `json:"run,omitempty"`
}

// Result is the calculator's settings, filled in, and its four setups.
type Result struct {
	Schema   []api.Column `json:"schema"`
	RowCount int          `json:"rowCount"`
	// Columns is those selected, and Keys is those of the folders.
	Columns []string `json:"columns"`
	Keys    []string `json:"keys"`
	Filter  string   `json:"filter"`
	From    string   `json:"from"`
	To      string   `json:"to"`
	SQL     string   `json:"sql"`
	// Named holds the positions of the columns that the query names, its filter's included.
	Named []int `json:"named"`
	// Setups holds rows in one file and in folders, and then columns likewise.
	Setups []Setup `json:"setups"`
	// Findings says what stands out. Its first sentence compares the setups.
	Findings []string `json:"lessons"`
}

func calculate(c *api.Call, r Request) (*Result, error) {
	t, suggested, err := defaults.Load(c, r.Input)
	if err != nil {
		return nil, err
	}
	result := &Result{Schema: api.ColumnsOf(t.Schema), RowCount: t.Len(), Columns: []string{}}
	selected, err := r.selected(t.Schema, suggested.Column)
	if err != nil {
		return nil, api.InField("columns", err)
	}
	for _, column := range selected {
		result.Columns = append(result.Columns, t.Schema[column].Name)
	}
	filter, err := r.filter(t, suggested.Filter)
	if err != nil {
		return nil, api.InField("filter", err)
	}
	where, err := filter.Where(t.Schema)
	if err != nil {
		return nil, api.InField("range", err)
	}
	if where != "" || api.OrElse(r.Filter, "") != "" {
		result.Filter = t.Schema[filter.Column].Name
		result.From = filter.From
		result.To = filter.To
	}
	result.SQL = "SELECT " + selectList(t.Schema, selected) + " FROM t" + where
	plan, err := scan.Prepare(result.SQL, t.Schema)
	if err != nil {
		return nil, api.InField("filter", err)
	}
	rows, columns, err := r.layouts(t.Schema, suggested.Partition())
	if err != nil {
		return nil, err
	}
	calc := calculator{job: c.Job, recipe: r.Recipe(), plan: plan, statistics: r.Statistics, run: r.Run}
	result.Setups, err = calc.setups(rows, columns)
	if err != nil {
		return nil, api.InField("partition", err)
	}
	result.Named = append([]int{}, plan.Columns...)
	result.Keys = partition.Keys(rows)
	result.Findings = findings(result.Setups, len(plan.Columns) == len(t.Schema), where != "")
	return result, nil
}

// selected returns the columns to select in the table's order, each once.
func (r Request) selected(schema types.Schema, suggested int) (columns []int, err error) {
	names := api.OrElse(r.Columns, []string{schema[suggested].Name})
	if slices.Contains(names, "*") && schema.Index("*") < 0 {
		names = schema.Names()
	}
	for _, name := range names {
		column, err := schema.Find(name)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	slices.Sort(columns)
	return slices.Compact(columns), nil
}

// selectList counts the rows where there are no columns.
func selectList(schema types.Schema, columns []int) string {
	switch len(columns) {
	case 0:
		return "count(*)"
	case len(schema):
		return "*"
	}
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = sql.Name(schema[column].Name)
	}
	return strings.Join(names, ", ")
}

func (r Request) filter(t *table.Table, suggested example.Filter) (example.Filter, error) {
	hasRange := r.From != nil || r.To != nil
	column := suggested.Column
	switch {
	case r.Filter == nil && !hasRange:
		return suggested, nil
	case r.Filter != nil && *r.Filter == "":
		return example.Filter{}, nil
	case r.Filter != nil:
		var err error
		column, err = t.Schema.Find(*r.Filter)
		if err != nil {
			return example.Filter{}, err
		}
	}
	if !hasRange {
		return example.TypicalFilter(t, column), nil
	}
	from := api.OrElse(r.From, "")
	return example.Filter{Column: column, From: from, To: api.OrElse(r.To, from)}, nil
}

// layouts returns the row layout and the column layout, both in folders.
func (r Request) layouts(schema types.Schema, suggestedKeys string) (rows, columns *layout.Spec, err error) {
	compression, err := codec.Parse(cmp.Or(r.Codec, "zstd"))
	if err != nil {
		return nil, nil, api.InField("codec", err)
	}
	keys := api.OrElse(r.Partition, suggestedKeys)
	rows, err = partition.Parse("csv", keys, schema)
	if err != nil {
		return nil, nil, api.InField("partition", err)
	}
	columns, err = partition.Parse("parquet codec="+compression.String(), keys, schema)
	return rows, columns, api.InField("partition", err)
}
