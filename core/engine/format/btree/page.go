package btree

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

const (
	minPageBytes = 128
	maxPageBytes = 1 << 30

	pageHeaderBytes = 20
	slotBytes       = 4
	// overflowBit, in a slot, marks a cell whose record lies in the overflow area.
	overflowBit = 1 << 31
	// pointerBytes is such a record's offset in that area, and its length.
	pointerBytes = 12
)

var le = binary.LittleEndian

// pageHeader starts every page. Links are page numbers, with 0 for none.
type pageHeader struct {
	level, count, prev, next int
	before                   int // The entries of the tree before the first that is in or under this page.
}

func (h pageHeader) put(dst []byte) {
	for i, field := range [...]int{h.level, h.count, h.prev, h.next, h.before} {
		le.PutUint32(dst[4*i:], uint32(field))
	}
}

// page is a page whose slots have been checked.
type page struct {
	pageHeader
	number, prefix int
	slots, cells   []byte
	used           bool // The chosen plan needed it.
}

func damaged(number int) error {
	return phrase.Errorf("page %s of the tree is damaged", phrase.Count(number))
}

func parsePage(data []byte, number int, s *shape) (*page, error) {
	field := func(i int) int { return int(le.Uint32(data[4*i:])) }
	p := &page{pageHeader: pageHeader{field(0), field(1), field(2), field(3), field(4)}, number: number}
	if p.count > (len(data)-pageHeaderBytes)/slotBytes {
		return nil, damaged(number)
	}
	p.prefix = s.prefixBytes(p.level == 0)
	cellsStart := pageHeaderBytes + p.count*slotBytes
	p.slots = data[pageHeaderBytes:cellsStart]
	p.cells = data[cellsStart:]
	start := 0
	for i := range p.count {
		end := p.end(i)
		if end > len(p.cells) || end < start+p.prefix || p.inOverflow(i) && end != start+p.prefix+pointerBytes {
			return nil, damaged(number)
		}
		start = end
	}
	return p, nil
}

// end is where a cell ends in p.cells. The one before the first ends at 0.
func (p *page) end(i int) int {
	if i < 0 {
		return 0
	}
	return int(le.Uint32(p.slots[slotBytes*i:]) &^ overflowBit)
}

func (p *page) inOverflow(i int) bool { return le.Uint32(p.slots[slotBytes*i:])&overflowBit != 0 }

func (p *page) cell(i int) []byte { return p.cells[p.end(i-1):p.end(i)] }

// pointer is the child of an inner entry, or the row number of an index's entry.
func (p *page) pointer(i int) int { return int(le.Uint32(p.cell(i))) }

// entriesBefore is the entries of the tree before the child of an inner entry.
func (p *page) entriesBefore(i int) int { return int(le.Uint32(p.cell(i)[4:])) }
