package meta

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet/thrift"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// The most that a footer may list.
const (
	MaxElements = 200_000
	MaxGroups   = 2_000_000
)

// Footer is a file's metadata.
type Footer struct {
	Schema    []Element
	Rows      int64
	Groups    []Group
	KeyValues []KeyValue
	CreatedBy string
	Orders    []int // The column order of each leaf, if the file gives them.

	// A query looks at few chunks, so each is decoded from here when it is asked for.
	data    []byte
	offsets []uint32
	entries []int64 // Of each chunk.
}

// KeyValue is a note that a writer left.
type KeyValue struct{ Key, Value []byte }

// Lookup returns the value of a key in the metadata.
func (f *Footer) Lookup(key string) (value string, found bool) {
	for _, pair := range f.KeyValues {
		if string(pair.Key) == key {
			return string(pair.Value), true
		}
	}
	return "", false
}

// Group is a row group.
type Group struct {
	Rows     int64
	SortedBy []SortingColumn
	Columns  int // The number of its chunks.
	Pages    int // Data pages; 0 unless every chunk counts its own.

	Chunks []Chunk // To be written. Of a file that was read, ask Footer.Chunk.

	first int // In Footer.offsets.
}

// SortingColumn is a leaf that a group's rows are in order of.
type SortingColumn struct {
	Leaf                   int
	Descending, NullsFirst bool
}

// ReadFooter decodes a FileMetaData.
func ReadFooter(data []byte) (*Footer, error) {
	const leastChunk = 32 // Bytes; only a guess at how many offsets there will be.
	f, d := &Footer{data: data, offsets: make([]uint32, 0, len(data)/leastChunk)}, thrift.NewDecoder(data, 0)
	f.entries = make([]int64, 0, cap(f.offsets))
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case 2:
			list := d.List()
			if list.Left > MaxElements {
				return nil, phrase.Errorf("the file has %s columns, and the limit is %s", phrase.Count(list.Left), phrase.Count(MaxElements))
			}
			f.Schema = make([]Element, list.Left)
			for i := 0; d.Item(&list); i++ {
				f.Schema[i].decode(&d)
			}
		case 3:
			f.Rows = d.Int()
		case 4:
			list := d.List()
			if list.Left > MaxGroups {
				return nil, phrase.Errorf("the file has %s row groups, and the limit is %s", phrase.Count(list.Left), phrase.Count(MaxGroups))
			}
			f.Groups = make([]Group, list.Left)
			for i := 0; d.Item(&list); i++ {
				f.decodeGroup(&d, &f.Groups[i])
			}
		case 5:
			f.decodeKeyValues(&d)
		case 6:
			f.CreatedBy = string(d.Bytes())
		case 7:
			for list := d.List(); d.Item(&list); {
				f.Orders = append(f.Orders, d.Union())
			}
		default:
			d.Skip()
		}
	}
	if d.Failed() || len(f.Schema) == 0 {
		return nil, phrase.Errorf("the Parquet footer is damaged")
	}
	return f, nil
}

func (f *Footer) decodeKeyValues(d *thrift.Decoder) {
	for list := d.List(); d.Item(&list); {
		var note KeyValue
		for id := d.First(); id != 0; id = d.Next(id) {
			if text := d.Bytes(); id == 1 {
				note.Key = text
			} else if id == 2 {
				note.Value = text
			}
		}
		if len(f.KeyValues) < MaxElements {
			f.KeyValues = append(f.KeyValues, note)
		}
	}
}

func (f *Footer) decodeGroup(d *thrift.Decoder, g *Group) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case 1:
			var c Chunk
			list, counted := d.List(), true
			for g.first, g.Columns = len(f.offsets), list.Left; d.Item(&list); {
				f.offsets = append(f.offsets, uint32(d.Offset()))
				c.DataPages, c.Entries = 0, Absent
				c.decodeCounts(d)
				f.entries = append(f.entries, c.Entries)
				g.Pages, counted = g.Pages+c.DataPages, counted && c.DataPages > 0
			}
			if !counted {
				g.Pages = 0
			}
		case 3:
			g.Rows = d.Int()
			if g.Rows < 0 {
				d.Fail()
			}
		case 4:
			for list := d.List(); d.Item(&list); {
				if s := decodeSortingColumn(d); len(g.SortedBy) < len(f.Schema) {
					g.SortedBy = append(g.SortedBy, s)
				}
			}
		default:
			d.Skip()
		}
	}
}

func decodeSortingColumn(d *thrift.Decoder) (s SortingColumn) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case 1:
			s.Leaf = int(d.Int())
		case 2:
			s.Descending = d.Bool()
		case 3:
			s.NullsFirst = d.Bool()
		default:
			d.Skip()
		}
	}
	return s
}

// Chunk decodes the chunk of one leaf in one group.
func (f *Footer) Chunk(group, leaf int) (c Chunk) {
	d := thrift.NewDecoder(f.data, int(f.offsets[f.Groups[group].first+leaf]))
	c.decode(&d)
	return c
}

// Entries is the Entries of one leaf in one group, or Absent, without decoding its chunk.
func (f *Footer) Entries(group, leaf int) int64 { return f.entries[f.Groups[group].first+leaf] }

// Append appends the footer. paths holds the names that lead to each leaf.
func (f *Footer) Append(dst []byte, paths [][]string) []byte {
	e := thrift.Encoder{Data: dst}
	e.I32(1, 1)
	e.List(2, thrift.Struct, len(f.Schema))
	for i := range f.Schema {
		f.Schema[i].encode(&e, i == 0)
	}
	e.I64(3, f.Rows)
	e.List(4, thrift.Struct, len(f.Groups))
	for i := range f.Groups {
		f.Groups[i].encode(&e, paths)
	}
	if len(f.KeyValues) > 0 {
		e.List(5, thrift.Struct, len(f.KeyValues))
	}
	for _, note := range f.KeyValues {
		e.Begin(thrift.Item)
		e.Bytes(1, note.Key)
		e.Bytes(2, note.Value)
		e.End()
	}
	e.Bytes(6, []byte(f.CreatedBy))
	e.List(7, thrift.Struct, len(paths))
	for range paths {
		e.Union(thrift.Item, TypeOrder)
	}
	return e.End()
}

func (g *Group) encode(e *thrift.Encoder, paths [][]string) {
	var stored, uncompressed int64
	e.Begin(thrift.Item)
	e.List(1, thrift.Struct, len(g.Chunks))
	for i := range g.Chunks {
		g.Chunks[i].encode(e, paths[i])
		stored, uncompressed = stored+g.Chunks[i].Stored, uncompressed+g.Chunks[i].Uncompressed
	}
	e.I64(2, uncompressed)
	e.I64(3, g.Rows)
	if len(g.SortedBy) > 0 {
		e.List(4, thrift.Struct, len(g.SortedBy))
	}
	for _, s := range g.SortedBy {
		e.Begin(thrift.Item)
		e.I32(1, s.Leaf)
		e.Bool(2, s.Descending)
		e.Bool(3, s.NullsFirst)
		e.End()
	}
	if len(g.Chunks) > 0 {
		e.I64(5, g.Chunks[0].Range().Offset)
		e.I64(6, stored)
	}
	e.End()
}
