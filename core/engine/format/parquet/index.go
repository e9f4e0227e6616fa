package parquet

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/bloom"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Indexes and filters only save work, so one that is damaged counts as absent.

// holds reports whether an index or filter lies within the file.
func (f *file) holds(r store.Range) bool {
	return r.Offset > 0 && r.Length > 0 && r.Length <= min(f.bytes.Size()-r.Offset, MaxFooterBytes)
}

// locate reads those offset indexes of these leaves that it has not read yet, into f.locations.
func (f *file) locate(group int, leaves ...*leaf) error {
	if f.locations == nil || f.locatedGroup != group {
		f.locations, f.locatedGroup = map[int][]meta.Location{}, group
	}
	var wanted []store.Range
	var owners []int
	for _, l := range leaves {
		c := f.footer.Chunk(group, l.index)
		if _, known := f.locations[l.index]; !known && f.holds(c.OffsetIndex) && !c.Encrypted {
			wanted, owners = append(wanted, c.OffsetIndex), append(owners, l.index)
		}
	}
	indexes, err := f.bytes.ReadAll(wanted, store.Metadata)
	for i, data := range indexes {
		pages, c := meta.ReadOffsetIndex(data), f.footer.Chunk(group, owners[i])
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
	if !f.holds(c.ColumnIndex) {
		return nil, nil
	}
	if err := f.locate(group, l); err != nil || f.locations[l.index] == nil {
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

// BloomFilter reads a chunk's filter.
func (f *file) BloomFilter(group, column int) (source.Filter, error) {
	l := f.column(column).flat()
	if l == nil {
		return nil, nil
	}
	c := f.footer.Chunk(group, l.index)
	if c.Encrypted || !l.hashable() {
		return nil, nil
	}
	where, head, err := f.findBloom(&c)
	if where.Length == 0 {
		return nil, err
	}
	rest, err := f.bytes.Read(store.Range{Offset: where.Offset + int64(len(head)), Length: where.Length - int64(len(head))}, store.Metadata)
	if len(head) > 0 {
		rest = slices.Concat(head, rest)
	}
	header, size, ok := meta.ReadBloomHeader(rest)
	if !ok || size == 0 || size%bloom.BlockBytes != 0 || header+size > len(rest) {
		return nil, err
	}
	filter := bloom.Filter(rest[header : header+size])
	if !slices.ContainsFunc(filter, func(b byte) bool { return b != 0 }) {
		return nil, err // Its writer added no value, as Java does for a type that it does not hash.
	}
	has := func(v table.Value) bool { return filter.MayContain(bloom.Hash(l.hashed(v))) }
	return func(v table.Value) bool {
		// Hashes are of bits, but SQL takes every NaN as equal, and both zeros.
		if l.isFloat() && (v.Float == 0 || math.IsNaN(v.Float)) {
			return v.Float != 0 || has(table.Value{}) || has(table.Value{Float: math.Copysign(0, -1)})
		}
		return l.rebase != nil && l.rebase.mayBeConverted(v.Int) || has(v)
	}, err
}

// findBloom returns where a chunk's filter lies, header and all, and the first of those bytes if it had to read them.
func (f *file) findBloom(c *meta.Chunk) (where store.Range, head []byte, err error) {
	const leastBytes = 15 + bloom.BlockBytes
	where = c.Bloom
	if where.Length == 0 && f.holds(store.Range{Offset: where.Offset, Length: leastBytes}) {
		head, err = f.bytes.Read(store.Range{Offset: where.Offset, Length: leastBytes}, store.Metadata)
		if header, size, ok := meta.ReadBloomHeader(head); ok && header+size >= leastBytes {
			where.Length = int64(header + size)
		}
	}
	if !f.holds(where) {
		return store.Range{}, nil, err
	}
	return where, head, nil
}

// hashable reports whether a value tells the bytes that the writer hashed. The specification gives a boolean none.
func (l *leaf) hashable() bool {
	if l.isLongDecimal() {
		return false
	}
	if l.Physical == meta.FixedLenByteArray && l.typ.Kind == table.Decimal {
		return l.Length <= 16
	}
	return l.typ.Lane() == table.BytesLane || l.isFloat() ||
		l.isInteger() && (l.typ.Lane() == table.IntLane || l.Physical == meta.Int64)
}

func (l *leaf) hashed(v table.Value) []byte {
	switch {
	case l.Physical != meta.FixedLenByteArray, l.typ.Kind == table.UUID, l.typ.Lane() == table.WideLane:
		return l.plain(v)
	case l.typ.Kind == table.Decimal:
		return l.appendPlain(nil, &table.Vector{Wides: []table.Wide{table.WideOf(v.Int)}})
	}
	return []byte(v.Bytes)
}
