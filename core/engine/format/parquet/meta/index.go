package meta

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet/thrift"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Location is an entry of an offset index: where a data page lies, header and all.
type Location struct {
	store.Range
	FirstRow int64
}

// ReadOffsetIndex returns nil for an index that is damaged or out of order.
func ReadOffsetIndex(data []byte) (pages []Location) {
	d := thrift.NewDecoder(data, 0)
	for id := d.First(); id != 0; id = d.Next(id) {
		if id != offsetIndexPageLocations {
			d.Skip()
			continue
		}
		for list := d.List(); d.Item(&list); {
			page := decodeLocation(&d)
			if !page.canFollow(pages) {
				return nil
			}
			pages = append(pages, page)
		}
	}
	if d.Failed() {
		return nil
	}
	return pages
}

func decodeLocation(d *thrift.Decoder) (page Location) {
	for id := d.First(); id != 0; id = d.Next(id) {
		value := d.Int()
		switch id {
		case locationOffset:
			page.Offset = value
		case locationCompressedSize:
			page.Length = value
		case locationFirstRow:
			page.FirstRow = value
		}
	}
	return page
}

// canFollow reports whether a page has a valid size, and comes after the earlier ones in both bytes and rows.
func (page Location) canFollow(earlier []Location) bool {
	if page.Length <= 0 || page.End() < page.Offset {
		return false
	}
	if len(earlier) == 0 {
		return page.FirstRow == 0
	}
	last := earlier[len(earlier)-1]
	return page.Offset >= last.End() && page.FirstRow >= last.FirstRow
}

// AppendOffsetIndex appends the index of these pages.
func AppendOffsetIndex(dst []byte, pages []Location) []byte {
	e := thrift.Encoder{Data: dst}
	e.List(offsetIndexPageLocations, thrift.Struct, len(pages))
	for _, page := range pages {
		e.Begin(thrift.Item)
		e.I64(locationOffset, page.Offset)
		e.I32(locationCompressedSize, int(page.Length))
		e.I64(locationFirstRow, page.FirstRow)
		e.End()
	}
	return e.End()
}

// Bounds is an entry of a column index.
type Bounds struct {
	Statistics
	AllNulls bool
}

// ReadColumnIndex returns nil for an index that is damaged, or is not of this many pages.
func ReadColumnIndex(data []byte, pages int) []Bounds {
	d := thrift.NewDecoder(data, 0)
	bounds := make([]Bounds, pages)
	for i := range bounds {
		bounds[i].Statistics = NoStatistics
	}
	for id := d.First(); id != 0; id = d.Next(id) {
		if id > indexMaxValues && id != indexNullCounts && id != indexNaNCounts {
			d.Skip()
			continue
		}
		list := d.List()
		if list.Left != pages {
			return nil
		}
		for i := 0; d.Item(&list); i++ {
			switch b := &bounds[i]; id {
			case indexNullPages:
				b.AllNulls = d.Bool()
			case indexMinValues:
				b.Min = d.Bytes()
			case indexMaxValues:
				b.Max = d.Bytes()
			case indexNullCounts:
				b.Nulls = d.Int()
			case indexNaNCounts:
				b.NaNs = d.Int()
			}
		}
	}
	if d.Failed() {
		return nil
	}
	return bounds
}

// AppendColumnIndex appends the index of one or more pages, whose bounds have this order.
func AppendColumnIndex(dst []byte, pages []Bounds, order int) []byte {
	e := thrift.Encoder{Data: dst}
	list := func(id int, t thrift.Type, item func(b *Bounds)) {
		e.List(id, t, len(pages))
		for i := range pages {
			item(&pages[i])
		}
	}
	list(indexNullPages, thrift.True, func(b *Bounds) { e.Bool(thrift.Item, b.AllNulls) })
	list(indexMinValues, thrift.Binary, func(b *Bounds) { e.Bytes(thrift.Item, b.Min) })
	list(indexMaxValues, thrift.Binary, func(b *Bounds) { e.Bytes(thrift.Item, b.Max) })
	e.I32(indexBoundaryOrder, order)
	list(indexNullCounts, thrift.I64, func(b *Bounds) { e.I64(thrift.Item, b.Nulls) })
	if pages[0].NaNs != Absent {
		list(indexNaNCounts, thrift.I64, func(b *Bounds) { e.I64(thrift.Item, b.NaNs) })
	}
	return e.End()
}
