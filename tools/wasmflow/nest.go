package main

import "slices"

// region is a loop, or the whole function. Every branch inside it goes forward to an item, or back to its header.
type region struct {
	header *segment // Nil for the function.
	parent *region
	items  []item
}

// item is a segment, or a whole inner loop with its header.
type item struct {
	*segment
	inner *region
}

// nest finds the loops. It returns nil where they don't nest.
func (f *function) nest() *region {
	order := f.reversePostorder()
	top := new(region)
	for _, s := range order {
		s.loop = top
	}
	// An outer loop's header comes first, so an inner loop takes its segments over from it.
	for _, s := range order {
		var latches []*segment
		for _, p := range s.predecessors {
			if p.rank >= s.rank {
				latches = append(latches, p)
			}
		}
		outer := s.loop
		if latches == nil {
			outer.items = append(outer.items, item{segment: s})
			continue
		}
		loop := &region{header: s, parent: outer, items: []item{{segment: s}}}
		outer.items, s.loop = append(outer.items, item{s, loop}), loop
		if !f.claim(loop, latches) {
			return nil
		}
	}
	return top
}

// claim gives a loop every segment from which these can be reached without passing its header.
func (f *function) claim(loop *region, pending []*segment) bool {
	for len(pending) > 0 {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if s.rank == 0 || s.loop == loop {
			continue
		}
		if s.loop != loop.parent {
			return false
		}
		s.loop = loop
		for _, p := range s.predecessors {
			if p.rank > 0 && p.rank < loop.header.rank {
				s.resumable = true // A goto into the middle of a loop takes the way of a goroutine that resumes there.
			} else {
				pending = append(pending, p)
			}
		}
	}
	return true
}

// reversePostorder ranks the segments that can run. A fall-through is visited
// last, which keeps it next to its segment.
func (f *function) reversePostorder() (order []*segment) {
	seen := map[*segment]bool{}
	var visit func(s *segment)
	visit = func(s *segment) {
		if !seen[s] {
			seen[s] = true
			for _, next := range s.successors {
				visit(next)
			}
			order = append(order, s)
		}
	}
	// Code that only a recovered panic reaches comes after the rest.
	for i, s := range f.segments {
		if from := len(order); i == 0 || s.resumable {
			visit(s)
			slices.Reverse(order[from:])
		}
	}
	for i, s := range order {
		s.rank = i + 1
	}
	return order
}

// itemOf returns the first segment of the item that holds s, or nil if s lies outside the region.
func (r *region) itemOf(s *segment) *segment {
	for loop := s.loop; loop != nil; s, loop = loop.header, loop.parent {
		if loop == r {
			return s
		}
	}
	return nil
}
