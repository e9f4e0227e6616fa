package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

const header = "\x00asm\x01\x00\x00\x00"

// A custom section holds names and notes, which no engine needs.
const customSection = 0

// The sections that are read or changed. Each is a count, and then that many entries.
const (
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	codeSection     = 10
	dataSection     = 11
)

type section struct {
	id      byte
	content []byte
}

type module struct {
	sections []section
	// named gives a function's index by its name.
	named  map[string]int
	failed bool
}

// functionCounts counts the functions that Go built around a switch.
type functionCounts struct{ changed, left int }

// rewrite returns a module with its functions restructured.
func rewrite(binary []byte, dropNames bool) (out []byte, functions functionCounts, err error) {
	r, m := &reader{data: binary}, new(module)
	if string(r.take(len(header))) != header {
		return nil, functionCounts{}, errors.New("not a WebAssembly module")
	}
	builtBy := ""
	for r.more() {
		s := section{r.byte(), r.take(r.number())}
		if s.id != customSection {
			m.sections = append(m.sections, s)
		} else if version, found := compilerOf(s.content); found {
			builtBy = version
		} else if named, found := namesIn(s.content); found {
			m.named = named
		}
	}
	if err := checkCompiler(builtBy); err != nil {
		return nil, functionCounts{}, err
	}
	functions = m.rewriteCode()
	m.joinData(dropNames)
	if r.failed || m.failed {
		return nil, functionCounts{}, errors.New("the module is cut off, or lacks the names of its functions")
	}
	out = []byte(header)
	for _, s := range m.sections {
		out = appendSized(append(out, s.id), s.content)
	}
	return out, functions, nil
}

func (m *module) rewriteCode() (functions functionCounts) {
	imports, _ := m.entries(importSection) // Go imports only functions.
	_, r := m.entries(codeSection)
	var bodies [][]byte
	var fatal []int
	ends, memmove := endings{}, -1
	for r.more() {
		index, raw := imports+len(bodies), r.take(r.number())
		if b := decode(raw); b != nil {
			ends[index], fatal = endingOf(b), append(fatal, trapped(b.code)...)
			if isMemmove(b.code) {
				memmove = index
			}
		}
		bodies = append(bodies, raw)
	}
	m.failed = m.failed || r.failed
	for _, function := range fatal {
		ends[function] = ending{}
	}
	var entries []byte
	push, copying := imports+len(bodies), imports+len(bodies)+1
	check := nilCheck(push, m.function("runtime.sigpanic"))
	findfunc := m.function("runtime.findfunc")
	deferreturn := m.function("runtime.deferreturn")
	for number, raw := range bodies {
		if b := decode(raw); b != nil {
			b.code = ends.shorten(callingCopy(b.code, memmove, copying), push, false)
			sharePanicAddress(b.code, push, deferreturn)
			if better := restructure(b); better != nil {
				b = decode(better)
				inlineCopies(b, copying)
				functions.changed++
			} else if slices.ContainsFunc(b.code, isSwitch) {
				functions.left++
			}
			code := ends.shorten(b.code, push, true)
			code = tidy(shareNilPanic(returnToUnwind(code), check))
			if imports+number == findfunc && !widenBuckets(code) {
				m.failed = true
			}
			raw = encode(slices.Clone(b.locals), code)
		}
		entries = appendSized(entries, raw)
	}
	m.setEntries(codeSection, len(bodies), entries)
	m.addFunction(pushType, pushBody)
	m.addFunction(copyType, encode([]byte{0}, tidy(copyBody().code)))
	return functions
}

// function returns the index of a function that every program has.
func (m *module) function(name string) int {
	index, found := m.named[name]
	m.failed = m.failed || !found
	return index
}

func (m *module) addFunction(signature, body []byte) {
	m.add(functionSection, binary.AppendUvarint(nil, uint64(m.add(typeSection, signature))))
	m.add(codeSection, appendSized(nil, body))
}

func (m *module) section(id byte) *section {
	at := slices.IndexFunc(m.sections, func(s section) bool { return s.id == id })
	if at < 0 {
		m.failed = true
		return new(section)
	}
	return &m.sections[at]
}

// entries returns a section's count, and a reader at its first entry.
func (m *module) entries(id byte) (int, *reader) {
	r := &reader{data: m.section(id).content}
	return r.number(), r
}

func (m *module) setEntries(id byte, count int, entries []byte) {
	m.section(id).content = append(binary.AppendUvarint(nil, uint64(count)), entries...)
}

// add appends an entry to a section, and returns its index.
func (m *module) add(id byte, entry []byte) int {
	count, r := m.entries(id)
	m.setEntries(id, count+1, slices.Concat(r.data[r.at:], entry))
	return count
}

func appendSized(dst, content []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(content))), content...)
}
