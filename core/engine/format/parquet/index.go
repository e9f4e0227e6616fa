package parquet

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Indexes and filters only save work, so one that is damaged counts as absent.

// canReadIndex reports whether an index or filter lies within the file, and is not too large.
func (f *file) canReadIndex(r store.Range) bool {
	return r.Offset > 0 && r.Length > 0 && r.Length <= min(f.bytes.Size()-r.Offset, MaxFooterBytes)
}

// readOffsetIndexes adds the offset indexes of these leaves to f.locations, unless they are there already.
func (f *file) readOffsetIndexes(group int, leaves ...*leaf) error {
	if f.locations == nil || f.locatedGroup != group {
		f.locations, f.locatedGroup = map[int][]meta.Location{}, group
	}
	var wanted []store.Range
	var owners []int
	for _, l := range leaves {
		c := f.footer.Chunk(group, l.index)
		if _, known := f.locations[l.index]; !known && f.canReadIndex(c.OffsetIndex) && !c.Encrypted {
			wanted = append(wanted, c.OffsetIndex)
			owners = append(owners, l.index)
		}
	}
	indexes, err := f.bytes.ReadAll(wanted, store.Metadata)
	for i, data := range indexes {
		pages := meta.ReadOffsetIndex(data)
		c := f.footer.Chunk(group, owners[i])
		if !covers(pages, &c, f.groups[group].Rows) {
			pages = nil
		}
		f.locations[owners[i]] = pages
	}
	return err
}

// covers reports whether an offset index lists a chunk's pages to its end, within so many rows.
func covers(pages []meta.Location, c *meta.Chunk, rows int64) bool {
	if len(pages) == 0 || c.DataPages > 0 && len(pages) != c.DataPages {
		return false
	}
	first, last := pages[0], pages[len(pages)-1]
	return first.Offset >= c.Range().Offset && last.End() == c.Range().End() && last.FirstRow <= rows
}

// rowsOf returns the rows of one of a chunk's pages.
func (f *file) rowsOf(group int, pages []meta.Location, i int) source.RowRange {
	if i+1 < len(pages) {
		return source.RowRange{Start: pages[i].FirstRow, End: pages[i+1].FirstRow}
	}
	return source.RowRange{Start: pages[i].FirstRow, End: f.groups[group].Rows}
}

// PageIndex reads a chunk's offset index and column index.
func (f *file) PageIndex(group, column int) ([]source.Page, error) {
	l := f.column(column).flat()
	if l == nil {
		return nil, nil
	}
	c := f.footer.Chunk(group, l.index)
	if !f.canReadIndex(c.ColumnIndex) {
		return nil, nil
	}
	if err := f.readOffsetIndexes(group, l); err != nil || f.locations[l.index] == nil {
		return nil, err
	}
	data, err := f.bytes.Read(c.ColumnIndex, store.Metadata)
	var pages []source.Page
	for i, b := range meta.ReadColumnIndex(data, len(f.locations[l.index])) {
		page := source.Page{Rows: f.rowsOf(group, f.locations[l.index], i)}
		if b.AllNulls {
			// Writers that kept no bounds have marked every page so; only the count of nulls is believed.
			b.Min, b.Max = nil, nil
		}
		if rows := page.Rows.End - page.Rows.Start; rows > 0 {
			page.Stats = f.trusted(l, &b.Statistics, rows)
			pages = append(pages, page)
		}
	}
	return pages, err
}
