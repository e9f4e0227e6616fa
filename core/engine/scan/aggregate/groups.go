// Package aggregate groups rows and keeps the states that aggregates are made of.
// Every result is independent of the order in which the rows arrive.
package aggregate

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Groups numbers the distinct combinations of some keys. Each key's values are
// numbered alone, which for a coded vector needs no hashing, and the numbers
// are then paired off: ((a, b), c).
type Groups struct {
	keys  []*intern.Interner
	pairs []*pairs
	ids   []uint32
	next  []uint32
	rows  counts
	codes []uint32
}

// NewGroups returns the groups of keys of these types. With no keys there is always one group.
func NewGroups(columnTypes []types.Type) *Groups {
	g := new(Groups)
	if len(columnTypes) > 0 {
		kernels.Uint32s.Lend(&g.ids, &g.next)
		kernels.Int64s.Lend((*[]int64)(&g.rows))
	}
	for i, t := range columnTypes {
		g.keys = append(g.keys, intern.Spare(t))
		if i > 0 {
			g.pairs = append(g.pairs, newPairs(len(columnTypes)-1))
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
func (g *Groups) Assign(keys []*vector.Vector, n int) []uint32 {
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

// Key makes dst the values that one key has in some groups. It borrows their text.
func (g *Groups) Key(dst *vector.Vector, key int, groups []uint32) {
	dst.Take(&g.keys[key].Values, keyCodes(&g.codes, g.pairs, key, groups))
}

// keyCodes returns the number of one key's value in some groups. It may use the buffer.
func keyCodes(buffer *[]uint32, chain []*pairs, key int, groups []uint32) []uint32 {
	for k := len(chain); k >= max(1, key); k-- {
		shift := 32 * kernels.Bit[uint64](k != key) // The key is the right half of its own pair, and in the left half of later ones.
		*buffer = kernels.Sized(*buffer, len(groups))
		all, codes := chain[k-1].all, *buffer
		for i, id := range groups {
			codes[i] = uint32(all[id] >> shift)
		}
		groups = codes
	}
	return groups
}

// Rows returns the number of rows in each group.
func (g *Groups) Rows() []int64 {
	g.rows = extend(g.rows, g.Len())
	return g.rows
}

// Recycle ends the use of the groups, and of their keys.
func (g *Groups) Recycle() {
	for _, p := range slices.Backward(g.pairs) {
		p.recycle()
	}
	if len(g.keys) > 0 {
		kernels.Uint32s.Recycle(&g.ids, &g.next)
		kernels.Int64s.Recycle((*[]int64)(&g.rows))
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

// counts holds a number for each group.
type counts []int64

// add counts n rows, which are all in group 0 where groups is nil.
func (c *counts) add(groups []uint32, n, total int) {
	*c = extend(*c, total)
	counted := *c
	if groups == nil {
		counted[0] += int64(n)
	}
	for ; len(groups) >= 8; groups = groups[8:] {
		g := (*[8]uint32)(groups)
		counted[g[0]]++
		counted[g[1]]++
		counted[g[2]]++
		counted[g[3]]++
		counted[g[4]]++
		counted[g[5]]++
		counted[g[6]]++
		counted[g[7]]++
	}
	for _, g := range groups {
		counted[g]++
	}
}

// extend pads s with zeros to n entries.
func extend[S ~[]T, T any](s S, n int) S {
	had := len(s)
	if had >= n {
		return s
	}
	s = kernels.Grown(s, n-had)[:n]
	clear(s[had:])
	return s
}

func groupOf(groups []uint32, i int) uint32 {
	if groups == nil {
		return 0
	}
	return groups[i]
}
