package heap

import (
	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// loadBytes is the most pages, in bytes, that a cursor holds at once.
const loadBytes = 256 << 10

// cursor reads every page whole, whichever columns are wanted: that is the cost of a row store.
type cursor struct {
	*pageReader
	*row.Decoder
	loaded  row.Rows // The pages that were read, then any large rows that end in them.
	waiting []vector.Extent
	seen    int64

	large   []byte // The large row that is being put together.
	missing int    // The bytes that it still lacks.
}

func (f *file) Scan(source.Request) (source.Cursor, error) {
	pages, err := f.pagesFrom(0, f.body.Offset)
	return &cursor{pageReader: pages, Decoder: row.NewDecoder(f.schema)}, err
}

func (c *cursor) Pages() int { return c.number }

func (c *cursor) Next() (int, error) {
	for len(c.waiting) == 0 {
		if c.number == c.pages {
			return 0, c.checkEnd(c.seen)
		}
		// Doubling from one page lets a LIMIT stop early.
		if err := c.load(min(c.number+1, loadBytes/c.pageBytes, c.pages-c.number)); err != nil {
			return 0, err
		}
	}
	n := min(len(c.waiting), vector.BatchRows)
	batch := row.Rows{Data: c.loaded.Data, Extents: c.waiting[:n]}
	c.waiting = c.waiting[n:]
	c.seen += int64(n)
	return n, c.Load(batch)
}

func (c *cursor) checkEnd(rows int64) error {
	if rows != c.rows || c.missing > 0 || c.offset != c.body.End() {
		return phrase.Errorf("the heap file is damaged: its pages don't hold what its trailer counts")
	}
	return nil
}

// load reads the next pages, and finds the rows that end in them.
func (c *cursor) load(pages int) error {
	first := c.number
	c.loaded.Reset()
	c.loaded.Data = kernels.Sized(c.loaded.Data, pages*c.pageBytes)
	if err := c.read(c.loaded.Data); err != nil {
		return err
	}
	for i := range pages {
		p := page(c.loaded.Data[i*c.pageBytes : (i+1)*c.pageBytes])
		ok := false
		switch {
		case p.kind() == slotted && c.missing == 0:
			c.loaded.Extents, ok = p.appendRows(c.loaded.Extents, uint32(i*c.pageBytes))
		case p.kind() == overflow:
			ok = c.addPiece(p)
		}
		if !ok {
			return damaged(first + i)
		}
	}
	c.waiting = c.loaded.Extents
	return nil
}

func (c *cursor) addPiece(p page) bool {
	if p.rest() > maxRowBytes || c.missing > 0 && p.rest() != c.missing {
		return false
	}
	piece := p.piece()
	c.large = append(kernels.Grown(c.large, len(piece)), piece...)
	c.missing = p.rest() - len(piece)
	if c.missing == 0 {
		c.loaded.Append(c.large)
		c.large = c.large[:0]
	}
	return true
}
