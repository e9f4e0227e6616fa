package intern

import (
	"math"
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
)

// cachedSlots is about the largest table that stays in the processor's cache.
const cachedSlots = 1 << 15

// prefetch loads the slots that some words will need into the cache. Unlike look-ups, these loads don't wait for one another.
func (in *Interner) prefetch(words []int64) {
	slots := in.slots
	shift := in.shift & 63
	sum := uint64(0)
	for ; len(words) >= 4 && len(slots) > cachedSlots; words = words[4:] {
		sum += slots[uint64(words[0])*kernels.GoldenRatio>>shift] + slots[uint64(words[1])*kernels.GoldenRatio>>shift] +
			slots[uint64(words[2])*kernels.GoldenRatio>>shift] + slots[uint64(words[3])*kernels.GoldenRatio>>shift]
	}
	in.prefetched += sum
}

// internLeading sets the ids of the leading words that are already held, or that there is room to add. It returns how many.
func (in *Interner) internLeading(words []int64, ids []uint32) int {
	ids = ids[:len(words)]
	window, base := in.window, in.base
	if len(window) > 0 {
		for i, x := range words {
			at := uint64(x - base)
			if at >= uint64(len(window)) {
				return i
			}
			if window[at] == 0 {
				n := len(in.words)
				if n == cap(in.words) {
					return i
				}
				in.words = in.words[:n+1]
				in.words[n], window[at] = x, uint32(n+1)
			}
			ids[i] = window[at] - 1
		}
		return len(words)
	}
	slots := in.slots
	shift := in.shift & 63
	held := in.words
	room := min(cap(held), len(slots)/2)
	for i, x := range words {
		hash := uint64(x) * kernels.GoldenRatio
		at := hash >> shift
		for slots[at]>>32 != hash>>32 && slots[at] != 0 {
			at = (at + 1) & uint64(len(slots)-1)
		}
		id := uint32(slots[at]) - 1
		if slots[at] == 0 && len(held) < room {
			id, held = uint32(len(held)), held[:len(held)+1]
			held[id], slots[at] = x, hash>>32<<32|uint64(id+1)
		} else if slots[at] == 0 || held[id] != x {
			in.words = held
			return i
		}
		ids[i] = id
	}
	in.words = held
	return len(words)
}

// unknown stands for the id of a value that was not found.
const unknown = math.MaxUint32

// findCandidates sets the id that each hash of a text points to, or unknown, and reports whether all are certain.
// The bytes of a long text are yet to be compared, so it prefetches them.
func (in *Interner) findCandidates(words []int64, ids []uint32) (certain bool) {
	slots := in.slots
	shift := in.shift & 63
	held := in.words
	uncertain := int64(0)
	ids = ids[:len(words)]
	for i, x := range words {
		hash := uint64(x) * kernels.GoldenRatio
		at := hash >> shift
		for slots[at]>>32 != hash>>32 && slots[at] != 0 {
			at = (at + 1) & uint64(len(slots)-1)
		}
		id := uint32(slots[at]) - 1
		if id == unknown || x >= 0 && held[id] != x {
			id, x = unknown, -1
		}
		ids[i], uncertain = id, uncertain|x
	}
	if uncertain < 0 && len(slots) > cachedSlots {
		extents := in.Values.Extents
		data := in.Values.Data
		sum := byte(0)
		for i, id := range ids {
			if id != unknown && words[i] < 0 && extents[id].End > 0 {
				sum += data[extents[id].End-1] + data[min(extents[id].Start, extents[id].End-1)]
			}
		}
		in.prefetched += uint64(sum)
	}
	return uncertain >= 0
}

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
	hash := uint64(x) * kernels.GoldenRatio
	for at := in.home(hash); ; at = in.next(at) {
		s := in.slots[at]
		if s == 0 {
			return in.claim(at, x)
		}
		if s>>32 == hash>>32 && in.words[uint32(s)-1] == x {
			return uint32(s) - 1
		}
	}
}

// InternBytes returns the id of one value in the bytes lane.
func (in *Interner) InternBytes(b []byte) uint32 { return in.internText(b, int64(hashBytes(b))) }

func (in *Interner) internText(b []byte, word int64) uint32 {
	hash := uint64(word) * kernels.GoldenRatio
	for at := in.home(hash); ; at = in.next(at) {
		s := in.slots[at]
		switch {
		case s == 0:
			in.Values.AppendBytes(b)
			return in.claim(at, word)
		case s>>32 != hash>>32:
		case word >= 0 && in.words[uint32(s)-1] == word, word < 0 && kernels.SameBytes(in.Values.Bytes(int(uint32(s)-1)), b):
			return uint32(s) - 1
		}
	}
}

func (in *Interner) internWide(w types.Wide) uint32 {
	word := int64(kernels.HashWide(w))
	for at := in.home(uint64(word) * kernels.GoldenRatio); ; at = in.next(at) {
		id := uint32(in.slots[at])
		if id == 0 {
			in.Values.Append(types.Value{Wide: w})
			return in.claim(at, word)
		}
		if in.Values.Wides[id-1] == w {
			return id - 1
		}
	}
}

// home is the first slot to try for a hash.
func (in *Interner) home(hash uint64) int { return int(hash >> (in.shift & 63)) }

func (in *Interner) next(at int) int { return (at + 1) & (len(in.slots) - 1) }

func (in *Interner) add(word int64) uint32 {
	n := len(in.words)
	if n == cap(in.words) {
		in.words = kernels.Grown(in.words, 16)
	}
	in.words = in.words[:n+1]
	in.words[n] = word
	return uint32(n)
}

// claim gives the next id to a free slot, and keeps the table at most half full.
func (in *Interner) claim(at int, word int64) uint32 {
	id := in.add(word)
	in.slots[at] = uint64(word)*kernels.GoldenRatio>>32<<32 | uint64(id+1)
	if 2*len(in.words) > len(in.slots) {
		in.grow()
	}
	return id
}

// grow rebuilds the index with room to spare: in a window if they lie close enough together.
func (in *Interner) grow() {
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
	if !near {
		in.rehash(n)
		return
	}
	// Most of the margin goes on the side where the newest value lies.
	span := hi - lo + 1
	in.base = lo - span/4
	if in.words[n-1] == lo {
		in.base = lo - span
	}
	in.slots, in.window = in.slots[:0], kernels.Cleared(in.window, int(2*span+span/4))
	for id, x := range in.words {
		if uint32(id+1) != in.null {
			in.window[x-in.base] = uint32(id + 1)
		}
	}
}

// rehash makes a table for n words. Small tables grow fourfold, as rebuilding costs more than their memory.
func (in *Interner) rehash(n int) {
	width := bits.Len(uint(n)) + 1
	if n < 1<<18 {
		width++
	}
	in.window = in.window[:0]
	in.slots = kernels.Cleared(in.slots, 1<<width)
	in.shift = uint(64 - width)
	for id, word := range in.words {
		if id&255 == 0 {
			in.prefetch(in.words[id:min(id+256, len(in.words))])
		}
		hash := uint64(word) * kernels.GoldenRatio
		at := in.home(hash)
		for in.slots[at] != 0 {
			at = in.next(at)
		}
		if uint32(id+1) != in.null {
			in.slots[at] = hash>>32<<32 | uint64(id+1)
		}
	}
}
