// Package sorting puts rows in the order that SQL gives their values.
package sorting

import (
	"math"
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Sorter orders rows by several keys, given from the least significant to the
// most: each call is a stable radix sort.
type Sorter struct {
	// Order lists the rows, first to last.
	Order []uint32

	items, spare []uint64 // 32 bits of a rank, and then its row.
	ranks        []uint64
}

// NewSorter returns a Sorter of n rows, in their present order.
func NewSorter(n int) *Sorter { return &Sorter{Order: kernels.Sequence(nil, 0, n)} }

// By sorts by a vector that has a value for each row.
func (s *Sorter) By(v *vector.Vector, descending, nullsFirst bool) {
	s.ranks = Ranks(s.ranks, v)
	if descending {
		for i := range s.ranks {
			s.ranks[i] = ^s.ranks[i]
		}
	}
	if !v.MayHaveNulls() {
		s.ByRanks(s.ranks)
		return
	}
	// Nulls must tie, and must not widen the range of the ranks.
	var anyRank uint64
	for i, rank := range s.ranks {
		if !v.IsNull(i) {
			anyRank = rank
			break
		}
	}
	for i := range s.ranks {
		if v.IsNull(i) {
			s.ranks[i] = anyRank
		}
	}
	s.ByRanks(s.ranks)
	for i := range s.ranks {
		s.ranks[i] = kernels.Bit[uint64](v.IsNull(i) != nullsFirst)
	}
	s.ByRanks(s.ranks)
}

// ByRanks sorts by a number for each row.
func (s *Sorter) ByRanks(ranks []uint64) {
	lo := uint64(math.MaxUint64)
	hi := uint64(0)
	varying := uint64(0)
	sorted := true
	for _, row := range s.Order {
		rank := ranks[row]
		sorted = sorted && rank >= hi
		lo = min(lo, rank)
		hi = max(hi, rank)
		varying |= rank ^ ranks[0]
	}
	if sorted {
		return
	}
	// Sort only by the bits in which ranks differ. Each item holds them beside its row, so that each pass reads memory in order.
	s.items, s.spare = kernels.Sized(s.items, len(s.Order)), kernels.Sized(s.spare, len(s.Order))
	for shift, last := bits.TrailingZeros64(varying), bits.Len64(hi-lo); shift < last; shift += 32 {
		for i, row := range s.Order {
			s.items[i] = (ranks[row]-lo)>>(shift&63)<<32 | uint64(row)
		}
		s.sortItems(min(32, last-shift))
		for i, item := range s.items {
			s.Order[i] = uint32(item)
		}
	}
}

// sortItems sorts by this many bits above the row, in passes of equal width.
func (s *Sorter) sortItems(keyBits int) {
	const widest = 11 // With more bits in a pass, the buckets don't fit in the processor's cache.
	var buffer [1 << widest]uint32
	maxWidth := min(widest, max(4, bits.Len(uint(len(s.items)))-1))
	passes := (keyBits + maxWidth - 1) / maxWidth
	width := (keyBits + passes - 1) / passes
	starts, mask := &buffer, uint64(1<<width-1)&(1<<widest-1)
	for shift := uint(32); shift < uint(32+keyBits); shift += uint(width) {
		clear(starts[:mask+1])
		items := s.items
		out := s.spare
		by := shift & 63
		for ; len(items) >= 4; items = items[4:] {
			starts[items[0]>>by&mask]++
			starts[items[1]>>by&mask]++
			starts[items[2]>>by&mask]++
			starts[items[3]>>by&mask]++
		}
		for _, item := range items {
			starts[item>>by&mask]++
		}
		var at uint32
		for digit, count := range starts[:mask+1] {
			starts[digit], at = at, at+count
		}
		for _, item := range s.items {
			start := &starts[item>>by&mask]
			out[*start] = item
			*start++
		}
		s.items, s.spare = s.spare, s.items
	}
}
