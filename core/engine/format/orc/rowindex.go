package orc

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// position is where a stride starts in a stream: an offset, and how much to skip from there.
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

// startsFresh reports whether a stride starts a new block, run and byte, so that it shares none with the stride before.
func (p position) startsFresh() bool { return p == position{offset: p.offset} }

// indexEntry describes a stride of one column.
type indexEntry struct {
	positions  []position // For each of the column's parts.
	statistics message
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
			case entryPositions:
				numbers = part.appendCounts(numbers)
			case entryStatistics:
				e.statistics = part.data
			}
		}
		// The first stride starts where the streams do, and some writers give it no positions.
		if len(entries) > 0 && !s.setPositions(c, parts, e.positions, numbers) {
			p.malformed = true
		}
		if len(entries) >= s.strides(s.stripeInfo) && parseStats(e.statistics).values > 0 {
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

// setPositions fills the positions of a column's streams from an entry's numbers, and reports whether they are valid.
func (s *stripe) setPositions(c *column, parts []part, positions []position, numbers []int64) bool {
	for i, part := range parts {
		for _, number := range positions[i].numbers(part.coding, s.compressed()) {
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

// byteRange returns the bytes of a column's i-th part that hold the strides from first up to end, and where they start.
func (s *stripe) byteRange(c *column, i int, kind streamKind, first, end int) (store.Range, position) {
	whole, index := s.streams[streamID{c.id, kind}], s.indexes[c.id]
	var start position
	if first > 0 {
		start = index[first].positions[i]
	}
	stop := whole.Length
	if end < len(index) {
		stop = min(stop, index[end].positions[i].offset+s.maxOverrun(index[end].positions[i]))
	}
	return store.Range{Offset: whole.Offset + start.offset, Length: max(0, stop-start.offset)}, start
}

// maxOverrun bounds how far past a stride's offset the stride before it can reach.
// The index doesn't say where the shared runs and blocks end, so a reader must assume the longest.
func (s *stripe) maxOverrun(p position) int64 {
	const twoRuns = 9000
	switch block := int64(s.blockSize); {
	case p.startsFresh():
		return 0
	case s.compressed():
		return (2 + twoRuns/block) * (blockHeader + block)
	}
	return twoRuns
}
