package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// The runtime's table of functions (pclntab), as runtime/symtab.go and runtime2.go lay it out:
//
//	header │ names │ files │ tables by program counter │ index │ one record a function │ attachments │ buckets
//
// A record ends in the offsets of its tables, and then those of its attachments (funcdata).
var functionTableMagic = []byte{0xF1, 0xFF, 0xFF, 0xFF, 0, 0, 1, 8}

// Offsets of the 64-bit fields of the runtime's moduledata, which says where each of those parts lies.
const (
	moduleNames       = 8
	moduleFiles       = 32
	moduleTables      = 80
	moduleIndex       = 104
	moduleIndexLength = 136
	moduleBuckets     = 152
	moduleAttachments = 344
)

// Offsets in a function's record.
const (
	recordName            = 4
	recordStackTable      = 16
	recordFileTable       = 20
	recordTableCount      = 28
	recordKind            = 40
	recordAttachmentCount = 43
	recordBytes           = 44
)

// The tables and attachments that the collector and recover need, by their numbers in internal/abi.
const (
	stackMapTable  = 1
	stackObjects   = 2 // The two before it say which arguments and locals are pointers.
	openCodedDefer = 4
	noAttachment   = 1<<32 - 1
)

// Each bucket leads from 4,096 program counters to a function. A function has 65,536, and only its first is looked up.
const (
	bucketBytes  = 20
	bucketBits   = 12
	functionBits = 16
)

// area is a part of the table that is being written again, with only the items that are still asked for.
type area struct {
	old, kept []byte
	moved     map[uint32]uint32
	// item returns the bytes to keep for an offset.
	item func(offset uint32) []byte
}

// keep returns the new offset of an item.
func (a *area) keep(offset uint32) uint32 {
	if _, done := a.moved[offset]; !done {
		a.moved[offset] = uint32(len(a.kept)) //nolint:gosec // It is shorter than the old area.
		a.kept = append(a.kept, a.item(offset)...)
	}
	return a.moved[offset]
}

// functionTable is the table in a program's memory.
type functionTable struct {
	names, tables, attachments area
	index, buckets             []byte
	functions                  int
}

// shrinkFunctionTable drops what only a stack trace uses: files, lines, arguments and inlined calls. A trace
// then names the functions that were not inlined, at "?:0". It reports whether it found the table.
func shrinkFunctionTable(memory []byte, dropNames bool) bool {
	t := findFunctionTable(memory)
	if t == nil {
		return false
	}
	if dropNames {
		t.dropNames()
	}
	const entryBytes = 8
	index := slices.Clone(t.index[:entryBytes*t.functions+entryBytes])
	for function := range t.functions {
		record := t.shrink(t.record(function))
		binary.LittleEndian.PutUint32(index[entryBytes*function+4:], uint32(len(index))) //nolint:gosec // It is shorter than the old index.
		index = append(index, record...)
	}
	var buckets []byte
	for function := range t.functions {
		buckets = append(buckets, t.buckets[bucketBytes*function<<(functionBits-bucketBits):][:bucketBytes]...)
	}
	for _, a := range []area{t.names, t.tables, t.attachments, {old: t.index, kept: index}, {old: t.buckets, kept: buckets}} {
		clear(a.old[copy(a.old, a.kept):])
	}
	return true
}

// unnamed has the form of a method's name, which the runtime takes apart to report a call through a nil pointer.
const unnamed = "module.(*Type).function\x00"

// dropNames gives one name to all the functions that belong to a module, or are made for one of its types.
// The runtime knows some functions of the standard library by their names.
func (t *functionTable) dropNames() {
	shared := uint32(len(t.names.kept)) //nolint:gosec // It is shorter than the old area.
	t.names.kept = append(t.names.kept, unnamed...)
	for function := range t.functions {
		offset := binary.LittleEndian.Uint32(t.record(function)[recordName:])
		if bytes.Contains(t.names.item(offset), []byte("github.com/")) {
			t.names.moved[offset] = shared
		}
	}
}

