// Package strip lays a few rows out cell by cell, by rows and by columns, and
// marks the blocks that a piece of work touches.
//
//	by rows     │ a1 b1 c1 │ a2 b2 c2 │ a3 b3 c3 │ a4 b4 c4 │
//	by columns  │ a1 a2 a3 │ a4       │ b1 b2 b3 │ b4       │ c1 c2 c3 │ c4 │
//
// It is a model: all cells are the same size, a block is read or written whole,
// each column starts a block of its own, and a lookup knows its row's position.
package strip

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
)

// The most that a strip draws.
const (
	MaxRows    = 24
	MaxColumns = 12
)

// The large table that the model is also worked out for.
const (
	largeRows       = 1_000_000
	largeBlockCells = 1000
)

// Work is a kind of work: "sum", "lookup" or "insert".
type Work string

// The kinds of work.
const (
	Sum    Work = "sum"    // Some columns of every row.
	Lookup Work = "lookup" // Every column of one row.
	Insert Work = "insert" // A new last row.
)

// Works lists the kinds of work.
var Works = []Work{Sum, Lookup, Insert}

// Setup is a small table and what to do with it. The view's last row is the one to insert.
type Setup struct {
	View       table.View
	BlockCells int
	Columns    []int // Those to sum.
	Row        int   // The one to look up, from 0.
}

// Strips is one piece of work on both layouts. Every figure is modelled.
type Strips struct {
	Statement string `json:"statement"`
	// Values holds the table's cells as text, row by row.
	Values    [][]string `json:"values"`
	ByRows    []Block    `json:"byRows"`
	ByColumns []Block    `json:"byColumns"`
	// Costs has an entry for each kind of work. LargeCosts is the same for LargeRows rows in blocks of LargeBlockCells.
	Costs           []Cost `json:"costs"`
	LargeCosts      []Cost `json:"largeCosts"`
	LargeRows       int    `json:"largeRows"`
	LargeBlockCells int    `json:"largeBlockCells"`
	Summary         string `json:"summary"`
}

// Block is the cells that are read or written together.
type Block struct {
	Touched bool   `json:"touched"`
	Cells   []Cell `json:"cells"`
}

// Cell is a place in Values.
type Cell struct {
	Row    int  `json:"row"`
	Column int  `json:"column"`
	Needed bool `json:"needed"`
}

// Cost is what one kind of work touches.
type Cost struct {
	Work      Work    `json:"work"`
	Needed    int     `json:"needed"` // Cells.
	ByRows    Touches `json:"byRows"`
	ByColumns Touches `json:"byColumns"`
}

// Touches counts the blocks touched, and the cells that are in them.
type Touches struct {
	Blocks int `json:"blocks"`
	Cells  int `json:"cells"`
}

// Draw lays out both strips for one kind of work.
func (s Setup) Draw(work Work) *Strips {
	small := model{s.View.Len() - 1, len(s.View.Schema), s.BlockCells, s.Columns, s.Row}
	large := model{largeRows, small.columns, largeBlockCells, s.Columns, s.Row}
	out := &Strips{LargeRows: largeRows, LargeBlockCells: largeBlockCells}
	for _, w := range Works {
		out.Costs, out.LargeCosts = append(out.Costs, small.cost(w)), append(out.LargeCosts, large.cost(w))
	}
	shown := small.during(work)
	out.ByRows, out.ByColumns = shown.blocks(work, false), shown.blocks(work, true)
	batch := table.NewBatch(small.columns)
	s.View.ReadAll(batch)
	for row := range shown.rows {
		cells := make([]string, len(batch))
		for column, v := range batch {
			cells[column] = "NULL"
			if !v.IsNull(row) {
				cells[column] = string(v.AppendText(nil, row))
			}
		}
		out.Values = append(out.Values, cells)
	}
	out.Statement, out.Summary = s.statement(work, batch), summary(small.cost(work))
	return out
}

func (s Setup) statement(work Work, batch []*table.Vector) string {
	literal := func(row, column int) string {
		if batch[column].IsNull(row) {
			return "NULL"
		}
		return sql.Literal(batch[column].Type, batch[column].Value(row))
	}
	var terms []string
	switch work {
	case Lookup:
		return "SELECT * FROM t WHERE " + s.identify(literal)
	case Insert:
		for column := range batch {
			terms = append(terms, literal(s.View.Len()-1, column))
		}
		return "INSERT INTO t VALUES (" + strings.Join(terms, ", ") + ")"
	}
	for _, column := range s.Columns {
		f, function := s.View.Schema[column], "max("
		if f.Type.IsNumber() {
			function = "sum("
		}
		terms = append(terms, function+sql.Name(f.Name)+")")
	}
	return "SELECT " + strings.Join(terms, ", ") + " FROM t"
}

// identify tests as many leading columns as it takes to tell the row from the others.
func (s Setup) identify(literal func(row, column int) string) string {
	var terms []string
	alike := table.Sequence(nil, 0, s.View.Len()-1)
	for column := 0; column < len(s.View.Schema) && (column == 0 || len(alike) > 1); column++ {
		value := literal(s.Row, column)
		test := " = " + value
		if value == "NULL" {
			test = " IS NULL"
		}
		terms = append(terms, sql.Name(s.View.Schema[column].Name)+test)
		alike = slices.DeleteFunc(alike, func(row uint32) bool { return literal(int(row), column) != value })
	}
	return strings.Join(terms, " AND ")
}

func summary(c Cost) string {
	cells := phrase.N(c.Needed, "%s cell", "%s cells")
	byRows, byColumns := phrase.N(c.ByRows.Blocks, "%s block", "%s blocks"), phrase.N(c.ByColumns.Blocks, "%s block", "%s blocks")
	switch c.Work {
	case Lookup:
		return phrase.F("To fetch the %s of one row, the row store reads %s and the column store %s.", cells, byRows, byColumns)
	case Insert:
		return phrase.F("To add one row of %s, the row store writes %s and the column store %s.", cells, byRows, byColumns)
	}
	return phrase.F("The query needs %s. To get them, the row store reads %s and the column store %s.", cells, byRows, byColumns)
}
