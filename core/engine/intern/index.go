package intern

import (
	"math"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
)

func (in *Interner) internWord(x int64) uint32 {
	if len(in.window) > 0 {
		at := uint64(x - in.base)
		if at >= uint64(len(in.window)) {
			id := in.add(x)
			in.grow()
			return id
		}
		if in.window[at] == 0 {
			in.window[at] = in.add(x) + 1
		}
		return in.window[at] - 1
	}
	at, tag := locate(x, in.slots.width)
	for ; in.slots.table[at] != 0; at = in.next(at) {
		if id, ok := in.holds(at, tag, x); ok {
			return id
		}
	}
	return in.claim(at, tag, x)
}

// InternBytes returns the id of one value in the bytes lane.
func (in *Interner) InternBytes(b []byte) uint32 { return in.internText(b, int64(hashBytes(b))) }

func (in *Interner) internText(b []byte, word int64) uint32 {
	at, tag := locate(word, in.slots.width)
	for ; in.slots.table[at] != 0; at = in.next(at) {
		if id, ok := in.holds(at, tag, word); ok && (word >= 0 || kernels.SameBytes(in.Values.Bytes(int(id)), b)) {
			return id
		}
	}
	in.Values.AppendBytes(b)
	return in.claim(at, tag, word)
}

func (in *Interner) internWide(w types.Wide) uint32 {
	word := int64(kernels.HashWide(w))
	at, tag := locate(word, in.slots.width)
	for ; in.slots.table[at] != 0; at = in.next(at) {
		if id, ok := in.holds(at, tag, word); ok && in.Values.Wides[id] == w {
			return id
		}
	}
	in.Values.Append(types.Value{Wide: w})
	return in.claim(at, tag, word)
}

// holds reports whether a slot has the id of a word.
func (in *Interner) holds(at, tag uint32, word int64) (id uint32, ok bool) {
	id = (in.slots.table[at] ^ tag) - 1
	return id, id < uint32(len(in.words)) && in.words[id] == word
}

func (in *Interner) next(at uint32) uint32 { return (at + 1) & uint32(len(in.slots.table)-2) }

func (in *Interner) add(word int64) uint32 {
	n := len(in.words)
	if n == cap(in.words) {
		in.words = kernels.Grown(in.words, 16)
	}
	in.words = in.words[:n+1]
	in.words[n] = word
	return uint32(n)
}

// claim gives the next id to a free slot.
func (in *Interner) claim(at, tag uint32, word int64) uint32 {
	id := in.add(word)
	in.slots.table[at] = tag | (id + 1)
	if len(in.words) > in.slots.room() {
		in.grow()
	}
	return id
}

// grow rebuilds the index with room to spare: in a window if they lie close enough together.
func (in *Interner) grow() {
	if !in.moveToWindow() {
		in.rehash(len(in.words))
	}
}

// moveToWindow puts the ids in a new window, and reports whether they are numbers that lie close enough together for that.
func (in *Interner) moveToWindow() bool {
	in.triedWindow = true
	const maxEntriesPerValue = 8 // In the window, not counting its margins.
	n := len(in.words)
	lo := int64(math.MaxInt64)
	hi := int64(math.MinInt64)
	widest := uint64(maxEntriesPerValue * (n + 256))
	near := in.Values.Type.Lane() == types.IntLane
	for id := 0; near && id < n; id++ {
		if uint32(id+1) != in.null {
			x := in.words[id]
			lo, hi = min(lo, x), max(hi, x)
			near = uint64(hi-lo) < widest
		}
	}
	if !near || lo > hi {
		return false
	}
	// Most of the margin goes on the side where the newest value lies.
	span := hi - lo + 1
	in.base = lo - span/4
	if in.words[n-1] == lo {
		in.base = lo - span
	}
	in.slots.table = in.slots.table[:0]
	in.window = kernels.Cleared(in.window, int(2*span+span/4))
	for id, x := range in.words {
		if uint32(id+1) != in.null {
			in.window[x-in.base] = uint32(id + 1)
		}
	}
	return true
}

// rehash makes a table for n words.
func (in *Interner) rehash(n int) {
	in.window = in.window[:0]
	in.slots.reset(n)
	in.slots.fill(in.words, int(in.null)-1)
}