// findFunctionTable returns nil if there is none. It clears the names of files.
func findFunctionTable(memory []byte) *functionTable {
	const headerBytes = 72
	header := bytes.Index(memory, functionTableMagic)
	if header < 0 {
		return nil
	}
	start := binary.LittleEndian.AppendUint64(nil, uint64(header))
	module := bytes.Index(memory, binary.LittleEndian.AppendUint64(start, uint64(header+headerBytes)))
	if module < 0 {
		return nil
	}
	field := func(at int) int { return int(binary.LittleEndian.Uint64(memory[module+at:])) } //nolint:gosec // The linker wrote it.
	between := func(first, next int) []byte { return memory[field(first):field(next)] }
	clear(between(moduleFiles, moduleTables))
	t := &functionTable{
		index:     between(moduleIndex, moduleAttachments),
		functions: field(moduleIndexLength) - 1,
	}
	t.buckets = memory[field(moduleBuckets):][:(t.functions-1)*bucketBytes<<(functionBits-bucketBits)+bucketBytes]
	names := between(moduleNames, moduleFiles)
	tables := between(moduleTables, moduleIndex)
	attachments := between(moduleAttachments, moduleBuckets)
	// The offset 0 stands for no name, and for no table.
	t.names = area{names, []byte{0}, map[uint32]uint32{0: 0}, func(at uint32) []byte {
		return names[at:][:bytes.IndexByte(names[at:], 0)+1]
	}}
	t.tables = area{tables, []byte{0}, map[uint32]uint32{0: 0}, func(at uint32) []byte { return counterTable(tables[at:]) }}
	t.attachments = area{attachments, nil, map[uint32]uint32{noAttachment: noAttachment}, t.attachmentsIn(attachments)}
	return t
}

func (t *functionTable) record(function int) []byte {
	return t.index[binary.LittleEndian.Uint32(t.index[8*function+4:]):]
}

// offsetsOf returns the offsets of a record's tables and attachments.
func offsetsOf(record []byte) (tables, attachments []uint32) {
	tableCount := int(binary.LittleEndian.Uint32(record[recordTableCount:]))
	offsets := make([]uint32, tableCount+int(record[recordAttachmentCount]))
	for i := range offsets {
		offsets[i] = binary.LittleEndian.Uint32(record[recordBytes+4*i:])
	}
	return offsets[:tableCount], offsets[tableCount:]
}

// attachmentsIn returns the function that finds an attachment. One ends where the next starts, and is padded to stay aligned.
func (t *functionTable) attachmentsIn(all []byte) func(offset uint32) []byte {
	starts := []uint32{uint32(len(all))} //nolint:gosec // It lies in a 32-bit memory.
	for function := range t.functions {
		_, attachments := offsetsOf(t.record(function))
		starts = append(starts, attachments...)
	}
	slices.Sort(starts)
	return func(offset uint32) []byte {
		const alignment = 4
		next, _ := slices.BinarySearch(starts, offset+1)
		item := all[offset:starts[next]]
		return slices.Concat(item, make([]byte, -len(item)&(alignment-1)))
	}
}

// shrink returns a function's new record.
func (t *functionTable) shrink(old []byte) []byte {
	record := slices.Clone(old[:recordBytes])
	clear(record[recordFileTable:recordKind])
	move := func(a *area, field []byte) {
		binary.LittleEndian.PutUint32(field, a.keep(binary.LittleEndian.Uint32(field)))
	}
	move(&t.names, record[recordName:])
	move(&t.tables, record[recordStackTable:])
	tables, attachments := offsetsOf(old)
	if len(tables) > stackMapTable {
		record[recordTableCount] = stackMapTable + 1
		record = binary.LittleEndian.AppendUint32(append(record, 0, 0, 0, 0), t.tables.keep(tables[stackMapTable]))
	}
	attachments = attachments[:min(len(attachments), openCodedDefer+1)]
	record[recordAttachmentCount] = byte(len(attachments))
	for number, offset := range attachments {
		if number > stackObjects && number != openCodedDefer {
			offset = noAttachment
		}
		record = binary.LittleEndian.AppendUint32(record, t.attachments.keep(offset))
	}
	return record
}

// counterTable returns the table at the start of data: pairs of a change of value and a step, up to a change of 0 after the first.
func counterTable(data []byte) []byte {
	end := 0
	for end == 0 || data[end] != 0 {
		for range 2 {
			_, size := binary.Uvarint(data[end:])
			end += size
		}
	}
	return data[:end+1]
}

// widenBuckets makes the code of runtime.findfunc look in one bucket a function, and reports whether it found the place.
func widenBuckets(code []instruction) bool {
	for at := range code {
		if startsWith(code[at:], []instruction{constant(opI64Const, bucketBits), plain(opI64ShrU)}) {
			code[at] = constant(opI64Const, functionBits)
			return true
		}
	}
	return false
}
