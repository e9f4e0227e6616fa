package meta

import (
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/format/parquet/thrift"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Chunk is a ColumnChunk and its ColumnMetaData. An offset of 0 means that there is no such part.
type Chunk struct {
	Physical  Physical
	Codec     Codec
	Encodings EncodingSet
	Entries   int64 // Values and nulls.

	Stored, Uncompressed         int64 // Page headers included.
	DataOffset, DictionaryOffset int64

	// DataPages is 0 where the writer didn't count. Of them, CodedPages hold
	// dictionary codes and the rest have ValueEncoding.
	DataPages, CodedPages int
	ValueEncoding         Encoding

	Statistics               Statistics
	ColumnIndex, OffsetIndex store.Range
	Bloom                    store.Range // Older writers leave out its length.

	FilePath  []byte // Set where the pages lie in another file.
	Encrypted bool
}

// EncodingSet has a bit for each Encoding.
type EncodingSet uint32

// With returns the set and one more encoding.
func (s EncodingSet) With(e Encoding) EncodingSet { return s | 1<<uint(e) }

// All yields the encodings in order.
func (s EncodingSet) All(yield func(Encoding) bool) {
	for ; s != 0 && yield(Encoding(bits.TrailingZeros32(uint32(s)))); s &= s - 1 {
		continue
	}
}

// Range is where the chunk's pages lie.
func (c *Chunk) Range() store.Range {
	// Writers put 0 for the offset of pages that they don't have.
	if c.DictionaryOffset > 0 && (c.DictionaryOffset < c.DataOffset || c.DataOffset == 0) {
		return store.Range{Offset: c.DictionaryOffset, Length: c.Stored}
	}
	return store.Range{Offset: c.DataOffset, Length: c.Stored}
}

// Statistics describes the values of a chunk or a page. Bounds are plain-encoded, and nil where absent.
type Statistics struct {
	Min, Max       []byte
	MinCut, MaxCut bool // The bound is not a value that occurs.
	// OldMin and OldMax are the deprecated bounds, found by signed comparison.
	OldMin, OldMax []byte
	Nulls, NaNs    int64 // Or Absent.
}

// NoStatistics says nothing.
var NoStatistics = Statistics{Nulls: Absent, NaNs: Absent}

func (c *Chunk) decode(d *thrift.Decoder) {
	c.Statistics.Nulls, c.Statistics.NaNs = Absent, Absent
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case 1:
			c.FilePath = d.Bytes()
		case 3:
			c.decodeMetaData(d)
		case 4:
			c.OffsetIndex.Offset = d.Int()
		case 5:
			c.OffsetIndex.Length = d.Int()
		case 6:
			c.ColumnIndex.Offset = d.Int()
		case 7:
			c.ColumnIndex.Length = d.Int()
		default:
			c.Encrypted = c.Encrypted || id == 8
			d.Skip()
		}
	}
}

func (c *Chunk) decodeMetaData(d *thrift.Decoder) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case 1:
			c.Physical = Physical(d.Int())
		case 2:
			for list := d.List(); d.Item(&list); {
				c.Encodings = c.Encodings.With(Encoding(d.Int()))
			}
		case 4:
			c.Codec = Codec(d.Int())
		case 5:
			c.Entries = d.Int()
		case 6:
			c.Uncompressed = d.Int()
		case 7:
			c.Stored = d.Int()
		case 9:
			c.DataOffset = d.Int()
		case 11:
			c.DictionaryOffset = d.Int()
		case 12:
			c.Statistics.decode(d)
		case 13:
			c.decodePageCounts(d)
		case 14:
			c.Bloom.Offset = d.Int()
		case 15:
			c.Bloom.Length = d.Int()
		default:
			d.Skip()
		}
	}
}

// decodeCounts is decode for the counts of entries and of pages alone.
func (c *Chunk) decodeCounts(d *thrift.Decoder) {
	const metaData, numValues, encodingStats = 3, 5, 13
	d.Only(1<<metaData, func(int) {
		d.Only(1<<numValues|1<<encodingStats, func(id int) {
			if id == numValues {
				c.Entries = d.Int()
			} else {
				c.decodePageCounts(d)
			}
		})
	})
}

