package api

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/strip"
)

// StripRequest lays a table's first rows out by rows and by columns. Without an input it uses nine order lines.
type StripRequest struct {
	Input
	// Work is "sum" (the default), "lookup" or "insert".
	Work string `json:"work,omitempty"`
	// Rows is how many rows are stored; the next is the one to insert.
	Rows *int `json:"rows,omitempty"`
	// Block is the cells in a block. The default is those of one row.
	Block *int `json:"block,omitempty"`
	// Columns names those to sum. The default is the last column of numbers.
	Columns []string `json:"columns,omitempty"`
	// Row is the one to look up, from 1.
	Row *int `json:"row,omitempty"`
}

// StripResult is the strips, with the request's defaults filled in.
type StripResult struct {
	strip.Strips
	Columns []string `json:"columns"`
	// Hidden counts the table's columns that are left out.
	Hidden   int      `json:"hidden"`
	Summed   []string `json:"summed"`
	Rows     int      `json:"rows"`
	MostRows int      `json:"mostRows"`
	Block    int      `json:"block"`
	Row      int      `json:"row"`
}

// StripOperations returns the operations of this lesson.
func StripOperations() []Operation {
	return []Operation{
		Define("strip", "Lay a few rows out by rows and by columns, and count the blocks that work on them touches", drawStrips),
	}
}

func drawStrips(c *Call, r StripRequest) (*StripResult, error) {
	work := strip.Work(cmp.Or(r.Work, string(strip.Sum)))
	if !slices.Contains(strip.Works, work) {
		return nil, InField("work", phrase.Errorf("the work is sum, lookup or insert"))
	}
	all, err := c.stripRows(r.Input)
	if err != nil {
		return nil, InField("input", err)
	}
	shown := make([]int, min(len(all.Schema), strip.MaxColumns))
	for i := range shown {
		shown[i] = i
	}
	view := all.Project(shown)
	out := &StripResult{Columns: view.Schema.Names(), Hidden: len(all.Schema) - len(shown), MostRows: view.Len() - 1}
	if out.Rows, err = NumberOr("rows", r.Rows, min(8, out.MostRows), 1, out.MostRows); err != nil {
		return nil, err
	}
	if out.Block, err = NumberOr("block", r.Block, len(shown), 1, 48); err != nil {
		return nil, err
	}
	if out.Row, err = NumberOr("row", r.Row, (out.Rows+1)/2, 1, out.Rows); err != nil {
		return nil, err
	}
	setup := strip.Setup{View: view.Slice(0, out.Rows+1), BlockCells: out.Block, Row: out.Row - 1}
	for _, name := range r.Columns {
		column, err := view.Schema.Find(name)
		if err != nil {
			return nil, InField("columns", err)
		}
		setup.Columns = append(setup.Columns, column)
	}
	setup.Columns = slices.Compact(slices.Sorted(slices.Values(setup.Columns)))
	if len(setup.Columns) == 0 {
		setup.Columns = []int{max(0, LastColumn(view.Schema, table.Type.IsNumber))}
	}
	out.Strips, out.Summed = *setup.Draw(work), view.Project(setup.Columns).Schema.Names()
	return out, nil
}

func (c *Call) stripRows(in Input) (table.View, error) {
	if in.Input == "" {
		lines, err := strip.Lines()
		if err != nil {
			return table.View{}, err
		}
		return lines.View(), nil
	}
	rows, err := c.FirstRows(in, strip.MaxRows+1)
	if err == nil && rows.Len() < 2 {
		err = phrase.Errorf("this needs a table of at least two rows: one to store and one to insert")
	}
	return rows, err
}
