package main

import (
	"encoding/binary"
	"slices"
)

// Go's memmove is one memory.copy, for which an engine leaves WebAssembly and
// calls the C library. Decompressors copy a few bytes at a time, for which that
// trip costs more than the copy. This file puts loads and stores in front of it.

var memoryCopy = []byte{0xFC, 10, 0, 0}

// access holds the opcodes that load and store an i64 of so many bytes.
var access = map[int][2]byte{1: {0x31, 0x3C}, 2: {0x33, 0x3D}, 4: {0x35, 0x3E}, 8: {0x29, 0x37}}

// copier writes a copy whose operands are these three i64 locals.
type copier struct {
	to, from, size byte
	out            []byte
}

// withShortCopies returns code with a quick way round each copy of a size that varies.
func withShortCopies(code []instruction) []instruction {
	for at := len(code) - 1; at >= 6; at-- {
		if !slices.Equal(code[at].raw, memoryCopy) {
			continue
		}
		if w := code[at-6 : at+1]; hasOps(w, opLocalGet, opWrap, opLocalGet, opWrap, opLocalGet, opWrap) && max(w[0].operand, w[2].operand, w[4].operand) < 0x80 {
			c := copier{byte(w[0].operand), byte(w[2].operand), byte(w[4].operand), []byte{0}} // It declares no locals.
			code = slices.Replace(code, at-6, at+1, decode(c.write(encode(nil, w))).code...)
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
	c.out = append(appendSigned(append(c.out, opLocalGet, c.size, opI64Const), size), opI64LeU, opIf, noResult)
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
func (c *copier) address(pointer byte, back bool, n, at int) {
	c.out = append(c.out, opLocalGet, pointer, opI64Const)
	if back {
		c.out = append(binary.AppendUvarint(c.out, uint64(n-at)), opI64Sub, opLocalGet, c.size, opI64Add, opWrap)
	} else {
		c.out = append(binary.AppendUvarint(c.out, uint64(at)), opI64Add, opWrap)
	}
}
