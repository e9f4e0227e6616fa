package aggregate

import (
	"math"
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/kernels"
)

// pairs numbers pairs of numbers: through a plain array while both are small, and from then on as sparsePairs.
type pairs struct {
	all    []int64  // For each id, left<<32 | right.
	direct []uint32 // The id plus one, at left<<shift | right.
	shift  int
	spare  int // Entries that direct may have however few pairs there are.
	sparse *sparsePairs
}

// newPairs returns one of several that share the spare memory. A DISTINCT may have thousands of keys, each with its own.
func newPairs(sharers int) *pairs {
	p := &pairs{spare: 1 << 22 / max(4, sharers)}
	kernels.Int64s.Lend(&p.all)
	kernels.Uint32s.Lend(&p.direct)
	return p
}

func (p *pairs) Len() int { return len(p.all) }

func (p *pairs) recycle() {
	kernels.Int64s.Recycle(&p.all)
	kernels.Uint32s.Recycle(&p.direct)
	if p.sparse != nil {
		p.sparse.hashed.Recycle()
	}
}

func (p *pairs) Size() int64 {
	size := 8*int64(len(p.all)) + 4*int64(len(p.direct))
	if p.sparse != nil {
		size += p.sparse.size()
	}
	return size
}

// combine replaces each left number, which is below lefts, with that of its pair.
func (p *pairs) combine(left []uint32, lefts int, right []uint32, rights int) {
	// The array may be as large as the hash table would be, and a little more.
	const entriesPerPair = 8
	shift := bits.Len(uint(max(1, rights) - 1))
	if p.sparse == nil && lefts<<shift > min(p.spare+entriesPerPair*len(p.all), math.MaxInt32) {
		kernels.Uint32s.Recycle(&p.direct)
		p.sparse = newSparsePairs(p.all, lefts, rights)
	}
	if p.sparse != nil {
		p.all = p.sparse.combine(p.all, left, lefts, right, rights)
		return
	}
	if shift != p.shift {
		p.direct = extend(p.direct[:0], lefts<<shift)
		p.shift = shift
		for id, pair := range p.all {
			p.direct[int(pair>>32)<<shift|int(uint32(pair))] = uint32(id + 1)
		}
	}
	p.direct = extend(p.direct, lefts<<shift)
	direct := p.direct
	by := uint(shift) & 31
	all := kernels.Grown(p.all, len(left))
	for at := 0; at < len(left); {
		at += knownPairs(left[at:], right[at:], direct, by)
		// New pairs tend to come together, so the next few rows take the slow loop.
		for end := min(at+32, len(left)); at < end; at++ {
			id := &direct[left[at]<<by|right[at]]
			if *id == 0 {
				all = all[:len(all)+1]
				all[len(all)-1] = int64(left[at])<<32 | int64(right[at])
				*id = uint32(len(all))
			}
			left[at] = *id - 1
		}
	}
	p.all = all
}

// knownPairs combines four rows at a time until one of the four is a new pair, and returns how many it combined.
func knownPairs(left, right, direct []uint32, shift uint) (i int) {
	for by := shift & 31; i+4 <= len(left); i += 4 {
		l, r := (*[4]uint32)(left[i:i+4]), (*[4]uint32)(right[i:i+4])
		a, b := int(direct[uint(l[0])<<by|uint(r[0])])-1, int(direct[uint(l[1])<<by|uint(r[1])])-1
		c, d := int(direct[uint(l[2])<<by|uint(r[2])])-1, int(direct[uint(l[3])<<by|uint(r[3])])-1
		if a|b|c|d < 0 {
			break
		}
		l[0] = uint32(a)
		l[1] = uint32(b)
		l[2] = uint32(c)
		l[3] = uint32(d)
	}
	return i
}
