package store

import "github.com/scanlab/scanlab/core/engine/kernels"

// Class says what a read is for.
type Class uint8

// The classes.
const (
	Data     Class = iota // Rows or values, with the page headers among them.
	Metadata              // Footers, indexes and filters.
)

// Request is one read.
type Request struct {
	Range
	Class Class
}

// Meter counts the reads of one query.
type Meter struct {
	// Gap merges the ranges of one ReadAll that lie closer than this. The bytes
	// between them are read, and counted. Ranges that touch are always merged.
	Gap int64
	// Sharers is how many meters read at the same time, each with an equal part of a ReadLimit. 0 counts as 1.
	Sharers int

	DataBytes     int64
	MetadataBytes int64
	Requests      int64

	buffers pool
	// unpooled is set where nothing calls Recycle, so that each read's memory is left to the collector.
	unpooled bool
}

// Open returns a Reader whose reads the meter counts. A file whose server ignores
// ranges costs its whole size at once, and its reads then cost nothing more.
func (m *Meter) Open(blob Blob) *Reader {
	r := &Reader{meter: m, blob: blob}
	if IgnoresRanges(blob) {
		r.request(Request{Range{Length: blob.Size()}, Data})
		r.countedWhole = true
	}
	return r
}

// Adopt takes over a Reader, with the counts of its meter, which must have no other Reader.
func (m *Meter) Adopt(r *Reader) {
	m.DataBytes += r.meter.DataBytes
	m.MetadataBytes += r.meter.MetadataBytes
	m.Requests += r.meter.Requests
	r.meter = m
}

// StartOver gives the Reader an empty log and a meter of its own, so that another meter can adopt it.
func (r *Reader) StartOver() {
	r.Log = nil
	r.meter = &Meter{Gap: r.meter.Gap}
}

// Unmetered returns a Reader for reads that are no part of a query, such as drawing a file.
func Unmetered(blob Blob) *Reader { return (&Meter{unpooled: true}).Open(blob) }

// Recycle lets later reads reuse the memory of all Data read so far.
func (m *Meter) Recycle() { m.buffers.recycle() }

func (r *Reader) request(request Request) {
	if r.planned != nil {
		r.planned.note(request)
		return
	}
	r.record(request)
}

func (r *Reader) record(request Request) {
	r.Log = append(r.Log, request)
	r.count(request.Class, request.Length)
	if !r.countedWhole {
		r.meter.Requests++
	}
}

// count adds a read to the meter. In a file that was counted whole, it only moves bytes from data to metadata.
func (r *Reader) count(class Class, n int64) {
	if r.countedWhole {
		r.meter.DataBytes -= n
	}
	if class == Data {
		r.meter.DataBytes += n
	} else {
		r.meter.MetadataBytes += n
	}
}

// pool hands out slices of one block, which grows to the most that was ever held at once.
type pool struct {
	block  []byte
	wanted int
	// most is the most bytes that were held at once, or that are about to be.
	most int
}

// reserve makes the block hold at least n bytes, unless part of it is in use.
func (p *pool) reserve(n int) {
	if p.wanted == 0 && n > len(p.block) {
		p.block = nil // The collector may then free the old block to make room for the new one.
		p.block = kernels.Sized(p.block, n+n/8)
	}
}

func (p *pool) take(n int) []byte {
	p.reserve(max(n, p.most))
	at := p.wanted
	p.wanted += n
	if p.wanted > len(p.block) {
		return kernels.Sized([]byte{}, n)
	}
	return p.block[at:p.wanted:p.wanted]
}

// expect says that n bytes will be held at once, so that they get one block from the start.
func (p *pool) expect(n int) { p.most = max(p.most, n) }

func (p *pool) recycle() {
	p.expect(p.wanted)
	p.wanted = 0
}
