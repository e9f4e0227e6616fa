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
		if id != 1 {
			d.Skip()
			continue
		}
		for list := d.List(); d.Item(&list); {
			var fields [4]int64
			for id := d.First(); id != 0; id = d.Next(id) {
				if v := d.Int(); id < len(fields) {
					fields[id] = v
				}
			}
			page, last := Location{store.Range{Offset: fields[1], Length: fields[2]}, fields[3]}, len(pages)-1
			if page.Length <= 0 || page.End() < page.Offset || last < 0 && page.FirstRow != 0 ||
				last >= 0 && (page.Offset < pages[last].End() || page.FirstRow < pages[last].FirstRow) {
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

// AppendOffsetIndex appends the index of these pages.
func AppendOffsetIndex(dst []byte, pages []Location) []byte {
	e := thrift.Encoder{Data: dst}
	e.List(1, thrift.Struct, len(pages))
	for _, page := range pages {
		e.Begin(thrift.Item)
		e.I64(1, page.Offset)
		e.I32(2, int(page.Length))
		e.I64(3, page.FirstRow)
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
	d, bounds := thrift.NewDecoder(data, 0), make([]Bounds, pages)
	for i := range bounds {
		bounds[i].Statistics = NoStatistics
	}
	for id := d.First(); id != 0; id = d.Next(id) {
		if id > 3 && id != 5 && id != 8 {
			d.Skip()
			continue
		}
		list := d.List()
		if list.Left != pages {
			return nil
		}
		for i := 0; d.Item(&list); i++ {
			switch b := &bounds[i]; id {
			case 1:
				b.AllNulls = d.Bool()
			case 2:
				b.Min = d.Bytes()
			case 3:
				b.Max = d.Bytes()
			case 5:
				b.Nulls = d.Int()
			default:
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
	list(1, thrift.True, func(b *Bounds) { e.Bool(thrift.Item, b.AllNulls) })
	list(2, thrift.Binary, func(b *Bounds) { e.Bytes(thrift.Item, b.Min) })
	list(3, thrift.Binary, func(b *Bounds) { e.Bytes(thrift.Item, b.Max) })
	e.I32(4, order)
	list(5, thrift.I64, func(b *Bounds) { e.I64(thrift.Item, b.Nulls) })
	if pages[0].NaNs != Absent {
		list(8, thrift.I64, func(b *Bounds) { e.I64(thrift.Item, b.NaNs) })
	}
	return e.End()
}
