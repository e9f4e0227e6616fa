package thrift

import "encoding/binary"

// Item is the id to give for a list's item, which has no field header.
const Item = 0

// Encoder appends a struct to Data. Give its fields in rising order of id, and then call End.
type Encoder struct {
	Data []byte

	ids   [8]int // The last id of each open struct; Parquet's nest less deeply.
	depth int
}

func (e *Encoder) header(id int, t Type) {
	if id == Item {
		return
	}
	if step := id - e.ids[e.depth]; step < 16 {
		e.Data = append(e.Data, byte(step<<4)|byte(t))
	} else {
		e.Data = binary.AppendVarint(append(e.Data, byte(t)), int64(id))
	}
	e.ids[e.depth] = id
}

// Bool adds a boolean.
func (e *Encoder) Bool(id int, v bool) {
	t := False
	if v {
		t = True
	}
	e.header(id, t)
	if id == Item {
		e.Data = append(e.Data, byte(t))
	}
}

// I8 adds a byte.
func (e *Encoder) I8(id, v int) {
	e.header(id, I8)
	e.Data = append(e.Data, byte(v))
}

// I32 adds a 32-bit integer, or an enum.
func (e *Encoder) I32(id, v int) {
	e.header(id, I32)
	e.Data = binary.AppendVarint(e.Data, int64(v))
}

// I64 adds a 64-bit integer.
func (e *Encoder) I64(id int, v int64) {
	e.header(id, I64)
	e.Data = binary.AppendVarint(e.Data, v)
}

// Bytes adds a binary or a string.
func (e *Encoder) Bytes(id int, v []byte) {
	e.header(id, Binary)
	e.Data = append(binary.AppendUvarint(e.Data, uint64(len(v))), v...)
}

// List starts a list, whose n items must follow.
func (e *Encoder) List(id int, t Type, n int) {
	e.header(id, List)
	e.Data = append(e.Data, byte(min(n, 15)<<4)|byte(t))
	if n >= 15 {
		e.Data = binary.AppendUvarint(e.Data, uint64(n))
	}
}

// Begin starts an inner struct.
func (e *Encoder) Begin(id int) {
	e.header(id, Struct)
	e.depth++
	e.ids[e.depth] = 0
}

// RawStruct adds an inner struct that is already encoded.
func (e *Encoder) RawStruct(id int, encoded string) {
	e.header(id, Struct)
	e.Data = append(e.Data, encoded...)
}

// End completes the innermost open struct, and returns Data.
func (e *Encoder) End() []byte {
	e.Data, e.depth = append(e.Data, 0), e.depth-1
	return e.Data
}

// Union adds a struct whose one field is an empty struct.
func (e *Encoder) Union(id, chosen int) {
	e.Begin(id)
	e.Begin(chosen)
	e.End()
	e.End()
}
