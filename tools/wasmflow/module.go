package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

const header = "\x00asm\x01\x00\x00\x00"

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
	failed   bool
}

// rewrite returns a module with its functions restructured, and how many of them were.
func rewrite(binary []byte) (out []byte, changed int, err error) {
	r, m := &reader{data: binary}, new(module)
	if string(r.take(len(header))) != header {
		return nil, 0, errors.New("not a WebAssembly module")
	}
	for r.more() {
		m.sections = append(m.sections, section{r.byte(), r.take(r.number())})
	}
	changed = m.rewriteCode()
	m.joinData()
	if r.failed || m.failed {
		return nil, 0, errors.New("the module is cut off")
	}
	out = []byte(header)
	for _, s := range m.sections {
		out = appendSized(append(out, s.id), s.content)
	}
	return out, changed, nil
}

func (m *module) rewriteCode() (changed int) {
	imports, _ := m.entries(importSection) // Go imports only functions.
	_, r := m.entries(codeSection)
	var bodies [][]byte
	unwinding := newUnwinders(imports)
	for r.more() {
		raw := r.take(r.number())
		b := decode(raw)
		if unwinding.learn(b); b != nil {
			if better := restructure(b); better != nil {
				raw, changed = better, changed+1
			}
		}
		bodies = append(bodies, raw)
	}
	m.failed = m.failed || r.failed
	var entries []byte
	for _, raw := range bodies {
		if b := decode(raw); b != nil {
			raw = encode(slices.Clone(b.locals), tidy(withShortCopies(unwinding.shorten(b.code, imports+len(bodies)))))
		}
		entries = appendSized(entries, raw)
	}
	m.setEntries(codeSection, len(bodies), entries)
	m.add(functionSection, binary.AppendUvarint(nil, uint64(m.add(typeSection, pushType))))
	m.add(codeSection, appendSized(nil, pushBody))
	return changed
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
