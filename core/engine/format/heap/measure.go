package heap

import (
	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// pageInfo is what one pass over the file learns of a page.
type pageInfo struct {
	store.Range
	number  int
	rows    source.RowRange
	columns []int64 // Its stored bytes, divided in proportion to the columns' bytes before compression.
}

func (f *file) measurePages() ([]pageInfo, error) {
	reader, err := f.pagesFrom(0, f.body.Offset)
	if err != nil {
		return nil, err
	}
	c := &cursor{pageReader: reader, Decoder: row.NewDecoder(f.schema)}
	var pages []pageInfo
	var rows int64
	// A large row is measured when its last page comes, and shared among all its pages.
	for unmeasured := 0; c.number < f.pages; {
		p := pageInfo{Range: store.Range{Offset: c.offset}, number: c.number}
		if err := c.load(1); err != nil {
			return nil, err
		}
		p.Length = c.offset - p.Offset
		p.rows = source.RowRange{Start: rows, End: rows + int64(max(1, c.loaded.Len()))}
		pages = append(pages, p)
		if c.missing > 0 {
			continue
		}
		sizes := make([]int64, len(f.schema))
		err = c.Load(c.loaded)
		if err == nil {
			err = c.Measure(sizes)
		}
		if err != nil {
			return nil, err
		}
		whole := int64((len(pages) - unmeasured) * f.pageBytes)
		for ; unmeasured < len(pages); unmeasured++ {
			p := &pages[unmeasured]
			p.columns = make([]int64, len(sizes))
			for column, size := range sizes {
				p.columns[column] = size * p.Length / whole
			}
		}
		rows += int64(c.loaded.Len())
	}
	return pages, c.checkEnd(rows)
}
