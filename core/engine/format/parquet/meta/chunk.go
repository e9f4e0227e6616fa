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
	for ; s != 0; s &= s - 1 {
		if !yield(Encoding(bits.TrailingZeros32(uint32(s)))) {
			return
		}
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

func (c *Chunk) decode(d *thrift.Decoder) {
	c.Statistics.Nulls, c.Statistics.NaNs = Absent, Absent
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case chunkFilePath:
			c.FilePath = d.Bytes()
		case chunkMetaData:
			c.decodeMetaData(d)
		case chunkOffsetIndexOffset:
			c.OffsetIndex.Offset = d.Int()
		case chunkOffsetIndexLength:
			c.OffsetIndex.Length = d.Int()
		case chunkColumnIndexOffset:
			c.ColumnIndex.Offset = d.Int()
		case chunkColumnIndexLength:
			c.ColumnIndex.Length = d.Int()
		case chunkCryptoMetadata:
			c.Encrypted = true
			d.Skip()
		default:
			d.Skip()
		}
	}
}

func (c *Chunk) decodeMetaData(d *thrift.Decoder) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case columnType:
			c.Physical = Physical(d.Int())
		case columnEncodings:
			for list := d.List(); d.Item(&list); {
				c.Encodings = c.Encodings.With(Encoding(d.Int()))
			}
		case columnCodec:
			c.Codec = Codec(d.Int())
		case columnNumValues:
			c.Entries = d.Int()
		case columnTotalUncompressedSize:
			c.Uncompressed = d.Int()
		case columnTotalCompressedSize:
			c.Stored = d.Int()
		case columnDataPageOffset:
			c.DataOffset = d.Int()
		case columnDictionaryPageOffset:
			c.DictionaryOffset = d.Int()
		case columnStatistics:
			c.Statistics.decode(d)
		case columnEncodingStats:
			c.decodePageCounts(d)
		case columnBloomFilterOffset:
			c.Bloom.Offset = d.Int()
		case columnBloomFilterLength:
			c.Bloom.Length = d.Int()
		default:
			d.Skip()
		}
	}
}

// decodeCounts decodes only the counts of entries and of pages.
func (c *Chunk) decodeCounts(d *thrift.Decoder) {
	d.Only(1<<chunkMetaData, func(int) {
		d.Only(1<<columnNumValues|1<<columnEncodingStats, func(id int) {
			if id == columnNumValues {
				c.Entries = d.Int()
			} else {
				c.decodePageCounts(d)
			}
		})
	})
}

// pageCount is a PageEncodingStats: how many pages have one type and encoding.
type pageCount struct {
	page     PageType
	encoding Encoding
	count    int
}

func (c *Chunk) decodePageCounts(d *thrift.Decoder) {
	for list := d.List(); d.Item(&list); {
		p := decodePageCount(d)
		if p.page != DataPage && p.page != DataPageV2 {
			continue
		}
		c.DataPages += p.count
		if p.encoding.IsDictionary() {
			c.CodedPages += p.count
		} else {
			c.ValueEncoding = p.encoding
		}
	}
}

func decodePageCount(d *thrift.Decoder) (p pageCount) {
	for id := d.First(); id != 0; id = d.Next(id) {
		value := int(int32(d.Int()))
		switch id {
		case encodingStatsPageType:
			p.page = PageType(value)
		case encodingStatsEncoding:
			p.encoding = Encoding(value)
		case encodingStatsCount:
			p.count = max(0, value)
		}
	}
	return p
}

func (c *Chunk) encode(e *thrift.Encoder, path []string) {
	e.Begin(thrift.Item)
	e.I64(chunkFileOffset, 0) // Required, but deprecated.
	e.Begin(chunkMetaData)
	e.I32(columnType, int(c.Physical))
	e.List(columnEncodings, thrift.I32, bits.OnesCount32(uint32(c.Encodings)))
	for encoding := range c.Encodings.All {
		e.I32(thrift.Item, int(encoding))
	}
	e.List(columnPathInSchema, thrift.Binary, len(path))
	for _, name := range path {
		e.Bytes(thrift.Item, []byte(name))
	}
	e.I32(columnCodec, int(c.Codec))
	e.I64(columnNumValues, c.Entries)
	e.I64(columnTotalUncompressedSize, c.Uncompressed)
	e.I64(columnTotalCompressedSize, c.Stored)
	e.I64(columnDataPageOffset, c.DataOffset)
	if c.DictionaryOffset > 0 {
		e.I64(columnDictionaryPageOffset, c.DictionaryOffset)
	}
	if c.Statistics.Nulls != Absent {
		c.Statistics.encode(e, columnStatistics)
	}
	c.encodePageCounts(e)
	encodeRange(e, columnBloomFilterOffset, columnBloomFilterLength, c.Bloom)
	e.End()
	encodeRange(e, chunkOffsetIndexOffset, chunkOffsetIndexLength, c.OffsetIndex)
	encodeRange(e, chunkColumnIndexOffset, chunkColumnIndexLength, c.ColumnIndex)
	e.End()
}

func encodeRange(e *thrift.Encoder, offsetID, lengthID int, r store.Range) {
	if r.Length > 0 {
		e.I64(offsetID, r.Offset)
		e.I32(lengthID, int(r.Length))
	}
}

func (c *Chunk) encodePageCounts(e *thrift.Encoder) {
	counts := make([]pageCount, 0, 3)
	if c.DictionaryOffset > 0 {
		counts = append(counts, pageCount{DictionaryPage, Plain, 1})
	}
	if c.CodedPages > 0 {
		counts = append(counts, pageCount{DataPage, RLEDictionary, c.CodedPages})
	}
	if c.DataPages > c.CodedPages {
		counts = append(counts, pageCount{DataPage, c.ValueEncoding, c.DataPages - c.CodedPages})
	}
	e.List(columnEncodingStats, thrift.Struct, len(counts))
	for _, p := range counts {
		e.Begin(thrift.Item)
		e.I32(encodingStatsPageType, int(p.page))
		e.I32(encodingStatsEncoding, int(p.encoding))
		e.I32(encodingStatsCount, p.count)
		e.End()
	}
}
