// Package aggregate groups rows and computes count, sum, min, max and avg.
// Every result is independent of the order in which the rows arrive.
package aggregate

import (
	"math"
	"math/bits"
	"slices"

	"github.com/scanlab/scanlab/core/engine/table"
)

// Groups numbers the distinct combinations of some keys. Each key's values are
// numbered alone, which for a coded vector needs no hashing, and the numbers
// are then paired off: ((a, b), c).
type Groups struct {
	keys  []*table.Interner
	pairs []*pairs
	ids   []uint32
	next  []uint32
	rows  counts
}

// NewGroups returns the groups of keys of these types. With no keys there is always one group.
func NewGroups(types []table.Type) *Groups {
	g := new(Groups)
	for i, t := range types {
		g.keys = append(g.keys, table.SpareInterner(t))
		if i > 0 {
			g.pairs = append(g.pairs, newPairs(len(types)-1))
		}
	}
	return g
}

// Len is the number of groups.
func (g *Groups) Len() int {
	switch len(g.keys) {
	case 0:
		return 1
	case 1:
		return g.keys[0].Len()
	}
	return g.pairs[len(g.pairs)-1].Len()
}

// Assign returns the group of each of n rows, or nil where there are no keys.
func (g *Groups) Assign(keys []*table.Vector, n int) []uint32 {
	if len(keys) > 0 {
		g.ids = g.keys[0].Intern(keys[0], g.ids)
		known := g.keys[0].Len()
		for i, p := range g.pairs {
			g.next = g.keys[i+1].Intern(keys[i+1], g.next)
			p.combine(g.ids, known, g.next, g.keys[i+1].Len())
			known = p.Len()
		}
	}
	g.rows.add(g.ids, n, g.Len())
	return g.ids
}

// Keys returns each key's value for each group.
func (g *Groups) Keys() []*table.Vector {
	keys, ids := table.NewBatch(len(g.keys)), table.Sequence(nil, 0, g.Len())
	for k := len(keys) - 1; k >= 0; k-- {
		values := g.keys[k].Values // Callers cache by a dictionary's address, which a recycled Interner would repeat.
		keys[k].ResetCoded(&values, len(ids))
		if k == 0 {
			copy(keys[k].Codes, ids)
			break
		}
		for i, id := range ids {
			pair := g.pairs[k-1].all[id]
			ids[i], keys[k].Codes[i] = uint32(pair>>32), uint32(pair)
		}
	}
	return keys
}

// Rows returns the number of rows in each group.
func (g *Groups) Rows() []int64 { return extend(g.rows, g.Len()) }

// Recycle ends the use of the groups, and of their keys.
func (g *Groups) Recycle() {
	for _, p := range g.pairs {
		p.recycle()
	}
	for _, k := range slices.Backward(g.keys) {
		k.Recycle()
	}
}

// Size is the bytes of memory in use.
func (g *Groups) Size() int64 {
	size := 8 * int64(len(g.rows))
	for _, k := range g.keys {
		size += k.Size()
	}
	for _, p := range g.pairs {
		size += p.Size()
	}
	return size
}

// pairs numbers pairs of numbers: through a plain array while both are small, and from then on through a hash table.
type pairs struct {
	all    []int64  // For each id, left<<32 | right.
	direct []uint32 // The id plus one, at left<<shift | right.
	shift  int
	spare  int // Entries that direct may have however few pairs there are.
	hashed *table.Interner
	joined table.Vector
}

// newPairs returns one of so many, which share their spare memory: a DISTINCT may have thousands of keys.
func newPairs(of int) *pairs { return &pairs{spare: 1 << 22 / max(4, of)} }

func (p *pairs) Len() int { return len(p.all) }

func (p *pairs) recycle() {
	if p.hashed != nil {
		p.hashed.Recycle()
	}
}

func (p *pairs) Size() int64 {
	if p.hashed != nil {
		return p.hashed.Size()
	}
	return 8*int64(len(p.all)) + 4*int64(len(p.direct))
}

