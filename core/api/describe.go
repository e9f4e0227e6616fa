package api

import (
	"github.com/scanlab/scanlab/core/engine/example"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// DescribeRequest asks what an input holds.
type DescribeRequest struct {
	Input
	// Rows is how many first rows to return.
	Rows int `json:"rows,omitempty"`
}

// Description is a table's schema and first rows, with things to try on it.
type Description struct {
	Columns  []Column    `json:"columns"`
	Rows     [][]*string `json:"rows"`
	RowCount int64       `json:"rowCount"`
	// Format, Files and StoredBytes describe the input's own files. A sample has none.
	Format      string `json:"format"`
	Files       int    `json:"files"`
	StoredBytes int64  `json:"storedBytes"`
	// Notes say how the files were read.
	Notes []source.Fact `json:"notes"`
	// Examples holds at least one; the first is the one to open on.
	Examples []example.Example `json:"examples"`
}

// Column is a column of a table or of an answer.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// SQL is the name as a query or a layout line has it, quoted where it must be.
	SQL string `json:"sql"`
	// Family is "number", "date", "timestamp", "text" or "other".
	Family string `json:"family"`
}

func describe(c *Call, r DescribeRequest) (*Description, error) {
	if _, err := c.InputSchema(r.Input); err != nil {
		return nil, err
	}
	head, err := c.Head(r.Recipe(), max(min(r.Rows, MaxFirstRows), example.Rows))
	if err != nil {
		return nil, InField("input", err)
	}
	d := &Description{
		Columns:  ColumnsOf(head.Rows.Schema),
		RowCount: head.Total,
		Notes:    []source.Fact{},
		Examples: example.For(r.Input.Input, head.Rows, head.Total),
	}
	in := head.Input
	if in != nil {
		d.Format = in.Format
		d.Files = len(in.Data.Files)
		d.StoredBytes = in.Data.Size()
		d.Notes = append(d.Notes, in.Notes...)
	}
	first := vector.NewBatch(len(d.Columns))
	head.Rows.Slice(0, max(0, r.Rows)).ReadAll(first)
	d.Rows, err = RowsOf(first, c.Budget())
	return d, err
}

// ColumnsOf describes the columns of a schema.
func ColumnsOf(schema types.Schema) []Column {
	columns := make([]Column, len(schema))
	for i, f := range schema {
		columns[i] = Column{Name: f.Name, Type: f.Type.String(), SQL: sql.Name(f.Name), Family: familyOf(f.Type)}
	}
	return columns
}

func familyOf(t types.Type) string {
	switch {
	case t.IsNumber():
		return "number"
	case t.Kind == types.Date, t.Kind == types.Timestamp, t.Kind == types.Text:
		return types.Of(t.Kind).String()
	}
	return "other"
}
