// Package intern gives each distinct value a number.
package intern

import (
	"github.com/apache/arrow-go/v18/arrow"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Interner numbers distinct values from 0, in the order that it meets them.
// Null is a value, and floats differ where their bits do. It is the hash table
// behind dictionaries, partitions and GROUP BY.
//
// While numbers lie close together, as ids, days and amounts do, a plain array
// takes the hash table's place.
type Interner struct {
	// Values holds the value of each id. It grows, so it is not yet a dictionary.
	Values vector.Vector

	words []int64 // For each id, a 64-bit value itself or the hash of a longer one.
	null  uint32  // The id of null, plus one.

	slots slots
	// window holds the id plus one of each number from base on. It is empty while slots are in use.
	window []uint32
	base   int64
	// triedWindow is set once the numbers have been tested for a window.
	triedWindow bool

	dict                 *vector.Vector // The dictionary that byCode translates.
	byCode               []uint32       // Its ids, plus one; 0 where not yet looked up.
	fresh                vector.Vector  // The entries that a batch is the first to use.
	freshCodes, freshIDs []uint32
}

// New returns an empty Interner for values of this type.
func New(t types.Type) *Interner {
	in := new(Interner)
	in.Reset(t)
	return in
}

// Reset forgets every value, and keeps the memory.
func (in *Interner) Reset(t types.Type) {
	// Values may share the memory of words, which the values of another type must not overwrite.
	in.Values.Ints, in.Values.Floats = nil, nil
	in.Values.Reset(t, 0)
	in.words = in.words[:0]
	in.null = 0
	in.dict = nil
	in.triedWindow = false
	in.rehash(32)
}

// Len is the number of distinct values so far.
func (in *Interner) Len() int { return len(in.words) }

// Size is the bytes of memory in use.
func (in *Interner) Size() int64 {
	size := in.Values.Size() + 4*int64(len(in.slots.table)+len(in.window))
	if !in.holdsWords() {
		size += 8 * int64(len(in.words))
	}
	return size
}

// Words returns a word for each id. Equal values have equal words in every Interner, and others seldom do. Null has 0.
func (in *Interner) Words() []int64 { return in.words }

func (in *Interner) holdsWords() bool { return in.Values.Type.Lane() <= types.FloatLane }

// Intern returns the id of each row of v, in the memory of ids.
func (in *Interner) Intern(v *vector.Vector, ids []uint32) []uint32 {
	ids = kernels.Sized(ids, v.Len)
	switch {
	case v.Dict != nil:
		in.internCodes(v, ids)
	case in.holdsWords():
		in.internWords(wordsOf(v), v.Nulls, ids)
	case v.Type.Lane() == types.BytesLane:
		in.internTexts(v, ids)
	default:
		for i, w := range v.Wides {
			if v.IsNull(i) {
				ids[i] = in.internNull()
			} else {
				ids[i] = in.internWide(w)
			}
		}
	}
	in.syncValues()
	return ids
}

// InternInt returns the id of one value in the int lane.
func (in *Interner) InternInt(x int64) uint32 {
	id := in.internWord(x)
	if int(id) == in.Values.Len {
		in.syncValues()
	}
	return id
}

func wordsOf(v *vector.Vector) []int64 {
	if v.Type.IsFloat() {
		return arrow.GetData[int64](arrow.GetBytes(v.Floats))
	}
	return v.Ints
}

// syncValues brings Values up to date with words, whose memory it shares for ints and floats.
func (in *Interner) syncValues() {
	v := &in.Values
	v.Len = len(in.words)
	switch v.Type.Lane() {
	case types.IntLane:
		v.Ints = in.words
	case types.FloatLane:
		v.Floats = arrow.GetData[float64](arrow.GetBytes(in.words))
	}
	if in.null != 0 {
		v.PadNulls(v.Len)
	}
}

// internCodes hashes each dictionary entry once, when a row first uses it.
func (in *Interner) internCodes(v *vector.Vector, ids []uint32) {
	if in.dict != v.Dict {
		in.dict, in.byCode = v.Dict, kernels.Sized(in.byCode, v.Dict.Len)
		clear(in.byCode)
		// The rows will use many of the entries, and one rehash is cheaper than a series.
		expected := min(v.Dict.Len, 4*v.Len)
		if in.Values.Type.Lane() != types.IntLane && expected > in.slots.room() {
			in.rehash(max(in.Len(), expected))
		}
	}
	at := translate(ids, in.byCode, v.Codes)
	for at < len(ids) {
		in.internNewCodes(v.Codes[at:min(at+stride, len(ids))])
		at += translate(ids[at:], in.byCode, v.Codes[at:])
	}
}

// internNewCodes interns the dictionary entries of those codes that have no id yet, in the order of their first use.
func (in *Interner) internNewCodes(codes []uint32) {
	byCode := in.byCode
	fresh := kernels.Sized(in.freshCodes, len(codes))
	n := 0
	for _, code := range codes {
		fresh[n] = code
		first := kernels.Bit[uint32](byCode[code] == 0)
		n += int(first)
		byCode[code] |= first
	}
	in.fresh.Take(in.dict, fresh[:n])
	in.freshCodes = fresh
	in.freshIDs = in.Intern(&in.fresh, in.freshIDs)
	for i, id := range in.freshIDs {
		byCode[fresh[i]] = id + 1
	}
}

// translate sets the ids of codes and returns how many it set. It stops at, or up to 7 before, the first code with no id.
func translate(ids, byCode, codes []uint32) (i int) {
	for ; i+8 <= len(codes); i += 8 {
		c, out := (*[8]uint32)(codes[i:i+8]), (*[8]uint32)(ids[i:i+8])
		a0 := byCode[c[0]] - 1
		a1 := byCode[c[1]] - 1
		a2 := byCode[c[2]] - 1
		a3 := byCode[c[3]] - 1
		a4 := byCode[c[4]] - 1
		a5 := byCode[c[5]] - 1
		a6 := byCode[c[6]] - 1
		a7 := byCode[c[7]] - 1
		if int32(a0|a1|a2|a3|a4|a5|a6|a7) < 0 { // An unknown code has a 0, which has wrapped around.
			return i
		}
		out[0] = a0
		out[1] = a1
		out[2] = a2
		out[3] = a3
		out[4] = a4
		out[5] = a5
		out[6] = a6
		out[7] = a7
	}
	for ; i < len(codes) && byCode[codes[i]] != 0; i++ {
		ids[i] = byCode[codes[i]] - 1
	}
	return i
}

func (in *Interner) internNull() uint32 {
	if in.null == 0 {
		in.syncValues()
		in.Values.Append(types.Value{Null: true})
		in.null = in.add(0) + 1
	}
	return in.null - 1
}
