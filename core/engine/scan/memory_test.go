package scan_test

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// memory is a format with no bytes, and with exact statistics, pages and filters.
type memory struct {
	table.View
	group, page int
	flat        bool // Text comes without its dictionary.
	silentOnNaN bool // Statistics never say that there is no NaN.
}

func (m memory) file() source.File {
	return source.File{File: store.File{Path: "memory", Blob: store.Bytes{0}}, Format: m}
}

func (m memory) dataset() *source.Dataset {
	return &source.Dataset{Schema: m.View.Schema, Files: []source.File{m.file()}}
}

func (m memory) Open(*store.Reader) (source.Reader, error) { return m, nil }
func (m memory) Explain(store.Blob) (source.Span, error)   { return source.Span{}, nil }
func (m memory) Schema() types.Schema                      { return m.View.Schema }
func (m memory) rows(group int) table.View                 { return m.Slice(group*m.group, (group+1)*m.group) }

func (m memory) Groups() (groups []source.Group) {
	for rows := range m.Batches(m.group) {
		groups = append(groups, source.Group{Rows: int64(rows.Len())})
	}
	return groups
}

func cells(rows table.View, column int) (values []types.Value) {
	var v vector.Vector
	rows.Read(column, &v)
	for i := range v.Len {
		values = append(values, v.Value(i))
	}
	return values
}

func (m memory) summarize(rows table.View, column int) source.Stats {
	values := slices.DeleteFunc(cells(rows, column), func(v types.Value) bool { return v.Null })
	present := len(values)
	stats := source.Stats{NoNulls: present == rows.Len(), AllNulls: present == 0}
	values = slices.DeleteFunc(values, func(v types.Value) bool { return math.IsNaN(v.Float) })
	if len(values) > 0 {
		compare := rows.Schema[column].Type.Compare
		stats.Min = slices.MinFunc(values, compare)
		stats.Max = slices.MaxFunc(values, compare)
		stats.HasMin = true
		stats.HasMax = true
	}
	stats.NoNaN = len(values) == present && !m.silentOnNaN
	return stats
}

func (m memory) Stats(group, column int) source.Stats { return m.summarize(m.rows(group), column) }

func (m memory) PageIndex(group, column int) (pages []source.Page, _ error) {
	for rows := range m.rows(group).Batches(m.page) {
		start := int64(len(pages) * m.page)
		held := source.RowRange{Start: start, End: start + int64(rows.Len())}
		pages = append(pages, source.Page{Rows: held, Stats: m.summarize(rows, column)})
	}
	return pages, nil
}

func (m memory) BloomFilter(group, column int) (source.Filter, error) {
	values, t := cells(m.rows(group), column), m.View.Schema[column].Type
	return func(v types.Value) bool {
		return slices.ContainsFunc(values, func(held types.Value) bool { return t.Compare(v, held) == 0 })
	}, nil
}

func (m memory) Scan(request source.Request) (source.Cursor, error) {
	c, rows := &memoryCursor{flat: m.flat, requested: request.Columns}, m.rows(request.Group)
	if request.Rows == nil {
		request.Rows = []source.RowRange{{End: int64(rows.Len())}}
	}
	for _, r := range request.Rows {
		c.batches = slices.AppendSeq(c.batches, rows.Slice(int(r.Start), int(r.End)).Batches(vector.BatchRows))
	}
	return c, nil
}

type memoryCursor struct {
	batches           []table.View
	current           table.View
	requested, unread []int
	flat              bool
	coded             vector.Vector
}

func (c *memoryCursor) Pages() int { return 0 }

func (c *memoryCursor) Next() (int, error) {
	if len(c.batches) == 0 {
		return 0, nil
	}
	c.current = c.batches[0]
	c.batches = c.batches[1:]
	c.unread = append(c.unread[:0], c.requested...)
	return c.current.Len(), nil
}

func (c *memoryCursor) Read(column int, rows []uint32, dst *vector.Vector) error {
	at := slices.Index(c.unread, column)
	if at < 0 {
		panic("a column was read twice in one batch, or without a request")
	}
	c.unread[at] = -1
	view := c.current
	if rows != nil {
		view = view.Take(slices.Clone(rows))
	}
	view.Read(column, dst)
	if c.flat && dst.Dict != nil {
		view.Read(column, &c.coded)
		c.coded.Flat(dst)
	}
	return nil
}
