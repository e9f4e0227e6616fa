package main

import (
	"encoding/binary"
	"slices"
)

// Go's memmove is one memory.copy, for which an engine leaves WebAssembly and
// calls the C library. Decompressors copy a few bytes at a time, for which that
// trip costs more than the copy. So its callers get a function of their own,
// copy, with loads and stores for short sizes; in a loop, the shortest stand inline.

var memoryCopy = []byte{0xFC, 10, 0, 0}

// access holds the opcodes that load and store an i64 of so many bytes.
var access = map[int][2]byte{1: {0x31, 0x3C}, 2: {0x33, 0x3D}, 4: {0x35, 0x3E}, 8: {0x29, opI64Store}}

var copyType = []byte{0x60, 3, typeI64, typeI64, typeI64, 0}

func copyBody() *body {
	c := newCopier(0)
	c.short(func() {
		c.ifAtMost(32, c.ends(16), func() {
			c.ifAtMost(64, c.ends(32), func() {
				c.out = slices.Concat(c.out, c.to, []byte{opWrap}, c.from, []byte{opWrap}, c.size, []byte{opWrap}, memoryCopy)
			})
		})
	})
	return decode(append(c.out, opEnd))
}

// isMemmove knows it as the one function that copies a size that varies.
func isMemmove(code []instruction) bool {
	at := slices.IndexFunc(code, func(i instruction) bool { return slices.Equal(i.raw, memoryCopy) })
	return at >= 6 && hasOps(code[at-6:], opLocalGet, opWrap, opLocalGet, opWrap, opLocalGet, opWrap)
}

// callingCopy replaces the calls of memmove, which never unwinds.
func callingCopy(code []instruction, memmove, copying int) []instruction {
	return replaceCalls(code, func(w []instruction) (with []instruction) {
		if w[callee].operand != memmove {
			return nil
		}
		for _, offset := range []byte{0, 8, 16} {
			load := instruction{op: access[8][0], operand: int(offset), raw: []byte{access[8][0], 3, offset}}
			with = append(with, indexed(opLocalGet, spLocal), load)
		}
		return append(with, indexed(opCall, copying))
	})
}

// inlineCopies puts the short copies of a body's loops in place.
func inlineCopies(b *body, copying int) {
	var out []instruction
	first := -1 // Of three more locals.
	walk(b.code, func(_ int, i instruction, open []int) {
		if !i.is(opCall, copying) || !slices.ContainsFunc(open, func(at int) bool { return b.code[at].op == opLoop }) {
			out = append(out, i)
			return
		}
		if first < 0 {
			first = b.addLocals(3)
		}
		c := newCopier(first)
		c.short(func() { c.out = slices.Concat(c.out, c.to, c.from, c.size, i.raw) })
		out = append(out, indexed(opLocalSet, first+2), indexed(opLocalSet, first+1), indexed(opLocalSet, first))
		out = append(out, decode(c.out).code...)
	})
	b.code = out
}

// addLocals declares n more i64 locals in a function that takes only the pc, and returns the first.
func (b *body) addLocals(n int) (first int) {
	r := &reader{data: b.locals}
	groups := r.number()
	declared := r.data[r.at:]
	for first = 1; r.more(); r.byte() {
		first += r.number()
	}
	b.locals = slices.Concat(binary.AppendUvarint(nil, uint64(groups+1)), declared, []byte{byte(n), typeI64})
	return first
}

// copier writes a copy, as a body that declares no locals. Each operand is the code that pushes it.
type copier struct{ to, from, size, out []byte }

func newCopier(firstLocal int) *copier {
	get := func(i int) []byte { return indexed(opLocalGet, firstLocal+i).raw }
	return &copier{get(0), get(1), get(2), []byte{0}}
}

// short emits a search on a size of up to 16. A copy of n+1 to 2n bytes is its first n and its last n, which may overlap.
func (c *copier) short(longer func()) {
	c.ifAtMost(16, func() {
		c.ifAtMost(7, func() {
			c.ifAtMost(3, func() {
				c.ifAtMost(1, func() { c.ifAtMost(0, func() {}, c.ends(1)) }, c.ends(2))
			}, c.ends(4))
		}, c.ends(8))
	}, longer)
}

func (c *copier) ifAtMost(size int, then, otherwise func()) {
	c.out = append(appendSigned(append(append(c.out, c.size...), opI64Const), size), opI64LeU, opIf, noResult)
	then()
	c.out = append(c.out, opElse)
	otherwise()
	c.out = append(c.out, opEnd)
}

// ends copies n bytes at each end. All its loads wait on the stack before the first store, so the two sides may overlap.
func (c *copier) ends(n int) func() {
	return func() {
		width, words := min(n, 8), 0
		for _, back := range []bool{false, true} {
			for at := 0; at < n; at, words = at+width, words+1 {
				c.address(c.to, back, n-at, at)
				c.address(c.from, back, n-at, at)
				c.out = append(c.out, access[width][0], 0, 0)
			}
		}
		for range words {
			c.out = append(c.out, access[width][1], 0, 0)
		}
	}
}

// address pushes the address of a byte so far before the copy's end, or else so far after its start.
func (c *copier) address(pointer []byte, back bool, before, after int) {
	c.out = append(c.out, pointer...)
	if back {
		c.out = append(appendSigned(append(append(c.out, c.size...), opI64Add, opI64Const), before), opI64Sub, opWrap)
	} else {
		c.out = append(appendSigned(append(c.out, opI64Const), after), opI64Add, opWrap)
	}
}
