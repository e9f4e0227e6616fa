package parquet

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// columnReader yields one column of the table. Its calls come in rising order of row.
type columnReader interface {
	// rowsInPage is how many rows from this one on can be read without joining pages, or 0 where that is unknown.
	rowsInPage(row int64) int64
	// read makes dst these rows, ascending, of the n from start on; nil means all.
	read(start int64, n int, rows []uint32, dst *vector.Vector) error
}

type cursor struct {
	columns []int
	readers []columnReader
	chunks  []*chunkReader
	pages   int // Read by the chunk readers that were already released.

	remaining []source.RowRange
	start     int64 // Of the batch.
	n         int
	batchRows int64 // The most rows per batch.
}

// Scan reads the chunks of the requested columns, or their pages that hold the requested rows.
func (f *file) Scan(request source.Request) (source.Cursor, error) {
	c := &cursor{columns: request.Columns, remaining: slices.Clone(request.Rows), batchRows: vector.BatchRows}
	if request.Rows == nil {
		c.remaining = []source.RowRange{{End: f.groups[request.Group].Rows}}
	}
	var leaves []*leaf
	var flat []bool
	for _, column := range request.Columns {
		n := f.column(column)
		for _, l := range n.leaves {
			leaves = append(leaves, l)
			flat = append(flat, n.flat() != nil)
		}
	}
	var err error
	if c.chunks, err = f.readChunks(request.Group, leaves, flat, request.Rows); err != nil {
		return nil, err
	}
	chunks := c.chunks
	for _, column := range request.Columns {
		n := f.column(column)
		if n.flat() != nil {
			c.readers = append(c.readers, chunks[0])
			c.batchRows = min(c.batchRows, f.flatBatchRows(request.Group, n.flat()))
		} else {
			c.readers = append(c.readers, f.newNestedReader(request.Group, n, chunks[:len(n.leaves)], request.Rows != nil))
			c.batchRows = min(c.batchRows, f.nestedBatchRows(request.Group, chunks[:len(n.leaves)]))
		}
		chunks = chunks[len(n.leaves):]
	}
	return c, nil
}

func (c *cursor) Next() (int, error) {
	// Ending a batch where a page ends saves copying, but is not worth a tiny batch.
	const minBatchRows = 512
	for len(c.remaining) > 0 && c.remaining[0].Start >= c.remaining[0].End {
		c.remaining = c.remaining[1:]
	}
	if len(c.remaining) == 0 {
		c.pages = c.Pages()
		for _, chunk := range c.chunks {
			chunk.release()
		}
		c.chunks, c.readers = nil, nil
		return 0, nil
	}
	c.start = c.remaining[0].Start
	n := min(c.remaining[0].End-c.start, c.batchRows)
	for _, chunk := range c.chunks {
		if err := chunk.fill(c.start + n); err != nil {
			return 0, err
		}
	}
	for _, r := range c.readers {
		if left := r.rowsInPage(c.start); left >= minBatchRows {
			n = min(n, left)
		}
	}
	c.remaining[0].Start = c.start + n
	c.n = int(n)
	return c.n, nil
}

func (c *cursor) Read(column int, rows []uint32, dst *vector.Vector) error {
	at, _ := slices.BinarySearch(c.columns, column)
	return c.readers[at].read(c.start, c.n, rows, dst)
}

func (c *cursor) Pages() int {
	pages := c.pages
	for _, chunk := range c.chunks {
		pages += chunk.pagesRead
	}
	return pages
}
