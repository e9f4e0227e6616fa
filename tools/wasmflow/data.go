package main

import "bytes"

// widestGap is the most zeros that are written out to join two segments.
const widestGap = 4096

// joinData joins the data segments. Go's linker starts a new one after every few zeros, up to
// 100,000 of them. An engine takes long over each, and zeros compress better than their addresses do.
func (m *module) joinData(dropNames bool) {
	memory := m.memory()
	m.failed = m.failed || !shrinkFunctionTable(memory, dropNames)
	var entries []byte
	count := 0
	gap := make([]byte, widestGap)
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		segment, after, _ := bytes.Cut(rest, gap)
		entries = appendSigned(append(entries, 0, opI32Const), len(memory)-len(rest))
		entries = appendSized(append(entries, opEnd), segment)
		rest = bytes.TrimLeft(after, "\x00")
	}
	m.setEntries(dataSection, count, entries)
}

// memory returns what the data segments put in memory.
func (m *module) memory() (memory []byte) {
	_, r := m.entries(dataSection)
	for r.more() {
		number := r.number()
		address := r.instruction()
		end := r.byte()
		r.failed = r.failed || number != 0 || address.op != opI32Const || end != opEnd
		segment := r.take(r.number())
		if !r.failed {
			memory = append(memory, make([]byte, max(0, address.operand+len(segment)-len(memory)))...)
			copy(memory[address.operand:], segment)
		}
	}
	m.failed = m.failed || r.failed
	return memory
}
