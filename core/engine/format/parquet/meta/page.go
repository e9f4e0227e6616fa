package meta

import "github.com/scanlab/scanlab/core/engine/format/parquet/thrift"

// PageHeader is a PageHeader and the header of its type.
type PageHeader struct {
	Type                 PageType
	Stored, Uncompressed int // Of the body.
	Checksum             uint32
	HasChecksum          bool

	Entries  int // Values and nulls.
	Encoding Encoding

	// Version 1 only.
	DefinitionEncoding, RepetitionEncoding Encoding

	// Version 2 only. Its levels are never compressed.
	Rows                             int
	DefinitionBytes, RepetitionBytes int
	Raw                              bool // Its values are not compressed either.
}

// IsData reports whether the page is a data page of either version.
func (h *PageHeader) IsData() bool { return h.Type == DataPage || h.Type == DataPageV2 }

// Decode reads the header at the start of data and returns its size, or 0 if it is cut off or damaged.
// It sets stats, unless that is nil, to the statistics in the header.
func (h *PageHeader) Decode(data []byte, stats *Statistics) int {
	d := thrift.NewDecoder(data, 0)
	*h = PageHeader{Type: Absent}
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case pageType:
			h.Type = PageType(d.Size())
		case pageUncompressedSize:
			h.Uncompressed = d.Size()
		case pageCompressedSize:
			h.Stored = d.Size()
		case pageCRC:
			h.Checksum, h.HasChecksum = uint32(d.Int()), true
		case pageDataHeader, pageDictionaryHeader:
			h.decodeV1(&d, stats)
		case pageDataHeaderV2:
			h.decodeV2(&d, stats)
		default:
			d.Skip()
		}
	}
	if d.Failed() || h.Type == Absent {
		return 0
	}
	return d.Offset()
}

// decodeV1 also reads a dictionary page's header, which starts with the same two fields.
func (h *PageHeader) decodeV1(d *thrift.Decoder, stats *Statistics) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch {
		case id == dataNumValues:
			h.Entries = d.Size()
		case id == dataEncoding:
			h.Encoding = Encoding(d.Int())
		case id == dataDefinitionLevelEncoding:
			h.DefinitionEncoding = Encoding(d.Int())
		case id == dataRepetitionLevelEncoding:
			h.RepetitionEncoding = Encoding(d.Int())
		case id == dataStatistics && stats != nil:
			stats.decode(d)
		default:
			d.Skip()
		}
	}
}

func (h *PageHeader) decodeV2(d *thrift.Decoder, stats *Statistics) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch {
		case id == dataV2NumValues:
			h.Entries = d.Size()
		case id == dataV2NumRows:
			h.Rows = d.Size()
		case id == dataV2Encoding:
			h.Encoding = Encoding(d.Int())
		case id == dataV2DefinitionLevelsLength:
			h.DefinitionBytes = d.Size()
		case id == dataV2RepetitionLevelsLength:
			h.RepetitionBytes = d.Size()
		case id == dataV2IsCompressed:
			h.Raw = !d.Bool()
		case id == dataV2Statistics && stats != nil:
			stats.decode(d)
		default:
			d.Skip()
		}
	}
}

// Append appends the header of a dictionary page or a version 1 data page.
func (h *PageHeader) Append(dst []byte) []byte {
	e := thrift.Encoder{Data: dst}
	e.I32(pageType, int(h.Type))
	e.I32(pageUncompressedSize, h.Uncompressed)
	e.I32(pageCompressedSize, h.Stored)
	if h.HasChecksum {
		e.I32(pageCRC, int(int32(h.Checksum)))
	}
	if h.Type == DictionaryPage {
		e.Begin(pageDictionaryHeader)
	} else {
		e.Begin(pageDataHeader)
	}
	e.I32(dataNumValues, h.Entries)
	e.I32(dataEncoding, int(h.Encoding))
	if h.Type == DataPage {
		e.I32(dataDefinitionLevelEncoding, int(h.DefinitionEncoding))
		e.I32(dataRepetitionLevelEncoding, int(h.RepetitionEncoding))
	}
	e.End()
	return e.End()
}
