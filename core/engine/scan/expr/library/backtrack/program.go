package backtrack

import (
	"regexp/syntax"
	"unicode/utf8"
)

// class is a set of ASCII characters. It has a place for every byte, so that a look-up needs no bounds check.
type class [256]bool

type operation uint8

const (
	fail    operation = iota
	literal           // Takes the step's text.
	one               // Takes one character of its class.
	run               // Takes as many characters of its class as it can, and gives them back one at a time.
	either            // Goes on to next, and if that fails to other.
	capture           // Notes the position, as the place with its number.
	assert            // Needs all of its conditions at the position. It may have none.
	accept
)

// step stands for the instruction with the same number in regexp's program, and may take in some that follow it.
type step struct {
	operation   operation
	next, other uint32
	place       uint32
	conditions  syntax.EmptyOp
	text        []byte
	class       *class
	// stop is the one character that a run's class lacks, where it lacks only one.
	stop []byte
}

// program is a regular expression as steps on bytes.
type program struct {
	steps    []step
	entry    uint32
	anchored bool   // A match starts at the start of the text.
	prefix   []byte // Every match starts with it.
	starts   *class // Every match starts with one of these. It is nil where a match may be empty.
}

func newProgram(source *syntax.Prog) program {
	prefix, _ := source.Prefix()
	p := program{
		steps:    make([]step, len(source.Inst)),
		entry:    uint32(source.Start),
		anchored: source.StartCond()&syntax.EmptyBeginText != 0,
		prefix:   []byte(prefix),
	}
	// The copies that a counted repeat makes of a class share their ranges.
	classes := map[classKey]*class{}
	for i := range source.Inst {
		p.steps[i] = newStep(&source.Inst[i], classes)
	}
	p.joinRuns()
	p.starts = p.firstCharacters()
	p.joinLiterals(source)
	return p
}

func newStep(inst *syntax.Inst, classes map[classKey]*class) step {
	switch inst.Op {
	case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
		return step{operation: one, next: inst.Out, class: classOf(inst, classes)}
	case syntax.InstAlt, syntax.InstAltMatch:
		return step{operation: either, next: inst.Out, other: inst.Arg}
	case syntax.InstCapture:
		return step{operation: capture, next: inst.Out, place: inst.Arg}
	case syntax.InstEmptyWidth:
		return step{operation: assert, next: inst.Out, conditions: syntax.EmptyOp(inst.Arg)}
	case syntax.InstNop:
		return step{operation: assert, next: inst.Out}
	case syntax.InstMatch:
		return step{operation: accept}
	}
	return step{operation: fail}
}

type classKey struct {
	ranges *rune
	length int
	flags  uint32
}

func classOf(inst *syntax.Inst, known map[classKey]*class) *class {
	if len(inst.Rune) == 0 {
		return new(class)
	}
	key := classKey{&inst.Rune[0], len(inst.Rune), inst.Arg}
	if known[key] == nil {
		members := new(class)
		for c := range rune(utf8.RuneSelf) {
			members[c] = inst.MatchRune(c)
		}
		known[key] = members
	}
	return known[key]
}

// joinRuns finds the choices that prefer to take one character and come back, as those of x* and x+ do.
func (p *program) joinRuns() {
	for i, choice := range p.steps {
		body := p.steps[choice.next]
		if choice.operation != either || body.operation != one || body.next != uint32(i) {
			continue
		}
		joined := step{operation: run, next: choice.other, class: body.class}
		if lacking := body.class.lacking(); len(lacking) == 1 {
			joined.stop = lacking
		}
		p.steps[i] = joined
	}
}

func (c *class) lacking() (characters []byte) {
	for character := range byte(utf8.RuneSelf) {
		if !c[character] {
			characters = append(characters, character)
		}
	}
	return characters
}

// joinLiterals lets a step that takes one fixed character also take those that follow.
func (p *program) joinLiterals(source *syntax.Prog) {
	const longest = 32 // Every character of a literal has a step, so their texts must not grow with its length.
	for i := range p.steps {
		joined := step{operation: literal, next: uint32(i)}
		for len(joined.text) < longest && source.Inst[joined.next].Op == syntax.InstRune1 {
			inst := &source.Inst[joined.next]
			joined.text = utf8.AppendRune(joined.text, inst.Rune[0])
			joined.next = inst.Out
		}
		if len(joined.text) > 1 {
			p.steps[i] = joined
		}
	}
}

// firstCharacters returns those that a match can start with, or nil if it can be empty. It comes before joinLiterals.
func (p *program) firstCharacters() *class {
	first := new(class)
	seen := make([]bool, len(p.steps))
	for waiting := []uint32{p.entry}; len(waiting) > 0; waiting = waiting[1:] {
		if seen[waiting[0]] {
			continue
		}
		seen[waiting[0]] = true
		s := &p.steps[waiting[0]]
		if s.class != nil {
			first.add(s.class)
		}
		switch s.operation {
		case accept:
			return nil
		case either:
			waiting = append(waiting, s.next, s.other)
		case run, capture, assert:
			waiting = append(waiting, s.next)
		}
	}
	return first
}

func (c *class) add(other *class) {
	for character, isMember := range other {
		c[character] = c[character] || isMember
	}
}
