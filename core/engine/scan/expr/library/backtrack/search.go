package backtrack

import (
	"bytes"
	"regexp"
	"regexp/syntax"

	"github.com/scanlab/scanlab/core/engine/kernels"
)

type outcome uint8

const (
	failed outcome = iota
	matched
	undecided // The search gave up.
)

const (
	// stepsPerByte take about as long as Go's regexp takes for a byte, so giving up about doubles its time.
	stepsPerByte = 8
	// mostRetries bounds the memory of a search in a long text.
	mostRetries = 1 << 12
)

// search is a program at work on one text.
type search struct {
	program
	text      []byte
	places    []int // The start and end of the match, and of each group; -1 for a group that took no part.
	retries   []retry
	stepsLeft int
}

// retry is a way to go on after a failure: at a step, from each position from last down to first.
// For a capture step, it instead sets that step's place back to last.
type retry struct {
	step        uint32
	undoes      bool
	first, last int
}

func newSearch(general *regexp.Regexp) *search {
	// These are the calls that compiled it, so they can't fail.
	tree, _ := syntax.Parse(general.String(), syntax.Perl)
	compiled, _ := syntax.Compile(tree.Simplify())
	return &search{program: newProgram(compiled), places: make([]int, 2*(1+general.NumSubexp()))}
}

func (s *search) start(text []byte) {
	const spareBytes = 8
	s.text = text
	s.stepsLeft = stepsPerByte * (len(text) + spareBytes)
}

// findFrom looks for the first match that starts at or after a position.
func (s *search) findFrom(from int) outcome {
	s.retries = s.retries[:0]
	for i := range s.places {
		s.places[i] = -1
	}
	if s.anchored {
		if from > 0 {
			return failed
		}
		return s.matchAt(0)
	}
	for at := s.nextStart(from); at <= len(s.text); at = s.nextStart(at + 1) {
		if result := s.matchAt(at); result != failed {
			return result
		}
	}
	return failed
}

// nextStart returns the first position, from one on, where a match might start. With none, it is beyond the text's end.
func (s *search) nextStart(from int) int {
	if s.starts == nil || from > len(s.text) {
		return from
	}
	rest := s.text[from:]
	if len(s.prefix) > 0 {
		if skip := kernels.Index(rest, s.prefix); skip >= 0 {
			return from + skip
		}
		return len(s.text) + 1
	}
	for skip, c := range rest {
		if s.starts[c] {
			return from + skip
		}
	}
	return len(s.text) + 1
}

// matchAt tries each way through the program, in the order that the expression prefers. A failure leaves the places as they were.
func (s *search) matchAt(start int) outcome {
	text := s.text
	number, at := s.entry, start
	for ; s.stepsLeft > 0 && len(s.retries) < mostRetries; s.stepsLeft-- {
		current := &s.steps[number]
		holds := true
		switch current.operation {
		case literal:
			holds = bytes.HasPrefix(text[at:], current.text)
			at += len(current.text)
		case one:
			holds = at < len(text) && current.class[text[at]]
			at++
		case run:
			at = s.takeRun(current, at)
		case either:
			s.retries = append(s.retries, retry{step: current.other, first: at, last: at})
		case capture:
			s.retries = append(s.retries, retry{step: number, undoes: true, last: s.places[current.place]})
			s.places[current.place] = at
		case assert:
			holds = current.conditions&^s.conditionsAt(at) == 0
		case accept:
			s.places[0] = start
			s.places[1] = at
			return matched
		case fail:
			holds = false
		}
		number = current.next
		if !holds {
			number, at, holds = s.goBack()
		}
		if !holds {
			s.stepsLeft--
			return failed
		}
	}
	return undecided
}

// takeRun returns where a run ends, and notes that it might end sooner.
func (s *search) takeRun(run *step, start int) (end int) {
	const bytesPerStep = 4
	end = start + run.length(s.text[start:])
	if end > start {
		s.retries = append(s.retries, retry{step: run.next, first: start, last: end - 1})
		s.stepsLeft -= (end - start) / bytesPerStep
	}
	return end
}

// length counts the characters of the step's class that a text starts with.
func (s *step) length(text []byte) int {
	if s.stop != nil {
		if at := kernels.Index(text, s.stop); at >= 0 {
			return at
		}
		return len(text)
	}
	for at, c := range text {
		if !s.class[c] {
			return at
		}
	}
	return len(text)
}

// goBack returns the step and the position to try next, if any is left.
func (s *search) goBack() (number uint32, at int, ok bool) {
	for len(s.retries) > 0 {
		top := len(s.retries) - 1
		latest := s.retries[top]
		if latest.undoes {
			s.places[s.steps[latest.step].place] = latest.last
			s.retries = s.retries[:top]
			continue
		}
		s.retries[top].last--
		if latest.last == latest.first {
			s.retries = s.retries[:top]
		}
		return latest.step, latest.last, true
	}
	return 0, 0, false
}

func (s *search) conditionsAt(at int) syntax.EmptyOp {
	const noCharacter = -1
	before, after := rune(noCharacter), rune(noCharacter)
	if at > 0 {
		before = rune(s.text[at-1])
	}
	if at < len(s.text) {
		after = rune(s.text[at])
	}
	return syntax.EmptyOpContext(before, after)
}
