package orc

import (
	"iter"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// message is an encoded protocol buffer. Its methods append a field.
type message []byte

func (m message) uint(number protowire.Number, v uint64) message {
	return protowire.AppendVarint(protowire.AppendTag(m, number, protowire.VarintType), v)
}

func (m message) count(number protowire.Number, n int64) message { return m.uint(number, uint64(n)) }

func (m message) signed(number protowire.Number, v int64) message {
	return m.uint(number, protowire.EncodeZigZag(v))
}

func (m message) fixed(number protowire.Number, v uint64) message {
	return protowire.AppendFixed64(protowire.AppendTag(m, number, protowire.Fixed64Type), v)
}

func (m message) bytes(number protowire.Number, v []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, number, protowire.BytesType), v)
}

func (m message) text(number protowire.Number, v string) message { return m.bytes(number, []byte(v)) }

func (m message) packed(number protowire.Number, values ...int64) message {
	var list []byte
	for _, v := range values {
		list = protowire.AppendVarint(list, uint64(v))
	}
	return m.bytes(number, list)
}

// field is one field of a message: a number, or bytes.
type field struct {
	number protowire.Number
	value  uint64
	data   message
	size   int // With its tag.
}

// count is the value as a size or an offset, small enough that sums of a few can't overflow.
func (f field) count() int64 { return int64(min(f.value, 1<<56)) }

func (f field) signed() int64 { return protowire.DecodeZigZag(f.value) }

// appendCounts appends the numbers of a repeated field, packed or not.
func (f field) appendCounts(dst []int64) []int64 {
	if f.data == nil {
		return append(dst, f.count())
	}
	for rest := f.data; len(rest) > 0; {
		v, n := protowire.ConsumeVarint(rest)
		if n < 0 {
			break
		}
		dst, rest = append(dst, field{value: v}.count()), rest[n:]
	}
	return dst
}

// maxFields bounds the fields of one message, each of which may cost far more memory than its two bytes.
const maxFields = 1 << 20

// parser walks messages, and remembers whether one was malformed.
type parser struct{ malformed bool }

func (p *parser) fields(m message) iter.Seq[field] {
	return func(yield func(field) bool) {
		for seen := 0; len(m) > 0; seen++ {
			f, ok := firstField(m)
			if !ok || seen == maxFields {
				p.malformed = true
				return
			}
			m = m[f.size:]
			if !yield(f) {
				return
			}
		}
	}
}

func (p *parser) check(name string) error {
	if p.malformed {
		return damaged(phrase.F("the %s can't be parsed", name))
	}
	return nil
}

func firstField(m message) (f field, ok bool) {
	number, kind, tag := protowire.ConsumeTag(m)
	if tag < 0 {
		return f, false
	}
	n := -1
	switch kind {
	case protowire.VarintType:
		f.value, n = protowire.ConsumeVarint(m[tag:])
	case protowire.Fixed64Type:
		f.value, n = protowire.ConsumeFixed64(m[tag:])
	case protowire.Fixed32Type:
		_, n = protowire.ConsumeFixed32(m[tag:])
	case protowire.BytesType:
		f.data, n = protowire.ConsumeBytes(m[tag:])
	}
	f.number, f.size = number, tag+n
	return f, n >= 0
}
