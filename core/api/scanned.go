package api

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/scanned"
	"github.com/scanlab/scanlab/core/lesson/starter"
)

// BytesRequest sets the bytes-scanned calculator. What it leaves out is chosen to suit the table.
type BytesRequest struct {
	Input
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

// BytesResult is the calculator's settings, filled in, and its four setups.
type BytesResult struct {
	Schema   []Column `json:"schema"`
	RowCount int      `json:"rowCount"`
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
	Setups  []scanned.Setup `json:"setups"`
	Lessons []string        `json:"lessons"`
}

// ScannedOperations returns the operations of this lesson.
func ScannedOperations() []Operation {
	return []Operation{
		Define("bytes", "Work out the bytes that a query reads from rows or columns, in one file or in folders", calculateBytes),
	}
}

func calculateBytes(c *Call, r BytesRequest) (BytesResult, error) {
	t, start, err := c.start(r.Input)
	if err != nil {
		return BytesResult{}, err
	}
	result := BytesResult{Schema: ColumnsOf(t.Schema), RowCount: t.Len(), Columns: []string{}}
	selected, err := r.selected(t.Schema, start)
	if err != nil {
		return result, InField("columns", err)
	}
	for _, column := range selected {
		result.Columns = append(result.Columns, t.Schema[column].Name)
	}
	filter, err := r.filter(t, start)
	if err != nil {
		return result, InField("filter", err)
	}
	where, err := filter.Where(t.Schema)
	if err != nil {
		return result, InField("range", err)
	}
	if where != "" || OrElse(r.Filter, "") != "" {
		result.Filter = t.Schema[filter.Column].Name
		result.From = filter.From
		result.To = filter.To
	}
	result.SQL = scanned.Query(t.Schema, selected, where)
	plan, err := scan.Prepare(result.SQL, t.Schema)
	if err != nil {
		return result, InField("filter", err)
	}
	compression, err := codec.Parse(cmp.Or(r.Codec, "zstd"))
	if err != nil {
		return result, InField("codec", err)
	}
	keys := OrElse(r.Partition, start.Partition())
	rows, err := starter.Partitioned("csv", keys, t.Schema)
	if err != nil {
		return result, InField("partition", err)
	}
	columns, err := starter.Partitioned("parquet codec="+compression.String(), keys, t.Schema)
	if err != nil {
		return result, InField("partition", err)
	}
	calculator := scanned.Calculator{Job: c.Job, Recipe: r.Recipe(), Plan: plan, Statistics: r.Statistics, Run: r.Run}
	if result.Setups, err = calculator.Setups(*rows, *columns); err != nil {
		return result, InField("partition", err)
	}
	result.Named = append([]int{}, plan.Columns...)
	result.Keys, result.Lessons = starter.Keys(rows), scanned.Lessons(result.Setups, len(plan.Columns) == len(t.Schema), where != "")
	return result, nil
}

func (r BytesRequest) selected(schema table.Schema, start starter.Start) (columns []int, err error) {
	for _, name := range OrElse(r.Columns, []string{schema[start.Measure].Name}) {
		if name == "*" && schema.Index(name) < 0 {
			return BytesRequest{Columns: new(schema.Names())}.selected(schema, start)
		}
		column, err := schema.Find(name)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	slices.Sort(columns)
	return slices.Compact(columns), nil
}

func (r BytesRequest) filter(t *table.Table, start starter.Start) (f starter.Filter, err error) {
	switch {
	case r.Filter == nil:
		f = start.Filter
	case *r.Filter == "":
		return f, nil
	default:
		if f.Column, err = t.Schema.Find(*r.Filter); err != nil {
			return f, err
		}
		if r.From == nil && r.To == nil {
			f = starter.Typical(t, f.Column)
		}
	}
	if r.From != nil || r.To != nil {
		f.From = OrElse(r.From, "")
		f.To = OrElse(r.To, f.From)
	}
	return f, nil
}
