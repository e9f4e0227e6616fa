package store

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// MaxRequest is the most bytes that one read may bring into memory.
const MaxRequest = 1 << 30

// Reader reads one file through a meter. The bytes that it returns must not be
// changed. Metadata stays valid; Data is valid until the meter's Recycle.
type Reader struct {
	// Log lists the requests so far, in order.
	Log []Request

	meter        *Meter
	blob         Blob
	countedWhole bool     // The whole file has been counted, as Data.
	planned      *planned // Set by Plan.
}

// Size is the file's size, which costs no request: a listing gives it.
func (r *Reader) Size() int64 { return r.blob.Size() }

// Read makes one request. A range outside the file is an error, so an offset
// taken from a damaged file needs no other check.
func (r *Reader) Read(want Range, class Class) ([]byte, error) {
	if err := r.check(want); err != nil || want.Length == 0 {
		return nil, err
	}
	r.request(Request{want, class})
	return r.get(want, class)
}

// ReadPages is Read for a run of pages of one size, which need not lie together in memory.
func (r *Reader) ReadPages(want Range, size int, class Class) (pages [][]byte, err error) {
	if _, blocks := r.blob.(*Buffer); !blocks {
		data, err := r.Read(want, class)
		return slices.Collect(slices.Chunk(data, size)), err
	}
	err = r.check(want)
	if err == nil {
		r.request(Request{want, class})
	}
	for at := want.Offset; at < want.End() && err == nil; at += int64(size) {
		var page []byte
		page, err = r.get(Range{at, min(int64(size), want.End()-at)}, class)
		pages = append(pages, page)
	}
	return pages, err
}

func (r *Reader) get(want Range, class Class) ([]byte, error) {
	if v, ok := r.blob.(Viewer); ok {
		return v.View(want)
	}
	if b, ok := r.blob.(*Buffer); ok && want.Offset%blockBytes+want.Length <= blockBytes {
		return Bytes(b.blocks[want.Offset/blockBytes]).View(Range{want.Offset % blockBytes, want.Length})
	}
	if data := r.planned.holding(want); data != nil {
		return data, nil
	}
	if want.Length > MaxRequest {
		return nil, phrase.Errorf("one read of %s is past the limit of %s", phrase.Bytes(want.Length), phrase.Bytes(MaxRequest))
	}
	pooled := class == Data && !r.meter.unpooled
	held := want.Length
	if pooled {
		held += int64(r.meter.buffers.wanted)
	}
	if err := r.CheckLimit(held); err != nil {
		return nil, err
	}
	var buffer []byte
	if pooled {
		buffer = r.meter.buffers.take(int(want.Length))
	} else {
		buffer = make([]byte, want.Length)
	}
	return buffer, r.fill(buffer, want.Offset)
}

func (r *Reader) check(want Range) error {
	if want.Offset < 0 || want.Length < 0 || want.Length > r.Size()-want.Offset {
		return phrase.Errorf("the file is cut off or damaged: it has %s bytes, but points to %s bytes at offset %s",
			phrase.Count(r.Size()), phrase.Count(want.Length), phrase.Count(want.Offset))
	}
	return nil
}

func (r *Reader) fill(buffer []byte, offset int64) error {
	n, err := r.blob.ReadAt(buffer, offset)
	if n == len(buffer) {
		return nil
	}
	if errors.Is(err, io.EOF) {
		return phrase.Errorf("the file became shorter while it was being read")
	}
	return err
}

// ReadAll returns the bytes of each range, merging neighbours into one request as Meter.Gap says.
func (r *Reader) ReadAll(wants []Range, class Class) ([][]byte, error) {
	order := make([]int, 0, len(wants))
	for i, want := range wants {
		if err := r.check(want); err != nil {
			return nil, err
		}
		if want.Length > 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(wants[a].Offset, wants[b].Offset) })
	if err := r.prepare(wants, order, class); err != nil {
		return nil, err
	}
	parts := make([][]byte, len(wants))
	for len(order) > 0 {
		merged, n := r.firstMerged(wants, order)
		data, err := r.Read(merged, class)
		if err != nil {
			return nil, err
		}
		for _, i := range order[:n] {
			start, end := wants[i].Offset-merged.Offset, wants[i].End()-merged.Offset
			parts[i] = data[start:end:end]
		}
		order = order[n:]
	}
	return parts, nil
}

// prepare checks that the requests of a ReadAll fit in memory together, and announces them to the pool and to a distant store.
func (r *Reader) prepare(wants []Range, order []int, class Class) error {
	var total int64
	for len(order) > 0 {
		merged, n := r.firstMerged(wants, order)
		total += merged.Length
		if err := r.CheckLimit(total); err != nil {
			return err
		}
		if IsDistant(r.blob) && r.planned == nil {
			Expect(r.blob, merged)
		}
		order = order[n:]
	}
	if class == Data && Memory(r.blob) == 0 && total <= MaxRequest {
		r.meter.buffers.expect(int(total))
	}
	return nil
}

// firstMerged returns the first request for some ranges in this order, and how many of them it holds.
func (r *Reader) firstMerged(wants []Range, order []int) (merged Range, n int) {
	merged = wants[order[0]]
	for n = 1; n < len(order) && wants[order[n]].Offset-merged.End() < max(1, r.meter.Gap); n++ {
		merged.Length = max(merged.Length, wants[order[n]].End()-merged.Offset)
	}
	return merged, n
}
