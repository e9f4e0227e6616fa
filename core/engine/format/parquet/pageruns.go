package parquet

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// pageRun is neighbouring pages of a chunk that are to be read.
type pageRun struct {
	meta.Location
	endRow int64 // Where the offset index says that its rows end, or else wholeChunk or paddedChunk.
}

const (
	wholeChunk  = -1
	paddedChunk = -2 // A whole chunk, and maybe the start of the next.
)

// start is the place of the run's first page, in a chunk of so many entries.
func (run pageRun) start(entries int64) pagePosition {
	return pagePosition{run.Offset, run.FirstRow, entries}
}

// checkRun is called when a run's pages have been listed up to at, with the bytes that are left.
func (r *chunkReader) checkRun(run pageRun, at pagePosition, rest []byte) error {
	switch {
	case len(rest) > 0 && at.entries > 0:
		return r.errDamagedHeader(at.offset)
	case run.endRow == wholeChunk:
		return r.checkWholeChunk(at, rest)
	case run.endRow == paddedChunk:
		return r.checkWholeChunk(at, nil)
	}
	return r.checkLocatedPage(at, run.endRow)
}

// pendingRun is a run of pages that is about to be read, and the reader that will get it.
type pendingRun struct {
	reader  *chunkReader
	run     pageRun
	entries int64 // In the chunk.
}

// readChunks reads the pages of these leaves that hold these rows; nil means all.
// In a large group, a flat column gets a stream that reads its pages later.
func (f *file) readChunks(group int, leaves []*leaf, flat []bool, rows []source.RowRange) ([]*chunkReader, error) {
	if f.groups[group].Rows == 0 {
		rows = []source.RowRange{}
	} else if rows != nil {
		onePage := func(l *leaf) bool { return f.footer.Chunk(group, l.index).DataPages == 1 }
		if err := f.readOffsetIndexes(group, slices.DeleteFunc(slices.Clone(leaves), onePage)...); err != nil {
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
	var pending []pendingRun
	for i, r := range readers {
		if total > f.readAtOnce && flat[i] {
			r.stream = newPageStream(f.bytes, wanted[i], entries[i], f.readAtOnce, len(readers))
			if r.stream != nil {
				continue
			}
		}
		for _, part := range wanted[i] {
			ranges = append(ranges, part.Range)
			pending = append(pending, pendingRun{r, part, entries[i]})
		}
	}
	parts, err := f.bytes.ReadAll(ranges, store.Data)
	for i, data := range parts {
		s := pending[i]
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
