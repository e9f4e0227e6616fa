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

// KeyValue is an entry of a footer's key-value metadata.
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

	Chunks []Chunk // Only for writing. A reader calls Footer.Chunk.

	first int // In Footer.offsets.
}

// SortingColumn is a leaf that a group's rows are in order of.
type SortingColumn struct {
	Leaf                   int
	Descending, NullsFirst bool
}

// ReadFooter decodes a FileMetaData.
func ReadFooter(data []byte) (*Footer, error) {
	const smallChunkBytes = 32 // Used only to guess how many chunks there will be.
	chunks := len(data) / smallChunkBytes
	f := &Footer{data: data, offsets: make([]uint32, 0, chunks), entries: make([]int64, 0, chunks)}
	d := thrift.NewDecoder(data, 0)
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case fileSchema:
			list := d.List()
			if list.Left > MaxElements {
				return nil, phrase.Errorf("the file has %s columns, and the limit is %s",
					phrase.Count(list.Left), phrase.Count(MaxElements))
			}
			f.Schema = make([]Element, list.Left)
			for i := 0; d.Item(&list); i++ {
				f.Schema[i].decode(&d)
			}
		case fileNumRows:
			f.Rows = d.Int()
		case fileRowGroups:
			list := d.List()
			if list.Left > MaxGroups {
				return nil, phrase.Errorf("the file has %s row groups, and the limit is %s",
					phrase.Count(list.Left), phrase.Count(MaxGroups))
			}
			f.Groups = make([]Group, list.Left)
			for i := 0; d.Item(&list); i++ {
				f.decodeGroup(&d, &f.Groups[i])
			}
		case fileKeyValueMetadata:
			f.decodeKeyValues(&d)
		case fileCreatedBy:
			f.CreatedBy = string(d.Bytes())
		case fileColumnOrders:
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
		var pair KeyValue
		for id := d.First(); id != 0; id = d.Next(id) {
			text := d.Bytes()
			switch id {
			case keyValueKey:
				pair.Key = text
			case keyValueValue:
				pair.Value = text
			}
		}
		if len(f.KeyValues) < MaxElements {
			f.KeyValues = append(f.KeyValues, pair)
		}
	}
}

func (f *Footer) decodeGroup(d *thrift.Decoder, g *Group) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case groupColumns:
			f.indexChunks(d, g)
		case groupNumRows:
			g.Rows = d.Int()
			if g.Rows < 0 {
				d.Fail()
			}
		case groupSortingColumns:
			for list := d.List(); d.Item(&list); {
				s := decodeSortingColumn(d)
				if len(g.SortedBy) < len(f.Schema) {
					g.SortedBy = append(g.SortedBy, s)
				}
			}
		default:
			d.Skip()
		}
	}
}

// indexChunks records where each chunk of a group starts in the footer, and counts its entries and pages.
func (f *Footer) indexChunks(d *thrift.Decoder, g *Group) {
	list := d.List()
	g.first = len(f.offsets)
	g.Columns = list.Left
	allCounted := true
	var c Chunk
	for d.Item(&list) {
		f.offsets = append(f.offsets, uint32(d.Offset()))
		c.DataPages = 0
		c.Entries = Absent
		c.decodeCounts(d)
		f.entries = append(f.entries, c.Entries)
		g.Pages += c.DataPages
		allCounted = allCounted && c.DataPages > 0
	}
	if !allCounted {
		g.Pages = 0
	}
}

func decodeSortingColumn(d *thrift.Decoder) (s SortingColumn) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case sortingColumnIndex:
			s.Leaf = int(d.Int())
		case sortingDescending:
			s.Descending = d.Bool()
		case sortingNullsFirst:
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
	e.I32(fileVersion, 1)
	e.List(fileSchema, thrift.Struct, len(f.Schema))
	for i := range f.Schema {
		f.Schema[i].encode(&e, i == 0)
	}
	e.I64(fileNumRows, f.Rows)
	e.List(fileRowGroups, thrift.Struct, len(f.Groups))
	for i := range f.Groups {
		f.Groups[i].encode(&e, paths)
	}
	if len(f.KeyValues) > 0 {
		e.List(fileKeyValueMetadata, thrift.Struct, len(f.KeyValues))
	}
	for _, pair := range f.KeyValues {
		e.Begin(thrift.Item)
		e.Bytes(keyValueKey, pair.Key)
		e.Bytes(keyValueValue, pair.Value)
		e.End()
	}
	e.Bytes(fileCreatedBy, []byte(f.CreatedBy))
	e.List(fileColumnOrders, thrift.Struct, len(paths))
	for range paths {
		e.Union(thrift.Item, TypeOrder)
	}
	return e.End()
}

func (g *Group) encode(e *thrift.Encoder, paths [][]string) {
	var stored, uncompressed int64
	e.Begin(thrift.Item)
	e.List(groupColumns, thrift.Struct, len(g.Chunks))
	for i := range g.Chunks {
		g.Chunks[i].encode(e, paths[i])
		stored += g.Chunks[i].Stored
		uncompressed += g.Chunks[i].Uncompressed
	}
	e.I64(groupTotalByteSize, uncompressed)
	e.I64(groupNumRows, g.Rows)
	if len(g.SortedBy) > 0 {
		e.List(groupSortingColumns, thrift.Struct, len(g.SortedBy))
	}
	for _, s := range g.SortedBy {
		e.Begin(thrift.Item)
		e.I32(sortingColumnIndex, s.Leaf)
		e.Bool(sortingDescending, s.Descending)
		e.Bool(sortingNullsFirst, s.NullsFirst)
		e.End()
	}
	if len(g.Chunks) > 0 {
		e.I64(groupFileOffset, g.Chunks[0].Range().Offset)
		e.I64(groupTotalCompressedSize, stored)
	}
	e.End()
}
