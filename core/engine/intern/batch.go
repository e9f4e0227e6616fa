package intern

import (
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// A batch is looked up in passes: the first guesses each id, the second confirms it, and the last takes the few rows that are
// left, in order. What a pass needs of a large table is gathered in a short loop of its own, since the processor then has
// many loads from memory under way at once.

// stride is how many values go through the passes together.
const stride = 256

func (in *Interner) internWords(words []int64, nulls []bool, ids []uint32) {
	var buffer [stride]uint8
	for start := 0; start < len(words); start += stride {
		end := min(start+stride, len(words))
		part, out := words[start:end], ids[start:end]
		isNull := nulls[min(start, len(nulls)):]
		if !in.triedWindow && len(in.words) > 0 && len(nulls) == 0 {
			in.moveToWindow() // A few numbers never fill the slots, and so would not get here by growing.
		}
		var left []uint8
		if len(in.window) == 0 {
			in.slots.guess(part, out)
			left = in.unconfirmed(&buffer, part, isNull, out)
		} else {
			left = rowsFrom(&buffer, in.internNear(part, isNull, out), len(part))
		}
		if len(in.window) == 0 && len(nulls) == 0 && len(in.words)+len(left) <= in.slots.room() {
			in.internRows(left, part, out)
			continue
		}
		for _, row := range left {
			if len(isNull) > 0 && isNull[row] {
				out[row] = in.internNull()
			} else {
				out[row] = in.internWord(part[row])
			}
		}
	}
}

func rowsFrom(buffer *[stride]uint8, start, end int) []uint8 {
	for row := start; row < end; row++ {
		buffer[row] = uint8(row)
	}
	return buffer[start:end]
}

// internNear sets the ids of the leading words that lie in the window, and returns how many. It leaves a batch with nulls alone.
func (in *Interner) internNear(words []int64, nulls []bool, ids []uint32) int {
	if len(nulls) > 0 {
		return 0
	}
	window, base := in.window, in.base
	in.words = kernels.Grown(in.words, len(words))
	ids = ids[:len(words)]
	for i, x := range words {
		at := uint64(x - base)
		if at >= uint64(len(window)) {
			return i
		}
		if window[at] == 0 {
			n := len(in.words)
			in.words = in.words[:n+1]
			in.words[n] = x
			window[at] = uint32(n + 1)
		}
		ids[i] = window[at] - 1
	}
	return len(words)
}

// possibleIDs takes back the guesses for nulls. It returns the guesses, with the last id in place of each that is no id.
func (in *Interner) possibleIDs(buffer *[stride]uint32, nulls []bool, ids []uint32) []uint32 {
	for i, null := range nulls[:min(len(nulls), len(ids))] {
		ids[i] |= -kernels.Bit[uint32](null)
	}
	possible, last := buffer[:len(ids)], uint32(len(in.words)-1)
	for i, id := range ids {
		possible[i] = min(id, last)
	}
	return possible
}

// unconfirmed lists the rows that are null, or whose guessed id does not have their word.
func (in *Interner) unconfirmed(left *[stride]uint8, words []int64, nulls []bool, ids []uint32) []uint8 {
	if len(in.words) == 0 {
		return rowsFrom(left, 0, len(words))
	}
	var buffer [stride]uint32
	var guessed [stride]int64
	possible := in.possibleIDs(&buffer, nulls, ids)
	kernels.Gather(guessed[:], in.words, possible)
	words, ids = words[:len(possible)], ids[:len(possible)]
	n := 0
	for i, id := range possible {
		left[uint8(n)] = uint8(i)
		n += kernels.Bit[int]((guessed[i]^words[i])|int64(id^ids[i]) != 0)
	}
	return left[:n]
}

// internRows is internWord for some rows, where the slots have room for them all.
func (in *Interner) internRows(rows []uint8, words []int64, ids []uint32) {
	table, width := in.slots.table, in.slots.width
	mask := uint32(len(table) - 2)
	held := kernels.Grown(in.words, len(rows))
	for _, row := range rows {
		word := words[row]
		at, tag := locate(word, width)
		slot := table[at]
		for slot != 0 && (slot^tag > mask || held[(slot^tag)-1] != word) {
			at = (at + 1) & mask
			slot = table[at]
		}
		if slot == 0 {
			held = held[:len(held)+1]
			held[len(held)-1] = word
			slot = tag | uint32(len(held))
			table[at] = slot
		}
		ids[row] = (slot ^ tag) - 1
	}
	in.words = held
}

func (in *Interner) internTexts(v *vector.Vector, ids []uint32) {
	var hashes [stride]int64
	var buffer [stride]uint8
	for start := 0; start < len(ids); start += stride {
		end := min(start+stride, len(ids))
		extents, out := v.Extents[start:end], ids[start:end]
		words, isNull := hashes[:len(out)], v.Nulls[min(start, len(v.Nulls)):]
		anyLong := hashTexts(words, v.Data, extents)
		in.slots.guess(words, out)
		var left []uint8
		if anyLong && len(in.Values.Data) > 0 {
			left = in.unconfirmedTexts(&buffer, v.Data, extents, isNull, out)
		} else {
			left = in.unconfirmed(&buffer, words, isNull, out) // With no text held, no long one has its word here.
		}
		for _, row := range left {
			if len(isNull) > 0 && isNull[row] {
				out[row] = in.internNull()
			} else {
				out[row] = in.internText(v.Data[extents[row].Start:extents[row].End], words[row])
			}
		}
	}
}

// unconfirmedTexts is unconfirmed by the bytes of texts. The Interner must hold some bytes.
func (in *Interner) unconfirmedTexts(left *[stride]uint8, data []byte, extents []vector.Extent, nulls []bool, ids []uint32) []uint8 {
	var buffer [stride]uint32
	var guessed [stride]vector.Extent
	held, possible := in.Values.Data, in.possibleIDs(&buffer, nulls, ids)
	kernels.Gather(guessed[:], in.Values.Extents, possible)
	if in.slots.isLarge() {
		prefetchTexts(held, guessed[:len(ids)])
	}
	n := 0
	for i, e := range extents[:len(possible)] {
		if possible[i] != ids[i] || !kernels.SameBytes(held[guessed[i].Start:guessed[i].End], data[e.Start:e.End]) {
			left[n] = uint8(i)
			n++
		}
	}
	return left[:n]
}

// prefetchTexts loads both ends of at most stride texts into the cache.
func prefetchTexts(data []byte, extents []vector.Extent) {
	var ends [2 * stride]uint32
	var loaded [2 * stride]byte
	last := uint32(len(data) - 1)
	for i, e := range extents {
		ends[2*i] = min(e.Start, last)
		ends[2*i+1] = min(e.End, last)
	}
	kernels.Gather(loaded[:], data, ends[:2*len(extents)])
}
