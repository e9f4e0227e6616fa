package parquet

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// listedPage is a page of which only the header was read.
type listedPage struct {
	page
	header, whole store.Range
	stats         meta.Statistics
}

// listPages reads the page headers of a chunk, up to the first damaged one.
func (f *file) listPages(group int, l *leaf, chunk store.Range) (pages []listedPage, err error) {
	const usualHeader, longestHeader = 256, 16 << 20
	row := int64(0)
	for at, window := chunk.Offset, int64(usualHeader); at < chunk.End(); {
		head, err := f.bytes.Read(store.Range{Offset: at, Length: min(window, chunk.End()-at)}, store.Metadata)
		if err != nil {
			return nil, err
		}
		p := listedPage{page: page{offset: at}, stats: meta.NoStatistics}
		size := int64(p.Decode(head, &p.stats))
		if size == 0 && window < min(longestHeader, chunk.End()-at) {
			window *= 16
			continue
		}
		p.header = store.Range{Offset: at, Length: size}
		p.whole = store.Range{Offset: at, Length: size + int64(p.Stored)}
		p.end = p.whole.End()
		if size == 0 || p.end > chunk.End() {
			break
		}
		if p.IsData() && l.maxRepetition == 0 {
			p.rows = source.RowRange{Start: row, End: row + int64(p.Entries)}
		} else if p.Type == meta.DataPageV2 {
			p.rows = source.RowRange{Start: row, End: row + int64(p.Rows)}
		}
		pages = append(pages, p)
		at = p.whole.End()
		row = max(row, p.rows.End)
	}
	return pages, f.addIndexed(group, l, pages)
}

func (f *file) readBody(p *listedPage) (err error) {
	p.body, err = f.bytes.Read(store.Range{Offset: p.header.End(), Length: int64(p.Stored)}, store.Metadata)
	return err
}

// addIndexed gives pages the rows and the statistics that the page index has for them.
func (f *file) addIndexed(group int, l *leaf, pages []listedPage) (err error) {
	if err := f.readOffsetIndexes(group, l); err != nil {
		return err
	}
	locations := f.locations[l.index]
	var bounds []meta.Bounds
	if index := f.footer.Chunk(group, l.index).ColumnIndex; f.canReadIndex(index) {
		var data []byte
		data, err = f.bytes.Read(index, store.Metadata)
		bounds = meta.ReadColumnIndex(data, len(locations))
	}
	for i, at := 0, 0; i < len(pages) && at < len(locations); i++ {
		if pages[i].offset != locations[at].Offset {
			continue
		}
		pages[i].rows = f.rowsOf(group, locations, at)
		if bounds != nil && !bounds[at].AllNulls {
			pages[i].stats = bounds[at].Statistics
		} else if bounds != nil {
			pages[i].stats.Nulls = bounds[at].Nulls
		}
		at++
	}
	return err
}
