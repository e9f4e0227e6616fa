package strip

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/table"
)

type model struct {
	rows, columns, blockCells int
	summed                    []int
	row                       int
}

// during returns the model as it stands in a piece of work: an insert is a lookup of a new last row.
func (m model) during(work Work) model {
	if work == Insert {
		m.row, m.rows = m.rows, m.rows+1
	}
	return m
}

func (m model) needs(work Work, row, column int) bool {
	if work == Sum {
		return slices.Contains(m.summed, column)
	}
	return row == m.row
}

// blocks lists every block in storage order.
func (m model) blocks(work Work, byColumns bool) (blocks []Block) {
	for i := range m.rows * m.columns {
		row := i / m.columns
		column := i % m.columns
		inRun := i
		if byColumns {
			row = i % m.rows
			column = i / m.rows
			inRun = i % m.rows
		}
		if inRun%m.blockCells == 0 {
			blocks = append(blocks, Block{})
		}
		block, needed := &blocks[len(blocks)-1], m.needs(work, row, column)
		block.Cells, block.Touched = append(block.Cells, Cell{row, column, needed}), block.Touched || needed
	}
	return blocks
}

// cost counts without listing cells, so that it also serves a million rows.
func (m model) cost(work Work) Cost {
	m = m.during(work)
	if work != Sum {
		first := m.row * m.columns
		inColumn := m.touch(m.rows, m.row, m.row+1)
		return Cost{work, m.columns, m.touch(m.rows*m.columns, first, first+m.columns), Touches{m.columns, m.columns * inColumn.Cells}}
	}
	column, n := m.touch(m.rows, 0, m.rows), len(m.summed)
	c := Cost{Work: work, Needed: n * m.rows, ByColumns: Touches{n * column.Blocks, n * column.Cells}}
	for start, cells := 0, m.rows*m.columns; start < cells; start += m.blockCells {
		size := min(m.blockCells, cells-start)
		holds := table.Bit[int](slices.ContainsFunc(m.summed, func(column int) bool {
			return (column-start%m.columns+m.columns)%m.columns < size
		}))
		c.ByRows = Touches{c.ByRows.Blocks + holds, c.ByRows.Cells + holds*size}
	}
	return c
}

// touch counts the blocks that hold the cells from start up to end, in a run of cells.
func (m model) touch(cells, start, end int) Touches {
	first, last := start/m.blockCells, (end-1)/m.blockCells
	return Touches{last - first + 1, min(cells, (last+1)*m.blockCells) - first*m.blockCells}
}
