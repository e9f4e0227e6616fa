package parquet

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// columnReader yields one column of the table. Its calls come in rising order of row.
type columnReader interface {
	// rowsInPage is how many rows from this one on can be read without joining pages, or 0 where that is unknown.
	rowsInPage(row int64) int64
	// read makes dst these rows, ascending, of the n from start on; nil means all.
	read(start int64, n int, rows []uint32, dst *table.Vector) error
}

type cursor struct {
	columns []int
	readers []columnReader
	chunks  []*chunkReader
	pages   int // Read by chunks that it has given back.

	ahead []source.RowRange
	start int64 // Of the batch.
	n     int
	most  int64 // Rows a batch.
}

// Scan reads the chunks of the requested columns, or their pages that hold the requested rows.
func (f *file) Scan(request source.Request) (source.Cursor, error) {
	c := &cursor{columns: request.Columns, ahead: slices.Clone(request.Rows), most: table.BatchRows}
	if request.Rows == nil {
		c.ahead = []source.RowRange{{End: f.groups[request.Group].Rows}}
	}
	var leaves []*leaf
	var flat []bool
	for _, column := range request.Columns {
		n := f.column(column)
		for _, l := range n.leaves {
			leaves, flat = append(leaves, l), append(flat, n.flat() != nil)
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
		} else {
			c.readers = append(c.readers, f.newNestedReader(request.Group, n, chunks[:len(n.leaves)], request.Rows != nil))
			c.most = min(c.most, f.batchRows(request.Group, chunks[:len(n.leaves)]))
		}
		chunks = chunks[len(n.leaves):]
	}
	return c, nil
}

// pageRun is neighbouring pages of a chunk that are to be read.
type pageRun struct {
	meta.Location
	endRow int64 // Where the offset index says that its rows end, or else one of these.
}

const (
	wholeChunk  = -1
	paddedChunk = -2 // A whole chunk, and maybe the start of the next.
)

// start is the place of the run's first page, in a chunk of so many entries.
func (run pageRun) start(entries int64) pagePlace {
	return pagePlace{run.Offset, run.FirstRow, entries}
}

// checkRun is called when a run's pages have been listed up to at, with the bytes that are left.
func (r *chunkReader) checkRun(run pageRun, at pagePlace, rest []byte) error {
	switch {
	case len(rest) > 0 && at.entries > 0:
		return r.errHeader(at.offset)
	case run.endRow == wholeChunk:
		return r.checkWholeChunk(at, rest)
	case run.endRow == paddedChunk:
		return r.checkWholeChunk(at, nil)
	}
	return r.checkLocatedPage(at, run.endRow)
}

// stretch is a run of pages, and the reader that takes it.
type stretch struct {
	reader  *chunkReader
	run     pageRun
	entries int64 // In the chunk.
}

// readChunks reads the pages of these leaves that hold these rows; nil means all.
// It may leave those of a leaf that is read as a flat column to a stream.
func (f *file) readChunks(group int, leaves []*leaf, flat []bool, rows []source.RowRange) ([]*chunkReader, error) {
	if f.groups[group].Rows == 0 {
		rows = []source.RowRange{}
	} else if rows != nil {
		onePage := func(l *leaf) bool { return f.footer.Chunk(group, l.index).DataPages == 1 }
		if err := f.locate(group, slices.DeleteFunc(slices.Clone(leaves), onePage)...); err != nil {
			return nil, err
		}
	}
	readers := make([]*chunkReader, len(leaves))
	wanted := make([][]pageRun, len(leaves))
	entries := make([]int64, len(leaves))
	var total int64
	for i, l := range leaves {
		c, err := f.chunk(group, l)
		if err != nil {
			return nil, err
		}
		readers[i] = newChunkReader(f.bytes, l, group, c.Codec)
		wanted[i] = f.wantedPages(group, l, &c, rows)
		entries[i] = c.Entries
		total += totalLength(wanted[i])
	}
	var ranges []store.Range
	var stretches []stretch
	for i, r := range readers {
		if total > f.held && flat[i] {
			r.stream = newPageStream(f.bytes, wanted[i], entries[i], f.held, len(readers))
			if r.stream != nil {
				continue
			}
		}
		for _, part := range wanted[i] {
			ranges, stretches = append(ranges, part.Range), append(stretches, stretch{r, part, entries[i]})
		}
	}
	parts, err := f.bytes.ReadAll(ranges, store.Data)
	for i, data := range parts {
		s := stretches[i]
		at := s.run.start(s.entries)
		rest := s.reader.addPages(data, &at)
		if err := s.reader.checkRun(s.run, at, rest); err != nil {
			return nil, err
		}
	}
	return readers, err
}

// wantedPages returns the whole chunk, or else its dictionary and each page that holds any of these rows.
func (f *file) wantedPages(group int, l *leaf, c *meta.Chunk, rows []source.RowRange) []pageRun {
	whole, pages := f.chunkRange(c), f.locations[l.index]
	if rows != nil && len(rows) == 0 {
		return nil
	}
	if rows == nil || pages == nil {
		if f.writer.shortChunks {
			return []pageRun{{meta.Location{Range: whole}, paddedChunk}}
		}
		return []pageRun{{meta.Location{Range: whole}, wholeChunk}}
	}
	dictionary := store.Range{Offset: whole.Offset, Length: pages[0].Offset - whole.Offset}
	parts := []pageRun{{Location: meta.Location{Range: dictionary}}}
	for i, page := range pages {
		held := f.rowsOf(group, pages, i)
		for len(rows) > 0 && rows[0].End <= held.Start {
			rows = rows[1:]
		}
		if len(rows) > 0 && rows[0].Start < held.End {
			parts = append(parts, pageRun{page, held.End})
		}
	}
	return parts
}

func (c *cursor) Next() (int, error) {
	// Ending a batch where a page ends saves copying, but is not worth a tiny batch.
	const leastRows = 512
	for len(c.ahead) > 0 && c.ahead[0].Start >= c.ahead[0].End {
		c.ahead = c.ahead[1:]
	}
	if len(c.ahead) == 0 {
		c.pages = c.Pages()
		for _, chunk := range c.chunks {
			chunk.release()
		}
		c.chunks, c.readers = nil, nil
		return 0, nil
	}
	c.start = c.ahead[0].Start
	n := min(c.ahead[0].End-c.start, c.most)
	for _, chunk := range c.chunks {
		if err := chunk.fill(c.start + n); err != nil {
			return 0, err
		}
	}
	for _, r := range c.readers {
		if left := r.rowsInPage(c.start); left >= leastRows {
			n = min(n, left)
		}
	}
	c.ahead[0].Start, c.n = c.start+n, int(n)
	return c.n, nil
}

func (c *cursor) Read(column int, rows []uint32, dst *table.Vector) error {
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
