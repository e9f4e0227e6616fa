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
		case 1:
			h.Type = PageType(d.Size())
		case 2:
			h.Uncompressed = d.Size()
		case 3:
			h.Stored = d.Size()
		case 4:
			h.Checksum, h.HasChecksum = uint32(d.Int()), true
		case 5, 7:
			h.decodeV1(&d, stats)
		case 8:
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
		case id == 1:
			h.Entries = d.Size()
		case id == 2:
			h.Encoding = Encoding(d.Int())
		case id == 3:
			h.DefinitionEncoding = Encoding(d.Int())
		case id == 4:
			h.RepetitionEncoding = Encoding(d.Int())
		case id == 5 && stats != nil:
			stats.decode(d)
		default:
			d.Skip()
		}
	}
}

func (h *PageHeader) decodeV2(d *thrift.Decoder, stats *Statistics) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch {
		case id == 1:
			h.Entries = d.Size()
		case id == 3:
			h.Rows = d.Size()
		case id == 4:
			h.Encoding = Encoding(d.Int())
		case id == 5:
			h.DefinitionBytes = d.Size()
		case id == 6:
			h.RepetitionBytes = d.Size()
		case id == 7:
			h.Raw = !d.Bool()
		case id == 8 && stats != nil:
			stats.decode(d)
		default:
			d.Skip()
		}
	}
}

// Append appends the header of a dictionary page or a version 1 data page.
func (h *PageHeader) Append(dst []byte) []byte {
	e := thrift.Encoder{Data: dst}
	e.I32(1, int(h.Type))
	e.I32(2, h.Uncompressed)
	e.I32(3, h.Stored)
	if h.HasChecksum {
		e.I32(4, int(int32(h.Checksum)))
	}
	if h.Type == DictionaryPage {
		e.Begin(7)
	} else {
		e.Begin(5)
	}
	e.I32(1, h.Entries)
	e.I32(2, int(h.Encoding))
	if h.Type == DataPage {
		e.I32(3, int(h.DefinitionEncoding))
		e.I32(4, int(h.RepetitionEncoding))
	}
	e.End()
	return e.End()
}

// AppendBloomHeader appends the header of a split-block filter of this size.
func AppendBloomHeader(dst []byte, bytes int) []byte {
	e := thrift.Encoder{Data: dst}
	e.I32(1, bytes)
	for id := 2; id <= 4; id++ {
		e.Union(id, 1)
	}
	return e.End()
}

// ReadBloomHeader returns the sizes of a header and of the filter after it. It is
// not ok for anything but an uncompressed split-block filter of xxHash hashes.
func ReadBloomHeader(data []byte) (header, bytes int, ok bool) {
	d, known := thrift.NewDecoder(data, 0), 0
	for id := d.First(); id != 0; id = d.Next(id) {
		if id == 1 {
			bytes = d.Size()
		} else if d.Union() == 1 && id <= 4 {
			known++
		}
	}
	return d.Offset(), bytes, !d.Failed() && known == 3
}
