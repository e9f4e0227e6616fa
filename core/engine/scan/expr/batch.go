package expr

import "github.com/scanlab/scanlab/core/engine/vector"

// Fetch makes dst some rows of a column; nil rows means all.
type Fetch func(column int, rows []uint32, dst *vector.Vector) error

// Batch is the rows that are still wanted of one batch. A column is fetched
// when first asked for, and only for the rows that are left by then.
type Batch struct {
	n        int
	fetch    Fetch
	rows     []uint32 // Their positions in the whole batch, once it is narrowed.
	narrowed bool
	columns  []batchColumn
	loaded   []int
}

type batchColumn struct {
	current, spare *vector.Vector
	loaded         bool
}

// NewBatch returns a Batch over this many columns.
func NewBatch(columns int, fetch Fetch) *Batch {
	return &Batch{fetch: fetch, columns: make([]batchColumn, columns)}
}

// Start begins a new batch of n rows.
func (b *Batch) Start(n int) {
	for _, column := range b.loaded {
		b.columns[column].loaded = false
	}
	b.n = n
	b.narrowed = false
	b.loaded = b.loaded[:0]
}

// Recycle ends the use of the batch, and of the vectors that it gave.
func (b *Batch) Recycle() {
	for _, c := range b.columns {
		if c.current != nil {
			c.spare.Recycle()
			c.current.Recycle()
		}
	}
}

// Len is the rows left.
func (b *Batch) Len() int { return b.n }

// Column returns a column's values for the rows left.
func (b *Batch) Column(column int) (*vector.Vector, error) {
	c := &b.columns[column]
	if c.loaded {
		return c.current, nil
	}
	if c.current == nil {
		c.current, c.spare = vector.Spare(), vector.Spare()
	}
	c.loaded = true
	b.loaded = append(b.loaded, column)
	if b.narrowed {
		return c.current, b.fetch(column, b.rows, c.current)
	}
	return c.current, b.fetch(column, nil, c.current)
}

// Keep leaves only these rows, ascending, of those left. Columns that wanted
// rejects are not narrowed, and must not be asked for again.
func (b *Batch) Keep(rows []uint32, wanted func(column int) bool) {
	if len(rows) == b.n {
		return
	}
	for _, column := range b.loaded {
		if c := &b.columns[column]; len(rows) > 0 && wanted(column) {
			c.spare.Take(c.current, rows)
			c.current, c.spare = c.spare, c.current
		}
	}
	if b.narrowed {
		for i, row := range rows {
			b.rows[i] = b.rows[row]
		}
		b.rows = b.rows[:len(rows)]
	} else {
		b.rows = append(b.rows[:0], rows...)
	}
	b.n = len(rows)
	b.narrowed = true
}
