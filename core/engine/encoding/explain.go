package encoding

import (
	"iter"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Role says what a Part is for.
type Role string

// The roles. Each comment says what the part's Number is.
const (
	Value        Role = "value"         // Nothing: the bytes are the value, or what its prefix leaves.
	Length       Role = "length"        // The bytes that follow.
	BitWidth     Role = "width"         // The bits of each packed value.
	RepeatHeader Role = "repeat-header" // The length of the run.
	Repeated     Role = "repeated"      // The value that repeats.
	PackedHeader Role = "packed-header" // The groups of eight that follow.
	Packed       Role = "packed"        // One value.
	Padding      Role = "padding"       // Nothing.
	BlockSize    Role = "block-size"    // The differences in a block.
	Miniblocks   Role = "miniblocks"    // The miniblocks in a block.
	Total        Role = "total"         // The number of values.
	FirstValue   Role = "first"         // The first value.
	LeastDelta   Role = "least-delta"   // The least difference in a block.
	Excess       Role = "excess"        // How far one difference is above its block's least.
	StreamByte   Role = "stream-byte"   // Which byte of the value it is, from 0.
)

// Subject says what the numbers in a Part stand for, where that is not the values themselves.
type Subject string

// The subjects.
const (
	Codes    Subject = "codes"
	Lengths  Subject = "lengths"
	Prefixes Subject = "prefixes"
)

// Part is a stretch of encoded bits. The parts of an encoding come in order and
// cover it with no gap; they stop early where it is damaged. A part may have no bits.
type Part struct {
	Start   int     `json:"start"` // In bits.
	End     int     `json:"end"`
	Role    Role    `json:"role"`
	Subject Subject `json:"subject,omitempty"`
	// It helps to make Count values, from the one at First on.
	First  int   `json:"first"`
	Count  int   `json:"count"`
	Number int64 `json:"number"`
}

// Concerns reports whether the part helps to make the value at this position.
func (p Part) Concerns(value int) bool { return value >= p.First && value < p.First+p.Count }

// String says in words what the bits hold.
func (p Part) String() string {
	text := p.meaning()
	switch p.Subject {
	case Codes:
		return phrase.F("dictionary codes: %s", text)
	case Lengths:
		return phrase.F("lengths: %s", text)
	case Prefixes:
		return phrase.F("shared prefix lengths: %s", text)
	}
	return text
}

func (p Part) meaning() string {
	switch p.Role {
	case Value:
		return phrase.F("the bytes of value %s", phrase.Count(p.First+1))
	case Length:
		return phrase.N(p.Number, "a length of %s byte", "a length of %s bytes")
	case BitWidth:
		return phrase.N(p.Number, "each takes %s bit", "each takes %s bits")
	case RepeatHeader:
		return phrase.F("a run of %s", phrase.Count(p.Number))
	case Repeated:
		return phrase.F("%d, repeated", p.Number)
	case PackedHeader:
		return phrase.N(p.Number, "%s group of eight, bit-packed", "%s groups of eight, bit-packed")
	case Packed:
		return phrase.F("%d, bit-packed", p.Number)
	case BlockSize:
		return phrase.F("%d differences a block", p.Number)
	case Miniblocks:
		return phrase.F("%d miniblocks a block", p.Number)
	case Total:
		return phrase.N(p.Number, "%s value in all", "%s values in all")
	case FirstValue:
		return phrase.F("the first is %d", p.Number)
	case LeastDelta:
		return phrase.F("the least difference in this block is %d", p.Number)
	case Excess:
		return phrase.F("the least difference plus %d", uint64(p.Number))
	case StreamByte:
		return phrase.F("byte %d of value %s", p.Number+1, phrase.Count(p.First+1))
	}
	return phrase.T("padding")
}

// explainer lays parts end to end.
type explainer struct {
	yield   func(Part) bool
	at      int
	subject Subject
	stopped bool
}

func explain(walk func(e *explainer)) iter.Seq[Part] {
	return func(yield func(Part) bool) { walk(&explainer{yield: yield}) }
}

// upTo adds the part that ends at this bit.
func (e *explainer) upTo(end int, role Role, first, count int, number int64) {
	if !e.stopped && (role != Padding || end > e.at) {
		e.stopped = !e.yield(Part{e.at, end, role, e.subject, first, count, number})
	}
	e.at = end
}

func (e *explainer) pad(end int) { e.upTo(end, Padding, 0, 0, 0) }

// ExplainPlain explains n plain values of size bytes.
func ExplainPlain(n, size int) iter.Seq[Part] {
	return explain(func(e *explainer) {
		for i := 0; i < n && !e.stopped; i++ {
			e.upTo(e.at+8*size, Value, i, 1, 0)
		}
	})
}

// ExplainPlainArrays explains n byte arrays that Arrays.AppendPlain wrote.
func ExplainPlainArrays(src []byte, n int) iter.Seq[Part] {
	return explain(func(e *explainer) {
		var a Arrays
		if a.DecodePlain(src, n) != nil {
			return
		}
		for i, extent := range a.Extents {
			e.upTo(8*int(extent.Start), Length, i, 1, int64(extent.End-extent.Start))
			e.upTo(8*int(extent.End), Value, i, 1, 0)
		}
	})
}

// ExplainPacked explains n values that AppendPacked wrote, such as plain booleans.
func ExplainPacked(src []byte, n, width int) iter.Seq[Part] {
	return explain(func(e *explainer) {
		e.packed(src, Packed, 0, min(n, 8*len(src)/width), width)
		e.pad(8 * len(src))
	})
}

func (e *explainer) packed(src []byte, role Role, first, n, width int) {
	for i := 0; i < n && !e.stopped; i++ {
		e.upTo(e.at+width, role, first+i, 1, int64(bitsAt(src, i*width, width)))
	}
}

// ExplainHybrid explains n values that AppendHybrid wrote.
func ExplainHybrid(src []byte, n, width int) iter.Seq[Part] {
	return explain(func(e *explainer) { e.hybrid(src, n, width) })
}

// ExplainSizedHybrid explains n values that AppendHybrid wrote after their length in four bytes.
func ExplainSizedHybrid(src []byte, n, width int) iter.Seq[Part] {
	return explain(func(e *explainer) {
		if len(src) >= 4 {
			e.upTo(32, Length, 0, 0, int64(le.Uint32(src)))
			e.hybrid(src[4:], n, width)
		}
	})
}

// ExplainCodes explains n codes that AppendCodes wrote.
func ExplainCodes(src []byte, n int) iter.Seq[Part] {
	return explain(func(e *explainer) {
		if h, err := NewCodes(src); err == nil && len(src) > 0 {
			e.subject = Codes
			e.upTo(8, BitWidth, 0, n, int64(h.width))
			e.hybrid(h.src, n, h.width)
		}
	})
}

func (e *explainer) hybrid(src []byte, n, width int) {
	h, origin := NewHybrid(src, width), e.at
	for first := 0; first < n && !e.stopped && h.start(); first, h.left = first+h.left, 0 {
		count, end := min(h.left, n-first), origin+8*min(h.next, len(src))
		if h.packed == nil {
			e.upTo(end-(width+7)&^7, RepeatHeader, first, count, int64(h.left))
			e.upTo(end, Repeated, first, count, int64(h.value))
			continue
		}
		e.upTo(origin+8*(len(src)-len(h.packed)), PackedHeader, first, count, int64(h.left+7)/8)
		e.packed(h.packed, Packed, first, count, width)
		e.pad(end)
	}
}

// ExplainDelta explains at most n integers that AppendDelta wrote.
func ExplainDelta(src []byte, n int) iter.Seq[Part] {
	return explain(func(e *explainer) { e.delta(src, n) })
}

// delta returns the bytes after the encoding.
func (e *explainer) delta(src []byte, n int) []byte {
	r, err := newDeltaReader(src, n)
	e.stopped = e.stopped || err != nil
	origin := e.at
	for i, number := range []int{r.block, r.miniblocks, r.total} {
		e.upTo(origin+8*r.headerEnds[i], []Role{BlockSize, Miniblocks, Total}[i], 0, 0, int64(number))
	}
	e.upTo(origin+8*r.at, FirstValue, 0, min(1, r.total), r.first)
	for r.left > 0 && !e.stopped {
		first, newBlock := r.total-r.left, len(r.widths) == 0
		start, width, count, err := r.next()
		e.stopped = err != nil
		if newBlock && err == nil {
			e.upTo(origin+8*(start-r.miniblocks), LeastDelta, first, min(r.block, r.total-first), r.least)
			for i, size := 0, r.block/r.miniblocks; i < r.miniblocks && first+i*size < r.total; i++ {
				e.upTo(e.at+8, BitWidth, first+i*size, min(size, r.total-first-i*size), int64(src[start-r.miniblocks+i]))
			}
			e.pad(origin + 8*start)
		}
		e.packed(src[start:], Excess, first, count, width)
		e.pad(origin + 8*r.at)
	}
	return src[r.at:]
}

// ExplainDeltaLength explains at most n byte arrays that Arrays.AppendDeltaLength wrote.
func ExplainDeltaLength(src []byte, n int) iter.Seq[Part] {
	return explain(func(e *explainer) { e.deltaLength(src, n) })
}

func (e *explainer) deltaLength(src []byte, n int) {
	var a Arrays
	if e.stopped || a.DecodeDeltaLength(src, n) != nil {
		return
	}
	e.subject = Lengths
	e.delta(src, n)
	e.subject = ""
	for i := range a.Extents {
		e.upTo(e.at+8*len(a.At(i)), Value, i, 1, 0)
	}
}

// ExplainDeltaStrings explains at most n byte arrays that Arrays.AppendDeltaStrings wrote.
func ExplainDeltaStrings(src []byte, n int) iter.Seq[Part] {
	return explain(func(e *explainer) {
		e.subject = Prefixes
		e.deltaLength(e.delta(src, n), n)
	})
}

// ExplainSplit explains n values of size bytes that AppendSplit wrote.
func ExplainSplit(n, size int) iter.Seq[Part] {
	return explain(func(e *explainer) {
		for i := 0; i < n*size && !e.stopped; i++ {
			e.upTo(e.at+8, StreamByte, i%n, 1, int64(i/n))
		}
	})
}
