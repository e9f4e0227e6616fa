package thrift

import (
	"encoding/binary"
	"math/bits"
)

// maxDepth bounds the recursion of Skip.
const maxDepth = 32

// IDs is a set of field ids below 64, with a bit for each.
type IDs uint64

func (s IDs) has(id int) bool { return s>>uint(id)&1 != 0 }

// Only enters a struct, calls read for each wanted field, and skips the others.
func (d *Decoder) Only(wanted IDs, read func(id int)) {
	if d.typ != Struct {
		d.Skip()
		return
	}
	for id := d.seek(0, wanted, 0); id != 0; id = d.seek(id, wanted, 0) {
		read(id)
	}
}

// seek is like Next, but skips fields until it reaches one that is wanted.
func (d *Decoder) seek(id int, wanted IDs, depth int) int {
	for {
		d.at, id = skipShortFields(d.data, d.at, id, wanted)
		id = d.Next(id)
		if id == 0 || wanted.has(id) {
			return id
		}
		d.skip(depth)
	}
}

// skipShortFields skips the usual small fields without a call for each. It returns where it stopped, and the last id.
func skipShortFields(data []byte, at, id int, wanted IDs) (int, int) {
	for at+9 <= len(data) {
		head, word := data[at], binary.LittleEndian.Uint64(data[at+1:at+9])
		next := id + int(head>>4)
		ends := ^word & 0x8080808080808080
		size := 0
		switch t := Type(head & 15); {
		case next == id || wanted.has(next):
			return at, id
		case t-I16 <= I64-I16 && ends != 0:
			size = 1 + bits.TrailingZeros64(ends)>>3
		case t == Binary && word&0x80 == 0 && at+2+int(word&0x7F) <= len(data):
			size = 1 + int(word&0x7F)
		case t != True && t != False:
			return at, id
		}
		at, id = at+1+size, next
	}
	return at, id
}

// Skip skips a value of any type.
func (d *Decoder) Skip() { d.skip(0) }

// Raw skips a value, and returns its bytes.
func (d *Decoder) Raw() []byte {
	start := d.at
	d.Skip()
	return d.data[start:d.at]
}

func (d *Decoder) skip(depth int) {
	switch t := d.typ; {
	case t == I16, t == I32, t == I64:
		d.uvarint()
	case t == Binary:
		d.take(d.uvarint())
	case t == True, t == False:
	case depth > maxDepth:
		d.Fail()
	case t == Struct:
		d.seek(0, 0, depth+1)
	case t == List, t == Set:
		for list := d.List(); d.Item(&list); {
			d.skip(depth + 1)
		}
	case t == Map:
		d.skipMap(depth + 1)
	case t == I8:
		d.take(1)
	case t == Double:
		d.take(8)
	case t == UUID:
		d.take(16)
	default:
		d.Fail()
	}
}

func (d *Decoder) skipMap(depth int) {
	n := d.uvarint()
	if n == 0 {
		return
	}
	types := d.byte()
	keys := d.items(n, Type(types>>4))
	values := d.items(n, Type(types&15))
	for d.Item(&keys) {
		d.skip(depth)
		if d.Item(&values) {
			d.skip(depth)
		}
	}
}
