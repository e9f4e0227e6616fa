package codec

import (
	"encoding/binary"
	"errors"
)

var errSnappy = errors.New("an element points outside the block")

func decompressSnappy(dst, src []byte) (int, error) {
	size, in := binary.Uvarint(src)
	if in <= 0 {
		return 0, errSnappy
	} else if size > uint64(len(dst)) {
		return 0, errTooLong
	}
	out := 0
	for dst = dst[:size]; in < len(src); {
		in, out = snappyShortElements(dst, src, in, out)
		if in < len(src) {
			in, out = snappyElement(dst, src, in, out)
		}
	}
	if in != len(src) || out != len(dst) {
		return 0, errSnappy
	}
	return out, nil
}

// snappyShortElements decodes the usual elements, and stops at any other or near either end. Each
// step takes a literal, if there is one, and then a copy, since writers seldom put two literals in a row.
func snappyShortElements(dst, src []byte, in, out int) (int, int) {
	// margin is the most bytes that one step reads or writes: a literal, a copy, and the overrun of its last word.
	const margin = 60 + 64 + 8
	to, from := wordsOf(dst), wordsOf(src)
	lastIn, lastOut := len(src)-margin, len(dst)-margin
	for in <= lastIn && out <= lastOut {
		head := int(from.load(in))
		if head&3 == 0 {
			length := head>>2&63 + 1
			to.move16(out, from, in+1)
			if length > 16 {
				if length > 60 {
					break
				}
				to.move48(out+16, from, in+17)
			}
			in += 1 + length
			out += length
			head = int(from.load(in))
		}
		length := head>>2&63 + 1
		offset := head >> 8 & 0xFFFF
		size := 3
		if head&3 == 1 {
			length = head>>2&7 + 4
			offset = head&0xE0<<3 | head>>8&0xFF
			size = 2
		} else if head&3 != 2 {
			break
		}
		if uint(offset-1) >= uint(out) {
			break
		}
		earlier := out - offset
		if offset < 8 && length > offset {
			repeat := &repeats[offset&7]
			word := to.load(earlier) & repeat.mask * repeat.factor
			for i := 0; i < length; i += repeat.step {
				to.store(out+i, word)
			}
		} else {
			to.store(out, to.load(earlier))
			if length > 8 {
				to.store(out+8, to.load(earlier+8))
				for i := 16; i < length; i += 8 {
					to.store(out+i, to.load(earlier+i))
				}
			}
		}
		in += size
		out += length
		if uint16(head)&^(3<<2) == restOfNumber {
			in, out = snappyNumbers(dst, src, in, out)
		}
	}
	return in, out
}

// restOfNumber is a copy of 4 bytes from 8 bytes back. With 1 to 3 in its bits 2 and 3, it copies so many more.
const restOfNumber = 8<<8 | 1

// snappyNumbers decodes a stretch of sorted 64-bit numbers, such as ids or times, after at least one of them.
// Each is a literal of its 1 to 4 low bytes, and a copy of the rest from the number before. That number
// stays in a register, since a load that spans two recent stores has to wait for both.
func snappyNumbers(dst, src []byte, in, out int) (int, int) {
	to, from := wordsOf(dst), wordsOf(src)
	number := to.load(out - 8)
	for ; in+8 <= len(src) && out+8 <= len(dst); out += 8 {
		head := from.load(in)
		if head&0xFFFF00FF == (restOfNumber|3<<2)<<16 {
			// With one new byte, as ids mostly have, the next step need not wait for this load.
			number = number&^0xFF | head>>8&0xFF
			to.store(out, number)
			in += 4
			continue
		}
		more := head >> 2 & 3 // The literal's bytes after the first.
		if head&0xF3 != 0 || uint16(head>>(16+8*more)) != restOfNumber|uint16(3-more)<<2 {
			break
		}
		low := uint64(1)<<(8+8*more) - 1
		number = number&^low | head>>8&low
		to.store(out, number)
		in += 4 + int(more)
	}
	return in, out
}

// repeater fills a word with its first few bytes, over and over.
type repeater struct {
	mask, factor uint64
	step         int // How far on the same word fits again.
}

// repeats has a repeater for each offset below 8.
var repeats = func() (table [8]repeater) {
	for offset := 1; offset < len(table); offset++ {
		table[offset].mask = 1<<(8*offset) - 1
		for at := 0; at < 8; at += offset {
			table[offset].factor |= 1 << (8 * at)
		}
		table[offset].step = 8 - 8%offset
	}
	return table
}()

// snappyElement decodes any one element. For a damaged one, it returns a place past the end of src.
func snappyElement(dst, src []byte, in, out int) (int, int) {
	tag := int(src[in])
	length, extra := tag>>2+1, [4]int{max(0, tag>>2-59), 1, 2, 4}[tag&3]
	number := 0
	for i := 0; i < extra && in+1+i < len(src); i++ {
		number |= int(src[in+1+i]) << (8 * i)
	}
	in += 1 + extra
	if tag&3 == 1 {
		length, number = tag>>2&7+4, number|tag>>5<<8
	} else if tag&3 == 0 && extra > 0 {
		length = number + 1
	}
	switch {
	case length > len(dst)-out:
	case tag&3 == 0 && length <= len(src)-in:
		return in + length, out + copy(dst[out:], src[in:in+length])
	case tag&3 != 0 && number > 0 && number <= out:
		for i := out; i < out+length; i++ {
			dst[i] = dst[i-number]
		}
		return in, out + length
	}
	return len(src) + 1, out
}
