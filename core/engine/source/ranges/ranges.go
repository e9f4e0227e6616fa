// Package ranges holds sets of positions, such as rows or bytes, as sorted lists of ranges.
package ranges

import (
	"cmp"
	"slices"
	"sort"
)

// Range is the positions from Start up to, but not including, End.
type Range struct{ Start, End int64 }

// Len is the number of positions in the range.
func (r Range) Len() int64 { return r.End - r.Start }

// Set is ascending ranges. None is empty, and no two touch. The empty set may be nil.
type Set []Range

// Union returns the positions that any of some ranges holds. It reuses the memory of the list.
func Union(list []Range) Set {
	slices.SortFunc(list, func(a, b Range) int { return cmp.Compare(a.Start, b.Start) })
	set := list[:0]
	for _, r := range list {
		last := len(set) - 1
		if last >= 0 && r.Start <= set[last].End {
			set[last].End = max(set[last].End, r.End)
		} else if r.Len() > 0 {
			set = append(set, r)
		}
	}
	return set
}

// Intersect returns the positions that both sets hold.
func Intersect(a, b Set) (both Set) {
	for len(a) > 0 && len(b) > 0 {
		shared := Range{max(a[0].Start, b[0].Start), min(a[0].End, b[0].End)}
		if shared.Len() > 0 {
			both = append(both, shared)
		}
		if a[0].End < b[0].End {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return both
}

// Len is the number of positions in the set.
func (s Set) Len() (n int64) {
	for _, r := range s {
		n += r.Len()
	}
	return n
}

// Overlap counts the positions of a range that the set holds.
func (s Set) Overlap(with Range) (n int64) {
	first, end := s.touching(with)
	for _, r := range s[first:end] {
		n += min(r.End, with.End) - max(r.Start, with.Start)
	}
	return n
}

// Add puts a range into the set.
func (s *Set) Add(r Range) {
	if r.Len() <= 0 {
		return
	}
	first, end := s.touching(r)
	if first < end {
		r.Start = min(r.Start, (*s)[first].Start)
		r.End = max(r.End, (*s)[end-1].End)
	}
	*s = slices.Replace(*s, first, end, r)
}

// touching returns the bounds of the part of the list whose ranges overlap r or lie next to it.
func (s Set) touching(r Range) (first, end int) {
	first = sort.Search(len(s), func(i int) bool { return s[i].End >= r.Start })
	end = first
	for end < len(s) && s[end].Start <= r.End {
		end++
	}
	return first, end
}
