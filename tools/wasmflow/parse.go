package main

import "slices"

// pcLocal is the parameter that says where in a function to go on.
const pcLocal = 0

// function is a body that was taken apart:
//
//	head  [block: unwind]  [loop]  block…  local.get pc  br_table  end  segment  end  segment…  [end]  tail
type function struct {
	head     []byte // The locals, and all before the switch's loop.
	tail     []byte
	looped   bool
	table    []*segment // By pc.
	segments []*segment
}

// segment is the code between two cases of the switch.
type segment struct {
	steps        []step
	fallsThrough *segment
	successors   []*segment // The fall-through comes last.
	predecessors []*segment

	endsInCall bool
	resumable  bool

	rank int     // In reverse postorder, from 1.
	loop *region // The innermost that holds it.
}

// step is plain code, then maybe a branch out of the segment.
type step struct {
	code  []byte
	depth int // The segment's own blocks that are open at the branch.

	jump *segment
	// exit is br or br_if, to the block that lies this many out from the switch.
	exit      byte
	exitDepth int
}

func isSwitch(i instruction) bool { return i.op == opBrTable }

// parse returns nil for a body that Go's assembler did not build around a switch.
func parse(b *body) *function {
	code := b.code
	at := slices.IndexFunc(code, isSwitch)
	if at < 2 || !code[at-1].is(opLocalGet, pcLocal) || code[at+1].op != opEnd {
		return nil
	}
	table := code[at].table
	cases := table[len(table)-1] + 1
	first := at - 1 - cases
	if first < 0 || slices.Max(table) >= cases || table[0] != 0 ||
		slices.ContainsFunc(code[first:at-1], func(i instruction) bool { return !i.is(opBlock, noResult) }) {
		return nil
	}
	// A function without jumps has no loop, and its last segment runs to the end of the block around it.
	f := &function{looped: first > 0 && code[first-1].op == opLoop}
	f.head = encode(slices.Clone(b.locals), code[:first])
	if f.looped {
		f.head = f.head[:len(f.head)-len(code[first-1].raw)]
	}
	for range cases {
		f.segments = append(f.segments, new(segment))
	}
	for _, index := range table {
		f.table = append(f.table, f.segments[index])
	}
	at += 2
	for index := range f.segments {
		n := f.readSegment(index, code[at:])
		at += n + 1
		if n < 0 || f.looped && at >= len(code) {
			return nil
		}
	}
	f.tail = encode(nil, code[at-1:])
	if f.looped {
		f.tail = f.tail[1:]
	}
	f.link()
	return f
}

// readSegment returns the instructions before the segment's end, or -1 if it branches in a way that Go's jumps don't.
func (f *function) readSegment(index int, code []instruction) int {
	s := f.segments[index]
	depth := 0
	falls := true
	toLoop := len(f.segments) - 1 - index
	toOutside := toLoop
	if f.looped {
		toOutside++
	}
	var run []byte
	for n := 0; n < len(code); n++ {
		i, rest := code[n], code[n+1:]
		switch {
		case i.op == opEnd && depth == 0:
			s.steps = append(s.steps, step{code: run})
			if falls && toLoop > 0 {
				s.fallsThrough = f.segments[index+1]
			} else if falls {
				s.steps = append(s.steps, step{code: []byte{opUnreachable}})
			}
			return n
		case f.looped && i.op == opI32Const && i.operand >= 0 &&
			len(rest) > 1 && rest[0].is(opLocalSet, pcLocal) && rest[1].is(opBr, depth+toLoop):
			target := f.table[min(i.operand, len(f.table)-1)]
			s.steps = append(s.steps, step{code: run, depth: depth, jump: target})
			s.successors = append(s.successors, target)
			run = nil
			n += 2
			i = rest[1]
		case i.is(opLocalSet, pcLocal) && len(rest) > 2 && rest[1].is(opLocalGet, pcLocal) && rest[2].op == opCallIndirect:
			// An indirect call borrows the pc, which must not then be taken for a place to resume at.
			run = append(append(run, slices.Concat(i.raw, rest[0].raw, rest[1].raw)...), clearPC...)
			n += 2
		case (i.op == opBr || i.op == opBrIf) && i.operand >= depth+toOutside:
			s.steps = append(s.steps, step{code: run, depth: depth, exit: i.op, exitDepth: i.operand - depth - toOutside})
			run = nil
		case (i.op == opBr || i.op == opBrIf) && i.operand >= depth, i.op == opBrTable,
			i.op >= opLocalGet && i.op <= opLocalTee && i.operand == pcLocal:
			return -1
		default:
			run = append(run, i.raw...)
		}
		switch i.op {
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			depth--
		}
		if depth == 0 {
			falls = falls && i.op != opBr && i.op != opReturn && i.op != opUnreachable
			// A call that can be resumed is followed by "unwind if asked to", and then by a new case.
			s.endsInCall = i.op == opBrIf
		}
	}
	return -1
}

var clearPC = []byte{opI32Const, 0, opLocalSet, pcLocal}

// link completes the edges, and finds where the runtime may enter: after a call,
// and before one, which is how a recovered panic reaches deferreturn.
func (f *function) link() {
	for _, s := range f.segments {
		if next := s.fallsThrough; next != nil {
			s.successors = append(s.successors, next)
			if s.endsInCall && !next.traps() {
				s.resumable, next.resumable = true, true
			}
		}
		for _, next := range s.successors {
			next.predecessors = append(next.predecessors, s)
		}
	}
}

// traps is true of what follows a call that never returns, such as a failed bounds check.
func (s *segment) traps() bool {
	code := s.steps[0].code
	return len(code) > 0 && code[0] == opUnreachable
}
