// Package thrift reads and writes Thrift's compact protocol, a field at a time.
// It uses no reflection and no allocation, because a footer may hold a million fields.
//
//	struct   │ id step<<4 | type │ value │ … │ 0 │      a step of 0 is followed by the id
//	list     │ count<<4 | type │ items │                a count of 15 is followed by the count
//	integer  zigzag varint        binary  varint length, bytes        a field's bool is its type
package thrift

import "encoding/binary"

// Type is the type of a value on the wire.
type Type uint8

// The types.
const (
	True Type = iota + 1
	False
	I8
	I16
	I32
	I64
	Double
	Binary
	List
	Set
	Map
	Struct
	UUID
)

// Decoder reads values in order. After First, Next or Item, exactly one value
// must be read or skipped. A value of another type than expected is skipped and
// reads as zero. Once it has Failed, every loop over it ends.
type Decoder struct {
	data   []byte
	at     int
	typ    Type
	failed bool
}

// NewDecoder reads the struct that starts at this offset.
func NewDecoder(data []byte, offset int) Decoder { return Decoder{data: data, at: offset, typ: Struct} }

// Offset is where the next byte will be read.
func (d *Decoder) Offset() int { return d.at }

// Type is the type of the value that comes next.
func (d *Decoder) Type() Type { return d.typ }

// Failed reports whether the data was cut off or malformed.
func (d *Decoder) Failed() bool { return d.failed }

// Fail ends the reading.
func (d *Decoder) Fail() { d.failed, d.at = true, len(d.data) }

// First enters a struct and returns the id of its first field, or 0 if it has none.
func (d *Decoder) First() int {
	if d.typ != Struct {
		d.Skip()
		return 0
	}
	return d.Next(0)
}

// Next returns the id of the field after this one, or 0 at the end of the struct.
func (d *Decoder) Next(id int) int {
	if uint(d.at) >= uint(len(d.data)) {
		d.Fail()
		return 0
	}
	b := d.data[d.at]
	d.at, d.typ = d.at+1, Type(b&15)
	switch {
	case b >= 16:
		return id + int(b>>4)
	case b == 0:
		return 0
	}
	// Ids below 1 belong to extensions, and must not look like the end.
	id = int(int16(unzigzag(d.uvarint())))
	if id <= 0 {
		id += 1 << 16
	}
	return id
}

func unzigzag(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }

func (d *Decoder) uvarint() uint64 {
	if at := d.at; at+2 < len(d.data) {
		a := uint64(d.data[at])
		b := uint64(d.data[at+1])
		c := uint64(d.data[at+2])
		switch {
		case a < 0x80:
			d.at++
			return a
		case b < 0x80:
			d.at += 2
			return a&0x7f | b<<7
		case c < 0x80:
			d.at += 3
			return a&0x7f | b&0x7f<<7 | c<<14
		}
	}
	v, size := binary.Uvarint(d.data[d.at:])
	if size <= 0 {
		d.Fail()
		return 0
	}
	d.at += size
	return v
}

func (d *Decoder) take(n uint64) []byte {
	if n > uint64(len(d.data)-d.at) {
		d.Fail()
		return nil
	}
	start := d.at
	d.at += int(n)
	return d.data[start:d.at:d.at]
}

func (d *Decoder) byte() byte {
	if b := d.take(1); b != nil {
		return b[0]
	}
	return 0
}

// Int reads an integer of any size.
func (d *Decoder) Int() int64 {
	switch d.typ {
	case I16, I32, I64:
		return unzigzag(d.uvarint())
	case I8:
		return int64(int8(d.byte()))
	}
	d.Skip()
	return 0
}

// Size reads a count or a size, and fails on one that is negative or needs more than 31 bits.
func (d *Decoder) Size() int {
	v := d.Int()
	if v>>31 != 0 {
		d.Fail()
		return 0
	}
	return int(v)
}

// Bool reads a boolean.
func (d *Decoder) Bool() bool {
	d.Skip()
	return d.typ == True
}

// Bytes reads a binary or a string, as a slice of the data. An empty one is not nil.
func (d *Decoder) Bytes() []byte {
	if d.typ != Binary {
		d.Skip()
		return nil
	}
	return d.take(d.uvarint())
}

// Union reads a struct of one field whose content doesn't matter, and returns that field's id.
func (d *Decoder) Union() (chosen int) {
	for id := d.First(); id != 0; id = d.Next(id) {
		chosen = id
		d.Skip()
	}
	return chosen
}

// Items is a list that is being read.
type Items struct {
	Left int // Never more than the bytes left.
	typ  Type
}

// List enters a list.
func (d *Decoder) List() Items {
	if d.typ != List && d.typ != Set {
		d.Skip()
		return Items{}
	}
	b := d.byte()
	n := uint64(b >> 4)
	if n == 15 {
		n = d.uvarint()
	}
	return d.items(n, Type(b&15))
}

func (d *Decoder) items(n uint64, t Type) Items {
	if n > uint64(len(d.data)-d.at) {
		d.Fail()
		return Items{}
	}
	return Items{int(n), t}
}

// Item moves to a list's next item, and reports whether there is one.
func (d *Decoder) Item(list *Items) bool {
	if list.Left == 0 || d.failed {
		return false
	}
	list.Left, d.typ = list.Left-1, list.typ
	if d.typ <= False {
		d.typ = False
		if Type(d.byte()) == True {
			d.typ = True
		}
	}
	return true
}
