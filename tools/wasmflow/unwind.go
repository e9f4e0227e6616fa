package main

import "slices"

// A Go function gives 0 when it returns, and 1 when the WebAssembly stack is to be unwound. Those
// that panic or grow the stack only ever give 1. Calls to them stand in every nil check and at the
// top of nearly every function, written as if they might return, so an engine saves every live
// value for them. Here they become "call, and return", which also takes less than half the bytes.

const spLocal, spGlobal = 1, 0

// call is how Go calls a function. The instructions without bytes vary.
var call = []instruction{
	indexed(opLocalGet, spLocal), constant(opI32Const, 8), plain(opI32Sub), indexed(opLocalTee, spLocal), indexed(opGlobalSet, spGlobal),
	indexed(opLocalGet, spLocal), {op: opI64Const}, {op: opI64Store},
	constant(opI32Const, 0), {op: opCall},
	indexed(opGlobalGet, spGlobal), indexed(opLocalSet, spLocal), {op: opBrIf},
}

const returnAddress, callee = 6, 9 // Places in call.

// The function push is the start of call. It takes the return address, and gives the callee's pc, 0.
var (
	pushType = []byte{0x60, 1, 0x7E, 1, 0x7F}
	pushBody = []byte{
		0, opGlobalGet, spGlobal, opI32Const, 8, opI32Sub, opGlobalSet, spGlobal,
		opGlobalGet, spGlobal, opLocalGet, 0, opI64Store, 3, 0, opI32Const, 0, opEnd,
	}
)

// unwinders knows how each function can end.
type unwinders struct{ endings []ending }

type ending struct {
	unwinds bool // Unless it ends in a jump to one of these that doesn't.
	jumps   []int
}

func newUnwinders(imports int) *unwinders { return &unwinders{make([]ending, imports)} }

// learn takes the next function, as Go wrote it. A branch to the outermost label would be one more way out, but Go writes none.
func (u *unwinders) learn(b *body) {
	e := ending{unwinds: b != nil}
	for at := 1; e.unwinds && at < len(b.code); at++ {
		if last := b.code[at-1]; b.code[at].op != opReturn && at < len(b.code)-1 {
			continue
		} else if last.op == opCall {
			e.jumps = append(e.jumps, last.operand)
		} else {
			e.unwinds = last.is(opI32Const, 1) || last.op == opUnreachable
		}
	}
	u.endings = append(u.endings, e)
}

func (u *unwinders) alwaysUnwinds(function, depth int) bool {
	return function < len(u.endings) && u.endings[function].unwinds && depth > 0 &&
		!slices.ContainsFunc(u.endings[function].jumps, func(next int) bool { return !u.alwaysUnwinds(next, depth-1) })
}

// shorten rewrites the calls that always unwind, with the help of the function push.
func (u *unwinders) shorten(code []instruction, push int) []instruction {
	const mostJumps = 4
	out := code[:0]
	for at := 0; at < len(code); at++ {
		if w := code[at:]; startsWith(w, call) && u.alwaysUnwinds(w[callee].operand, mostJumps) {
			out, at = append(out, w[returnAddress], indexed(opCall, push), w[callee], plain(opReturn)), at+len(call)-1
		} else {
			out = append(out, w[0])
		}
	}
	return out
}

func startsWith(code, pattern []instruction) bool {
	return len(code) >= len(pattern) && slices.EqualFunc(code[:len(pattern)], pattern, func(i, want instruction) bool {
		return i.op == want.op && (want.raw == nil || i.operand == want.operand)
	})
}
