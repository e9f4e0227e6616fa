package main

import (
	"encoding/binary"
	"slices"
)

// label is an open block, whose end a segment follows, or an open loop that starts with one.
type label struct {
	*segment
	loop bool
	// guarded marks a loop that can be resumed inside, and so looks at the pc each time round.
	guarded bool
}

type emitter struct {
	*function
	out    []byte
	labels []label
	failed bool
}

// emit returns the new body, or nil if some branch has no label to go to.
func (f *function) emit(top *region) []byte {
	e := &emitter{function: f, out: slices.Clone(f.head)}
	e.region(top, nil)
	if e.failed {
		return nil
	}
	return append(e.out, f.tail...)
}

func (e *emitter) op(op byte, operand int) {
	e.out = binary.AppendUvarint(append(e.out, op), uint64(operand))
}

func (e *emitter) open(op byte, l label) {
	e.out, e.labels = append(e.out, op, noResult), append(e.labels, l)
}

func (e *emitter) end() { e.out, e.labels = append(e.out, opEnd), e.labels[:len(e.labels)-1] }

// depthOf returns how far out a segment's label is.
func (e *emitter) depthOf(s *segment, loop bool) int {
	for i, l := range slices.Backward(e.labels) {
		if l.segment == s && l.loop == loop {
			return len(e.labels) - 1 - i
		}
	}
	e.failed = true
	return 0
}

// region opens a block for each item but the first, and ends one before each. after is what follows the region.
func (e *emitter) region(r *region, after *segment) {
	for _, it := range slices.Backward(r.items[1:]) {
		e.open(opBlock, label{segment: it.segment})
	}
	e.resume(r)
	for i, it := range r.items {
		next := after
		if i > 0 {
			e.end()
		}
		if i+1 < len(r.items) {
			next = r.items[i+1].segment
		}
		if it.inner == nil {
			e.segment(it.segment, next)
			continue
		}
		e.open(opLoop, label{it.segment, true, e.resumptions(it.inner) != nil})
		e.region(it.inner, next)
		e.end()
	}
}

// resumptions lists the pcs at which the runtime may enter a region, other than at its start.
func (e *emitter) resumptions(r *region) (pcs []int) {
	for pc, s := range e.table {
		if s.resumable && s != r.header && s != e.segments[0] && r.itemOf(s) != nil {
			pcs = append(pcs, pc)
		}
	}
	return pcs
}

// resume branches to the item that holds the pc, unless that is 0 or lies elsewhere.
func (e *emitter) resume(r *region) {
	pcs := e.resumptions(r)
	if pcs == nil {
		return
	}
	first, last := pcs[0], pcs[len(pcs)-1]
	e.op(opLocalGet, pcLocal)
	e.open(opIf, label{})
	e.op(opLocalGet, pcLocal)
	e.out = append(appendSigned(append(e.out, opI32Const), first), opI32Sub)
	e.op(opBrTable, last-first+1)
	for _, s := range e.table[first : last+1] {
		depth := 0
		if target := r.itemOf(s); s.resumable && target != nil && target != r.items[0].segment {
			depth = e.depthOf(target, false)
		}
		e.out = binary.AppendUvarint(e.out, uint64(depth))
	}
	e.out = append(e.out, 0)
	e.end()
}

func appendSigned(dst []byte, n int) []byte {
	dst = binary.AppendUvarint(dst, uint64(n))
	if dst[len(dst)-1]&0x40 != 0 {
		dst[len(dst)-1] |= 0x80
		dst = append(dst, 0)
	}
	return dst
}

func (e *emitter) segment(s, next *segment) {
	for _, st := range s.steps {
		e.out = append(e.out, st.code...)
		switch {
		case st.jump != nil:
			e.jump(s, st.jump, st.depth)
		case st.exit != 0:
			e.op(st.exit, st.depth+len(e.labels)+st.exitDepth)
		}
	}
	if s.fallsThrough != nil && s.fallsThrough != next {
		e.jump(s, s.fallsThrough, 0)
	}
}

func (e *emitter) jump(from, to *segment, depth int) {
	entry := to
	for loop := to.loop; loop.itemOf(from) == nil; loop = loop.parent {
		entry = loop.header
	}
	out := e.depthOf(entry, entry.rank <= from.rank)
	if entry != to {
		e.out = append(appendSigned(append(e.out, opI32Const), slices.Index(e.table, to)), opLocalSet, pcLocal)
	} else if !e.failed && e.labels[len(e.labels)-1-out].guarded {
		e.out = append(e.out, clearPC...)
	}
	e.op(opBr, depth+out)
}
