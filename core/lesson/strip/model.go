package strip

import "slices"

// model is the shape of a table and of the work on it, without its values.
type model struct {
	rows, columns, blockCells int
	summed                    []int
	row                       int
}

// during returns the model as it stands in a piece of work: an insert is a lookup of a new last row.
func (m model) during(work Work) model {
	if work == Insert {
		m.row = m.rows
		m.rows++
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
		block := &blocks[len(blocks)-1]
		needed := m.needs(work, row, column)
		block.Cells = append(block.Cells, Cell{row, column, needed})
		block.Touched = block.Touched || needed
	}
	return blocks
}

// cost counts without listing cells, so that it also serves a million rows.
func (m model) cost(work Work) Cost {
	m = m.during(work)
	if work == Sum {
		wholeColumn := m.touch(m.rows, 0, m.rows)
		return Cost{Work: work, Needed: len(m.summed) * m.rows, ByRows: m.sumByRows(), ByColumns: wholeColumn.times(len(m.summed))}
	}
	first := m.row * m.columns
	oneRow := m.touch(m.rows*m.columns, first, first+m.columns)
	oneCell := m.touch(m.rows, m.row, m.row+1)
	return Cost{Work: work, Needed: m.columns, ByRows: oneRow, ByColumns: oneCell.times(m.columns)}
}

// sumByRows counts the blocks of the row store that hold a cell of a summed column.
func (m model) sumByRows() (t Touches) {
	cells := m.rows * m.columns
	for start := 0; start < cells; start += m.blockCells {
		size := min(m.blockCells, cells-start)
		inBlock := func(column int) bool {
			offset := (column - start%m.columns + m.columns) % m.columns
			return offset < size
		}
		if slices.ContainsFunc(m.summed, inBlock) {
			t.Blocks++
			t.Cells += size
		}
	}
	return t
}

// touch counts the blocks that hold the cells from start up to end, in a run of cells.
func (m model) touch(cells, start, end int) Touches {
	first := start / m.blockCells
	last := (end - 1) / m.blockCells
	return Touches{Blocks: last - first + 1, Cells: min(cells, (last+1)*m.blockCells) - first*m.blockCells}
}

func (t Touches) times(n int) Touches { return Touches{Blocks: n * t.Blocks, Cells: n * t.Cells} }
