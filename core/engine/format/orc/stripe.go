package orc

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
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
	"PRESENT", "DATA", "LENGTH", "DICTIONARY_DATA", "DICTIONARY_COUNT", "SECONDARY", "ROW_INDEX", "BLOOM_FILTER", "BLOOM_FILTER_UTF8", "OTHER",
}

// encoding is how one stripe holds a column.
type encoding struct {
	dictionary, version2 bool
	entries              int64 // In the dictionary.
	utcBloom             bool
}

func (e encoding) code() int64 {
	return table.Bit[int64](e.dictionary) | table.Bit[int64](e.version2)<<1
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

// position is where a stride starts in a stream: an offset, and what to pass over from there.
type position struct{ offset, inBlock, inRun, inByte int64 }

// numbers points to those of the position's numbers that the row index holds for a stream.
func (p *position) numbers(c coding, compressed bool) []*int64 {
	numbers := []*int64{&p.offset}
	if compressed {
		numbers = append(numbers, &p.inBlock)
	}
	if c != plainBytes {
		numbers = append(numbers, &p.inRun)
	}
	if c == bitRuns {
		numbers = append(numbers, &p.inByte)
	}
	return numbers
}

// clean reports whether nothing of the stride before lies past the offset.
func (p position) clean() bool { return p == position{offset: p.offset} }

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

// indexEntry describes a stride of one column.
type indexEntry struct {
	positions  []position // For each of the column's parts.
	statistics message
}

func (f *file) readStripe(number int) (*stripe, error) {
	s := &stripe{
		file: f, stripeInfo: f.stripes[number], number: number,
		streams: map[streamID]store.Range{}, indexes: map[int][]indexEntry{}, filters: map[int][]source.Filter{},
	}
	footer, err := f.readMessage(s.footerRange())
	if err != nil {
		return nil, err
	}
	var p parser
	at := s.offset
	for field := range p.fields(footer) {
		if field.number == 3 {
			s.zone = string(field.data)
			continue
		}
		var n [4]int64
		for part := range p.fields(field.data) {
			if int(part.number) < len(n) {
				n[part.number] = part.count()
			}
		}
		switch field.number {
		case 1:
			id := streamID{int(n[2]), streamKind(min(n[1], int64(otherStream)))}
			if _, twice := s.streams[id]; twice || n[2] >= int64(f.typeCount) || at+n[3] > s.footerRange().Offset {
				return nil, damaged(phrase.F("the streams of stripe %d don't fit in it", number+1))
			}
			s.order, s.streams[id] = append(s.order, id), store.Range{Offset: at, Length: n[3]}
			at += n[3]
		case 2:
			s.encodings = append(s.encodings, encoding{dictionary: n[1]&1 != 0, version2: n[1]&2 != 0, entries: n[2], utcBloom: n[3] == 1})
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
	return s.encodings[c.id].dictionary && c.Type.Shape == nil && c.Type.Lane() == table.BytesLane
}

// strideRows returns the rows of the strides from first up to end.
func (s *stripe) strideRows(first, end int) source.RowRange {
	if s.stride == 0 {
		return source.RowRange{End: s.stripeInfo.rows}
	}
	return source.RowRange{Start: int64(first) * s.stride, End: min(int64(end)*s.stride, s.stripeInfo.rows)}
}

func (s *stripe) indexed(c *column) bool {
	return s.stride > 0 && s.streams[streamID{c.id, rowIndexStream}].Length > 0
}

// readIndexes reads the row indexes that these columns have and that are not yet known.
func (s *stripe) readIndexes(columns ...*column) error {
	ranges := make([]store.Range, len(columns))
	for i, c := range columns {
		if s.indexed(c) && s.indexes[c.id] == nil {
			ranges[i] = s.streams[streamID{c.id, rowIndexStream}]
		}
	}
	stored, err := s.bytes.ReadAll(ranges, store.Metadata)
	for i := 0; i < len(stored) && err == nil; i++ {
		if len(stored[i]) > 0 {
			s.indexes[columns[i].id], err = s.parseIndex(columns[i], stored[i])
		}
	}
	return err
}

func (s *stripe) parseIndex(c *column, stored []byte) (entries []indexEntry, err error) {
	index, err := s.content(stored)
	if err != nil {
		return nil, err
	}
	var p parser
	var numbers []int64
	parts := s.parts(c)
	for field := range p.fields(index) {
		e := indexEntry{positions: make([]position, len(parts))}
		numbers = numbers[:0]
		for part := range p.fields(field.data) {
			switch part.number {
			case 1:
				numbers = part.appendCounts(numbers)
			case 2:
				e.statistics = part.data
			}
		}
		// The first stride starts where the streams do, and some writers give it no positions.
		if len(entries) > 0 && !s.place(c, parts, e.positions, numbers) {
			p.malformed = true
		}
		if len(entries) >= s.strides(s.stripeInfo) && summaryOf(e.statistics).values > 0 {
			return nil, damaged(phrase.F("the row index of column %q has more rows than stripe %d", c.Name, s.number+1))
		}
		entries = append(entries, e)
	}
	p.malformed = p.malformed || len(entries) < s.strides(s.stripeInfo)
	if err := p.check(phrase.F("row index of column %q", c.Name)); err != nil {
		return nil, err
	}
	return entries[:s.strides(s.stripeInfo)], nil
}

// place deals an entry's numbers out to its streams' positions, and reports whether they suit them.
func (s *stripe) place(c *column, parts []part, positions []position, numbers []int64) bool {
	for i, part := range parts {
		for _, number := range positions[i].numbers(part.coding, s.on()) {
			if len(numbers) == 0 {
				return false
			}
			*number, numbers = numbers[0], numbers[1:]
		}
		if positions[i].offset > s.streams[streamID{c.id, part.kind}].Length {
			return false
		}
	}
	return true
}

// stretch returns the bytes of a column's i-th part that hold the strides from first up to end, and where they start.
func (s *stripe) stretch(c *column, i int, kind streamKind, first, end int) (store.Range, position) {
	whole, index := s.streams[streamID{c.id, kind}], s.indexes[c.id]
	var start position
	if first > 0 {
		start = index[first].positions[i]
	}
	stop := whole.Length
	if end < len(index) {
		stop = min(stop, index[end].positions[i].offset+s.overhang(index[end].positions[i]))
	}
	return store.Range{Offset: whole.Offset + start.offset, Length: max(0, stop-start.offset)}, start
}

// overhang bounds how far past a stride's offset the stride before it can reach.
// The index doesn't say where the shared runs and blocks end, so a reader must assume the longest.
func (s *stripe) overhang(p position) int64 {
	const twoRuns = 9000
	switch block := int64(s.blockSize); {
	case p.clean():
		return 0
	case s.on():
		return (2 + twoRuns/block) * (blockHeader + block)
	}
	return twoRuns
}
