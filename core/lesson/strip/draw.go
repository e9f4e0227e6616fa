package strip

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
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

var works = []Work{Sum, Lookup, Insert}

// setup is a small table and what to do with it. The view's last row is the one to insert.
type setup struct {
	view       table.View
	blockCells int
	summed     []int // The columns to add up.
	row        int   // The one to look up, from 0.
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

// draw lays out both strips for one kind of work.
func (s setup) draw(work Work) Strips {
	small := model{rows: s.view.Len() - 1, columns: len(s.view.Schema), blockCells: s.blockCells, summed: s.summed, row: s.row}
	large := small
	large.rows = largeRows
	large.blockCells = largeBlockCells
	out := Strips{LargeRows: largeRows, LargeBlockCells: largeBlockCells}
	for _, w := range works {
		out.Costs = append(out.Costs, small.cost(w))
		out.LargeCosts = append(out.LargeCosts, large.cost(w))
	}
	shown := small.during(work)
	out.ByRows = shown.blocks(work, false)
	out.ByColumns = shown.blocks(work, true)
	batch := vector.NewBatch(small.columns)
	s.view.ReadAll(batch)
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
	out.Statement = s.statement(work, batch)
	out.Summary = summary(small.cost(work))
	return out
}

func (s setup) statement(work Work, batch []*vector.Vector) string {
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
			terms = append(terms, literal(s.view.Len()-1, column))
		}
		return "INSERT INTO t VALUES (" + strings.Join(terms, ", ") + ")"
	}
	for _, column := range s.summed {
		f := s.view.Schema[column]
		function := "max("
		if f.Type.IsNumber() {
			function = "sum("
		}
		terms = append(terms, function+sql.Name(f.Name)+")")
	}
	return "SELECT " + strings.Join(terms, ", ") + " FROM t"
}

// identify tests as many leading columns as it takes to tell the row from the others.
func (s setup) identify(literal func(row, column int) string) string {
	var terms []string
	alike := kernels.Sequence(nil, 0, s.view.Len()-1)
	for column := 0; column < len(s.view.Schema) && (column == 0 || len(alike) > 1); column++ {
		value := literal(s.row, column)
		test := " = " + value
		if value == "NULL" {
			test = " IS NULL"
		}
		terms = append(terms, sql.Name(s.view.Schema[column].Name)+test)
		alike = slices.DeleteFunc(alike, func(row uint32) bool { return literal(int(row), column) != value })
	}
	return strings.Join(terms, " AND ")
}

func summary(c Cost) string {
	cells := phrase.N(c.Needed, "%s cell", "%s cells")
	byRows := phrase.N(c.ByRows.Blocks, "%s block", "%s blocks")
	byColumns := phrase.N(c.ByColumns.Blocks, "%s block", "%s blocks")
	switch c.Work {
	case Lookup:
		return phrase.F("To fetch the %s of one row, the row store reads %s and the column store %s.", cells, byRows, byColumns)
	case Insert:
		return phrase.F("To add one row of %s, the row store writes %s and the column store %s.", cells, byRows, byColumns)
	}
	return phrase.F("The query needs %s. To get them, the row store reads %s and the column store %s.", cells, byRows, byColumns)
}
