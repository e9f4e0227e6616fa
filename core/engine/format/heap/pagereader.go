package heap

import (
	"errors"
	"io"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

// pageReader reads a run of pages as one request.
type pageReader struct {
	*file
	in     io.Reader
	number int   // Of the next page, from 0.
	offset int64 // Where that is stored.
	stored []byte
}

func (f *file) pagesFrom(number int, offset int64) (*pageReader, error) {
	in, err := f.bytes.Stream(store.Range{Offset: offset, Length: f.body.End() - offset}, store.Data)
	return &pageReader{file: f, in: in, number: number, offset: offset}, err
}

// read fills dst with the next pages.
func (p *pageReader) read(dst []byte) error {
	if p.codec == codec.None {
		defer func() { p.number += len(dst) / p.pageBytes }()
		return p.fill(dst)
	}
	for ; len(dst) > 0; dst, p.number = dst[p.pageBytes:], p.number+1 {
		p.stored = kernels.Sized(p.stored, storedSizeBytes)
		if err := p.fill(p.stored); err != nil {
			return err
		}
		size := int(le.Uint32(p.stored))
		if size > 2*maxPageBytes {
			return damaged(p.number)
		}
		p.stored = kernels.Sized(p.stored, size)
		if err := p.fill(p.stored); err != nil {
			return err
		}
		if err := p.codec.Decompress(dst[:p.pageBytes], p.stored); err != nil {
			return phrase.Errorf("page %s: %w", phrase.Count(p.number+1), err)
		}
	}
	return nil
}

func (p *pageReader) fill(dst []byte) error {
	n, err := io.ReadFull(p.in, dst)
	p.offset += int64(n)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return damaged(p.number)
	}
	return err
}
