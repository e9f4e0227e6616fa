package main

import "slices"

// Go's memmove is one memory.copy, for which an engine leaves WebAssembly and
// calls the C library. Decompressors copy a few bytes at a time, for which that
// trip costs more than the copy. This file puts loads and stores in front of it.

var memoryCopy = []byte{0xFC, 10, 0, 0}

// access holds the opcodes that load and store an i64 of so many bytes.
var access = map[int][2]byte{1: {0x31, 0x3C}, 2: {0x33, 0x3D}, 4: {0x35, 0x3E}, 8: {0x29, 0x37}}

// copier writes a copy, as a body with no locals. Each operand is the code that pushes it, as an i64.
type copier struct{ to, from, size, out []byte }

func newCopier(to, from, size []byte) *copier { return &copier{to, from, size, []byte{0}} }

const copyLength = 7 // Instructions.

// copyAt returns where code copies a size that varies, as only memmove does, or -1.
func copyAt(code []instruction) int {
	for at := range len(code) - copyLength {
		if w := code[at:]; slices.Equal(w[copyLength-1].raw, memoryCopy) && hasOps(w, opLocalGet, opWrap, opLocalGet, opWrap, opLocalGet, opWrap) {
			return at
		}
	}
	return -1
}

// withShortCopies returns memmove's code with a quick way round its copy.
func withShortCopies(code []instruction) []instruction {
	at := copyAt(code)
	if at < 0 {
		return code
	}
	w := code[at : at+copyLength]
	c := newCopier(w[0].raw, w[2].raw, w[4].raw)
	return slices.Replace(code, at, at+copyLength, decode(c.write(encode(nil, w))).code...)
}

// sizeArgument sets the last of memmove's three arguments to a constant.
var sizeArgument = []instruction{
	indexed(opLocalGet, spLocal), plain(opExtend), constant(opI64Const, 16), plain(opI64Add), plain(opWrap), {op: opI64Const}, {op: opI64Store},
}

// withFixedCopies replaces the calls of memmove that copy two or four words.
func withFixedCopies(code []instruction, memmove int) []instruction {
	argument := func(offset byte) []byte { return []byte{opLocalGet, spLocal, access[8][0], 3, offset} }
	for at := 0; at < len(code); at++ {
		if w := code[at:]; startsWith(w, sizeArgument) && startsWith(w[len(sizeArgument):], call) && w[len(sizeArgument)+callee].operand == memmove {
			if size := w[len(sizeArgument)-2]; size.operand == 16 || size.operand == 32 {
				c := newCopier(argument(0), argument(8), size.raw)
				c.ends(size.operand / 2)()
				code = slices.Replace(code, at, at+len(sizeArgument)+len(call), decode(c.out).code...)
			}
		}
	}
	return code
}

// write emits a search on the size. A copy of n+1 to 2n bytes is its first n and its last n, which may overlap.
func (c *copier) write(original []byte) []byte {
	c.ifAtMost(16, func() {
		c.ifAtMost(7, func() {
			c.ifAtMost(3, func() {
				c.ifAtMost(1, func() { c.ifAtMost(0, func() {}, c.ends(1)) }, c.ends(2))
			}, c.ends(4))
		}, c.ends(8))
	}, func() {
		c.ifAtMost(32, c.ends(16), func() {
			c.ifAtMost(64, c.ends(32), func() { c.out = append(c.out, original...) })
		})
	})
	return c.out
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
				c.address(c.to, back, n, at)
				c.address(c.from, back, n, at)
				c.out = append(c.out, access[width][0], 0, 0)
			}
		}
		for range words {
			c.out = append(c.out, access[width][1], 0, 0)
		}
	}
}

// address pushes the address of byte at among the first n, or the last n, from a pointer.
func (c *copier) address(pointer []byte, back bool, n, at int) {
	if c.out = append(c.out, pointer...); back {
		c.out = append(appendSigned(append(append(c.out, c.size...), opI64Add, opI64Const), n), opI64Sub)
	}
	c.out = append(appendSigned(append(c.out, opI64Const), at), opI64Add, opWrap)
}
