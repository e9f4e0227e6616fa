package encoding

import "iter"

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
		e.stopped = !e.yield(Part{Start: e.at, End: end, Role: role, Subject: e.subject, First: first, Count: count, Number: number})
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
	for first := 0; first < n && !e.stopped && h.start(); {
		count, end := min(h.left, n-first), origin+8*min(h.next, len(src))
		if h.packed == nil {
			e.upTo(end-(width+7)&^7, RepeatHeader, first, count, int64(h.left))
			e.upTo(end, Repeated, first, count, int64(h.value))
		} else {
			e.upTo(origin+8*(len(src)-len(h.packed)), PackedHeader, first, count, int64(h.left+7)/8)
			e.packed(h.packed, Packed, first, count, width)
			e.pad(end)
		}
		first += h.left
		h.left = 0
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
