package heap

import (
	"errors"
	"io"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

const (
	pageHeaderBytes = 8
	slotBytes       = 4

	slotted  = 1
	overflow = 2
)

// page is a whole page, not compressed.
type page []byte

func (p page) kind() byte { return p[0] }
func (p page) slots() int { return int(le.Uint16(p[2:])) }
func (p page) rest() int  { return int(le.Uint32(p[4:])) }

func (p page) setHeader(kind byte, slots, rest int) {
	p[0] = kind
	le.PutUint16(p[2:], uint16(slots))
	le.PutUint32(p[4:], uint32(rest))
}

// slotAt is the offset of a slot, and of the free space after that many slots.
func slotAt(slot int) int { return pageHeaderBytes + slot*slotBytes }

// piece is the part of a large row that an overflow page holds.
func (p page) piece() []byte { return p[pageHeaderBytes:min(len(p), pageHeaderBytes+p.rest())] }

// appendRows appends where a slotted page's rows lie, if the page lies at base.
// It reports whether they are packed from the back, which rules out an overlap.
func (p page) appendRows(rows []table.Extent, base uint32) ([]table.Extent, bool) {
	free, end := slotAt(p.slots()), uint32(len(p))
	if free > len(p) {
		return rows, false
	}
	for slots := p[pageHeaderBytes:free]; len(slots) >= slotBytes; slots = slots[slotBytes:] {
		start := uint32(le.Uint16(slots))
		if start+uint32(le.Uint16(slots[2:])) != end {
			return rows, false
		}
		rows, end = append(rows, table.Extent{Start: base + start, End: base + end}), start
	}
	return rows, int(end) >= free
}

// pager reads a run of pages as one request.
type pager struct {
	*file
	in     io.Reader
	number int   // Of the next page, from 0.
	offset int64 // Where that is stored.
	stored []byte
}

func (f *file) pagesFrom(number int, offset int64) (*pager, error) {
	in, err := f.bytes.Stream(store.Range{Offset: offset, Length: f.body.End() - offset}, store.Data)
	return &pager{file: f, in: in, number: number, offset: offset}, err
}

// read fills dst with the next pages.
func (p *pager) read(dst []byte) error {
	if p.codec == codec.None {
		defer func() { p.number += len(dst) / p.pageBytes }()
		return p.fill(dst)
	}
	for ; len(dst) > 0; dst, p.number = dst[p.pageBytes:], p.number+1 {
		p.stored = table.Sized(p.stored, storedSizeBytes)
		if err := p.fill(p.stored); err != nil {
			return err
		}
		size := int(le.Uint32(p.stored))
		if size > 2*maxPageBytes {
			return damaged(p.number)
		}
		p.stored = table.Sized(p.stored, size)
		if err := p.fill(p.stored); err != nil {
			return err
		}
		if err := p.codec.Decompress(dst[:p.pageBytes], p.stored); err != nil {
			return phrase.Errorf("page %s: %w", phrase.Count(p.number+1), err)
		}
	}
	return nil
}

func (p *pager) fill(dst []byte) error {
	n, err := io.ReadFull(p.in, dst)
	p.offset += int64(n)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return damaged(p.number)
	}
	return err
}

func damaged(number int) error {
	return phrase.Errorf("page %s of the heap file is damaged", phrase.Count(number+1))
}
