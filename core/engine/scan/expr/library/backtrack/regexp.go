// Package backtrack is a quick way to match a regular expression on ASCII text.
//
// Go's regexp decodes a character, and looks it up in a list of ranges, for each step of its program.
// This package runs the same program on bytes, and takes a literal or a repeated class in one step.
// Backtracking can take exponential time, so it stops after a number of steps in proportion to the text.
// Go's regexp then matches that text, as it does any that is not ASCII.
package backtrack

import (
	"encoding/binary"
	"regexp"
	"slices"
)

// Regexp gives the same matches as a regexp.Regexp. It holds buffers, so only one goroutine may use it at a time.
type Regexp struct {
	general *regexp.Regexp
	// quick is made for the second text, since a pattern that comes from a column may be used only once.
	quick   *search
	wasUsed bool
}

// Compile is regexp.Compile.
func Compile(source string) (*Regexp, error) {
	general, err := regexp.Compile(source)
	if err != nil {
		return nil, err
	}
	return &Regexp{general: general}, nil
}

// Match reports whether there is a match anywhere in the text.
func (r *Regexp) Match(text []byte) bool {
	if result := r.first(text); result != undecided {
		return result == matched
	}
	return r.general.Match(text)
}

// Find returns the start and end of the first match and of each of its groups, or nil. The next call may overwrite them.
func (r *Regexp) Find(text []byte) []int {
	switch r.first(text) {
	case matched:
		return r.quick.places
	case failed:
		return nil
	}
	return r.general.FindSubmatchIndex(text)
}

func (r *Regexp) first(text []byte) outcome {
	if r.quick == nil && r.wasUsed {
		r.quick = newSearch(r.general)
	}
	r.wasUsed = true
	if r.quick == nil || !isASCII(text) {
		return undecided
	}
	r.quick.start(text)
	return r.quick.findFrom(0)
}

// FindAll is Find for each match. An empty one that directly follows another does not count.
func (r *Regexp) FindAll(text []byte) (matches [][]int) {
	lastEnd := -1
	result := r.first(text)
	for result == matched {
		start, end := r.quick.places[0], r.quick.places[1]
		if end > lastEnd {
			matches = append(matches, slices.Clone(r.quick.places))
		}
		lastEnd = end
		result = r.quick.findFrom(max(end, start+1))
	}
	if result == undecided {
		return r.general.FindAllSubmatchIndex(text, -1)
	}
	return matches
}

func isASCII(text []byte) bool {
	const topBits = 0x8080808080808080
	var all uint64
	for ; len(text) >= 8; text = text[8:] {
		all |= binary.LittleEndian.Uint64(text)
	}
	for _, c := range text {
		all |= uint64(c)
	}
	return all&topBits == 0
}