// combine replaces each left number, which is below lefts, with that of its pair.
func (p *pairs) combine(left []uint32, lefts int, right []uint32, rights int) {
	// The array may be as large as the hash table would be, and a little more.
	const entriesAPair = 8
	shift := bits.Len(uint(max(1, rights) - 1))
	if p.hashed != nil || lefts<<shift > min(p.spare+entriesAPair*len(p.all), math.MaxInt32) {
		p.combineHashed(left, right)
		return
	}
	if shift != p.shift {
		p.direct, p.shift = extend(p.direct[:0], lefts<<shift), shift
		for id, pair := range p.all {
			p.direct[int(pair>>32)<<shift|int(uint32(pair))] = uint32(id + 1)
		}
	}
	p.direct = extend(p.direct, lefts<<shift)
	direct := p.direct
	by := uint(shift) & 31
	all := table.Grown(p.all, len(left))
	for at := 0; at < len(left); {
		at += knownPairs(left[at:], right[at:], direct, by)
		// A new pair seldom comes alone.
		for end := min(at+32, len(left)); at < end; at++ {
			id := &direct[left[at]<<by|right[at]]
			if *id == 0 {
				all = all[:len(all)+1]
				all[len(all)-1], *id = int64(left[at])<<32|int64(right[at]), uint32(len(all))
			}
			left[at] = *id - 1
		}
	}
	p.all = all
}

// knownPairs combines until it nears a pair that is new, and returns how many it combined.
func knownPairs(left, right, direct []uint32, shift uint) (i int) {
	for by := shift & 31; i+4 <= len(left); i += 4 {
		l, r := (*[4]uint32)(left[i:i+4]), (*[4]uint32)(right[i:i+4])
		a, b := int(direct[uint(l[0])<<by|uint(r[0])])-1, int(direct[uint(l[1])<<by|uint(r[1])])-1
		c, d := int(direct[uint(l[2])<<by|uint(r[2])])-1, int(direct[uint(l[3])<<by|uint(r[3])])-1
		if a|b|c|d < 0 {
			break
		}
		l[0], l[1], l[2], l[3] = uint32(a), uint32(b), uint32(c), uint32(d)
	}
	return i
}

func (p *pairs) combineHashed(left, right []uint32) {
	ints := table.Of(table.Int64)
	if p.hashed == nil {
		p.hashed, p.direct = table.SpareInterner(ints), nil
		p.hashed.Intern(&table.Vector{Type: ints, Len: len(p.all), Ints: p.all}, nil)
	}
	p.joined.Reset(ints, len(left))
	for i, l := range left {
		p.joined.Ints[i] = int64(l)<<32 | int64(right[i])
	}
	p.hashed.Intern(&p.joined, left)
	p.all = p.hashed.Values.Ints
}

// counts holds a number for each group.
type counts []int64

// add counts n rows, which are all in group 0 where groups is nil.
func (c *counts) add(groups []uint32, n, total int) {
	*c = extend(*c, total)
	tally := *c
	if groups == nil {
		tally[0] += int64(n)
	}
	for ; len(groups) >= 8; groups = groups[8:] {
		g := (*[8]uint32)(groups)
		tally[g[0]]++
		tally[g[1]]++
		tally[g[2]]++
		tally[g[3]]++
		tally[g[4]]++
		tally[g[5]]++
		tally[g[6]]++
		tally[g[7]]++
	}
	for _, g := range groups {
		tally[g]++
	}
}

// extend pads s with zeros to n entries.
func extend[S ~[]T, T any](s S, n int) S {
	had := len(s)
	if had >= n {
		return s
	}
	s = table.Grown(s, n-had)[:n]
	clear(s[had:])
	return s
}

func groupOf(groups []uint32, i int) uint32 {
	if groups == nil {
		return 0
	}
	return groups[i]
}