func (c *Chunk) decodePageCounts(d *thrift.Decoder) {
	for list := d.List(); d.Item(&list); {
		c.decodePageCount(d)
	}
}

func (c *Chunk) decodePageCount(d *thrift.Decoder) {
	var fields [4]int
	for id := d.First(); id != 0; id = d.Next(id) {
		if v := int(int32(d.Int())); id < len(fields) {
			fields[id] = v
		}
	}
	page := PageType(fields[1])
	encoding := Encoding(fields[2])
	count := max(0, fields[3])
	if page == DataPage || page == DataPageV2 {
		c.DataPages += count
		if encoding.IsDictionary() {
			c.CodedPages += count
		} else {
			c.ValueEncoding = encoding
		}
	}
}

func (s *Statistics) decode(d *thrift.Decoder) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case 1:
			s.OldMax = d.Bytes()
		case 2:
			s.OldMin = d.Bytes()
		case 3:
			s.Nulls = d.Int()
		case 5:
			s.Max = d.Bytes()
		case 6:
			s.Min = d.Bytes()
		case 7:
			s.MaxCut = !d.Bool()
		case 8:
			s.MinCut = !d.Bool()
		case 9:
			s.NaNs = d.Int()
		default:
			d.Skip()
		}
	}
}

func (c *Chunk) encode(e *thrift.Encoder, path []string) {
	e.Begin(thrift.Item)
	e.I64(2, 0) // Required, but deprecated.
	e.Begin(3)
	e.I32(1, int(c.Physical))
	e.List(2, thrift.I32, bits.OnesCount32(uint32(c.Encodings)))
	for encoding := range c.Encodings.All {
		e.I32(thrift.Item, int(encoding))
	}
	e.List(3, thrift.Binary, len(path))
	for _, name := range path {
		e.Bytes(thrift.Item, []byte(name))
	}
	e.I32(4, int(c.Codec))
	e.I64(5, c.Entries)
	e.I64(6, c.Uncompressed)
	e.I64(7, c.Stored)
	e.I64(9, c.DataOffset)
	if c.DictionaryOffset > 0 {
		e.I64(11, c.DictionaryOffset)
	}
	if c.Statistics.Nulls != Absent {
		c.Statistics.encode(e, 12)
	}
	c.encodePageCounts(e, 13)
	encodeRange(e, 14, c.Bloom)
	e.End()
	encodeRange(e, 4, c.OffsetIndex)
	encodeRange(e, 6, c.ColumnIndex)
	e.End()
}

func encodeRange(e *thrift.Encoder, id int, r store.Range) {
	if r.Length > 0 {
		e.I64(id, r.Offset)
		e.I32(id+1, int(r.Length))
	}
}

func (c *Chunk) encodePageCounts(e *thrift.Encoder, id int) {
	counts := make([][3]int, 0, 3)
	for _, count := range [...][3]int{
		{int(DictionaryPage), int(Plain), int(min(1, c.DictionaryOffset))},
		{int(DataPage), int(RLEDictionary), c.CodedPages},
		{int(DataPage), int(c.ValueEncoding), c.DataPages - c.CodedPages},
	} {
		if count[2] > 0 {
			counts = append(counts, count)
		}
	}
	e.List(id, thrift.Struct, len(counts))
	for _, count := range counts {
		e.Begin(thrift.Item)
		for i, v := range count {
			e.I32(i+1, v)
		}
		e.End()
	}
}

func (s *Statistics) encode(e *thrift.Encoder, id int) {
	e.Begin(id)
	e.I64(3, s.Nulls)
	if s.Min != nil && s.Max != nil {
		e.Bytes(5, s.Max)
		e.Bytes(6, s.Min)
		e.Bool(7, !s.MaxCut)
		e.Bool(8, !s.MinCut)
	}
	if s.NaNs != Absent {
		e.I64(9, s.NaNs)
	}
	e.End()
}
