package orc

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

// streamKind is what a stream holds, numbered as in a stripe's footer.
type streamKind uint8

const (
	presentStream streamKind = iota
	dataStream
	lengthStream
	dictionaryStream
	_
	secondaryStream
	rowIndexStream
	oldBloomStream
	bloomStream
	otherStream
)

var streamNames = [...]string{
	"PRESENT", "DATA", "LENGTH", "DICTIONARY_DATA", "DICTIONARY_COUNT",
	"SECONDARY", "ROW_INDEX", "BLOOM_FILTER", "BLOOM_FILTER_UTF8", "OTHER",
}

// encoding is how one stripe holds a column.
type encoding struct {
	dictionary, version2 bool
	entries              int64 // In the dictionary.

}

// The bits of a ColumnEncoding's kind.
const (
	dictionaryBit = 1
	version2Bit   = 2
)

// code returns the encoding's kind, as a stripe's footer numbers it.
func (e encoding) code() (code int64) {
	if e.dictionary {
		code |= dictionaryBit
	}
	if e.version2 {
		code |= version2Bit
	}
	return code
}

func (e encoding) String() string {
	return [...]string{"DIRECT", "DICTIONARY", "DIRECT_V2", "DICTIONARY_V2"}[e.code()]
}

// part is a stream that the row index has positions in.
type part struct {
	kind   streamKind
	coding coding
}

var presentPart = part{presentStream, bitRuns}

// valueParts lists the streams of a column's values, in the order of their positions.
func (c *column) valueParts(e encoding) []part {
	switch c.kind {
	case kindStruct:
		return nil
	case kindList, kindMap:
		return []part{{lengthStream, unsignedRuns}}
	case kindBoolean:
		return []part{{dataStream, bitRuns}}
	case kindByte, kindUnion:
		return []part{{dataStream, byteRuns}}
	case kindShort, kindInt, kindLong, kindDate:
		return []part{{dataStream, signedRuns}}
	case kindFloat, kindDouble:
		return []part{{dataStream, plainBytes}}
	case kindDecimal:
		return []part{{dataStream, plainBytes}, {secondaryStream, signedRuns}}
	case kindTimestamp, kindInstant:
		return []part{{dataStream, signedRuns}, {secondaryStream, unsignedRuns}}
	}
	if e.dictionary {
		return []part{{dataStream, unsignedRuns}}
	}
	return []part{{dataStream, plainBytes}, {lengthStream, unsignedRuns}}
}

type streamID struct {
	column int
	kind   streamKind
}

// stripe is what a stripe's footer says, and those of its indexes that have been read.
type stripe struct {
	*file
	stripeInfo
	number    int
	order     []streamID
	streams   map[streamID]store.Range
	encodings []encoding // By id.
	zone      string

	indexes map[int][]indexEntry
	filters map[int][]source.Filter
}

func (f *file) readStripe(number int) (*stripe, error) {
	s := &stripe{
		file:       f,
		stripeInfo: f.stripes[number],
		number:     number,
		streams:    map[streamID]store.Range{},
		indexes:    map[int][]indexEntry{},
		filters:    map[int][]source.Filter{},
	}
	footer, err := f.readMessage(s.footerRange())
	if err != nil {
		return nil, err
	}
	var p parser
	at := s.offset
	for field := range p.fields(footer) {
		switch field.number {
		case stripeFooterStreams:
			id, length := p.stream(field.data)
			_, twice := s.streams[id]
			if twice || id.column >= f.typeCount || at+length > s.footerRange().Offset {
				return nil, damaged(phrase.F("the streams of stripe %d don't fit in it", number+1))
			}
			s.order = append(s.order, id)
			s.streams[id] = store.Range{Offset: at, Length: length}
			at += length
		case stripeFooterColumns:
			s.encodings = append(s.encodings, p.encoding(field.data))
		case stripeFooterTimezone:
			s.zone = string(field.data)
		}
	}
	p.malformed = p.malformed || len(s.encodings) < f.typeCount
	if err := p.check(phrase.F("footer of stripe %d", number+1)); err != nil {
		return nil, err
	}
	if at != s.footerRange().Offset {
		return nil, damaged(phrase.F("the streams of stripe %d don't fill it", number+1))
	}
	return s, nil
}

// stream parses a Stream message.
func (p *parser) stream(m message) (id streamID, length int64) {
	for f := range p.fields(m) {
		switch f.number {
		case streamFieldKind:
			id.kind = streamKind(min(f.count(), int64(otherStream)))
		case streamFieldColumn:
			id.column = int(f.count())
		case streamFieldLength:
			length = f.count()
		}
	}
	return id, length
}

// encoding parses a ColumnEncoding message.
func (p *parser) encoding(m message) (e encoding) {
	for f := range p.fields(m) {
		switch f.number {
		case encodingKind:
			e.dictionary = f.count()&dictionaryBit != 0
			e.version2 = f.count()&version2Bit != 0
		case encodingDictionarySize:
			e.entries = f.count()
		}
	}
	return e
}

func (s *stripe) has(c *column, kind streamKind) bool {
	_, found := s.streams[streamID{c.id, kind}]
	return found
}

func (s *stripe) parts(c *column) []part {
	parts := c.valueParts(s.encodings[c.id])
	if s.has(c, presentStream) {
		return append([]part{presentPart}, parts...)
	}
	return parts
}

func (s *stripe) usesDictionary(c *column) bool {
	return s.encodings[c.id].dictionary && c.Type.Shape == nil && c.Type.Lane() == types.BytesLane
}
