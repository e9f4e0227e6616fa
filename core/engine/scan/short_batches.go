package scan

import (
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// mostFilledCells bounds the rows of a batch times the columns that its file lacks.
const mostFilledCells = 1 << 19

// shortenBatches cuts a cursor's batches where the file lacks so many columns
// that their nulls would take far more memory than its own values.
func (f *openFile) shortenBatches(cursor source.Cursor) source.Cursor {
	missing := 0
	for _, column := range f.wanted {
		if f.columns[column].inFile < 0 {
			missing++
		}
	}
	if missing*vector.BatchRows <= mostFilledCells {
		return cursor
	}
	return &shortCursor{Cursor: cursor, mostRows: max(1, mostFilledCells/missing), columns: map[int]*heldColumn{}}
}

// shortCursor yields each batch of another cursor in several pieces.
type shortCursor struct {
	source.Cursor
	mostRows   int
	start, end int // Of the current piece, in the batch.
	batchRows  int
	columns    map[int]*heldColumn
	rows       []uint32
}

// heldColumn keeps a column of the whole batch, as a cursor gives it only once.
type heldColumn struct {
	values  vector.Vector
	current bool
}

func (c *shortCursor) Next() (_ int, err error) {
	if c.end == c.batchRows {
		c.end = 0
		if c.batchRows, err = c.Cursor.Next(); err != nil {
			return 0, err
		}
		for _, held := range c.columns {
			held.current = false
		}
	}
	c.start, c.end = c.end, min(c.end+c.mostRows, c.batchRows)
	return c.end - c.start, nil
}

func (c *shortCursor) Read(column int, rows []uint32, dst *vector.Vector) error {
	held := c.columns[column]
	if held == nil {
		held = new(heldColumn)
		c.columns[column] = held
	}
	if !held.current {
		if err := c.Cursor.Read(column, nil, &held.values); err != nil {
			return err
		}
		held.current = true
	}
	if rows == nil {
		rows = kernels.Sequence(nil, 0, c.end-c.start)
	}
	c.rows = c.rows[:0]
	for _, row := range rows {
		c.rows = append(c.rows, uint32(c.start)+row)
	}
	dst.Take(&held.values, c.rows)
	return nil
}
