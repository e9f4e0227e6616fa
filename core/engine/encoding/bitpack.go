package encoding

import (
	"encoding/binary"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/scanlab/scanlab/core/engine/table"
)

// Eight values of any width fill whole bytes, so the loops here take eight a
// step: a loop's back edge is costly in Go's WebAssembly.

// reach is the most bytes that a step touches: 32, and the rest of its last word.
const reach = 40

var le = binary.LittleEndian

// AppendPacked appends values that fit in width bits, at most 32, padded with zeros to a multiple of eight values.
func AppendPacked(dst []byte, values []uint32, width int) []byte {
	size := (len(values) + 7) / 8 * width
	dst = table.Grown(dst, size+reach)
	out, whole := dst[len(dst):len(dst)+size+reach], len(values)&^7
	pack(out, values[:whole], uint(width))
	if whole < len(values) {
		var last [8]uint32
		copy(last[:], values[whole:])
		pack(out[whole/8*width:], last[:], uint(width))
	}
	return dst[:len(dst)+size]
}

func pack(out []byte, values []uint32, w uint) {
	s1 := w & 63
	s2 := 2 * w & 63
	s3 := 3 * w & 63
	s4 := 4 * w & 63
	if w > 16 {
		var word uint64
		var held uint
		for _, v := range values {
			word |= uint64(v) << (held & 63)
			le.PutUint64(out, word)
			held += w
			out = out[held>>3:]
			word = word >> (held & 56)
			held = held & 7
		}
		return
	}
	for i, at := 0, uint(0); i+8 <= len(values); i, at = i+8, at+w {
		v, o := (*[8]uint32)(values[i:i+8]), (*[reach]byte)(out[at:at+reach])
		a := uint64(v[0]) | uint64(v[1])<<s1 | uint64(v[2])<<s2 | uint64(v[3])<<s3
		b := uint64(v[4]) | uint64(v[5])<<s1 | uint64(v[6])<<s2 | uint64(v[7])<<s3
		le.PutUint64(o[:], a)
		// At an odd width the two halves share a byte.
		le.PutUint64(o[w/2&31:], b<<(s4&7)|a>>(s4&56)&(1<<(s4&7)-1))
	}
}

// Unpack fills dst with values of width bits, at most 32. Bits past the end of src are zero.
func Unpack(dst []uint32, src []byte, width int) {
	if width == 0 {
		clear(dst)
		return
	}
	groups := len(dst) / 8
	if groups*width+reach > len(src) {
		groups = min(groups, max(0, len(src)-reach)/width)
	}
	switch whole := dst[:8*groups]; {
	case width <= 8:
		unpackByWord(whole, src, uint(width))
	case width <= 16:
		unpackByHalf(whole, src, uint(width))
	default:
		unpackWide(whole, src, uint(width))
	}
	// What is left lies near the end of src. A padded copy spares each value a check.
	if rest := dst[8*groups:]; len(rest) > 8 && len(src)-groups*width <= 2*reach && len(rest)*width <= 16*reach {
		var padded [3 * reach]byte
		copy(padded[:], src[groups*width:])
		Unpack(rest[:len(rest)&^7], padded[:], width)
		groups = len(dst) / 8
	}
	for i := 8 * groups; i < len(dst); i++ {
		dst[i] = uint32(bitsAt(src, i*width, width))
	}
}

func unpackByWord(dst []uint32, src []byte, w uint) {
	mask, s := uint64(1)<<(w&63)-1, w&63
	for i, at := 0, uint(0); i+8 <= len(dst); i, at = i+8, at+w {
		out, a := (*[8]uint32)(dst[i:i+8]), le.Uint64(src[at:at+8])
		b := a >> s
		c := b >> s
		d := c >> s
		e := d >> s
		f := e >> s
		g := f >> s
		out[0], out[1], out[2], out[3] = uint32(a&mask), uint32(b&mask), uint32(c&mask), uint32(d&mask)
		out[4], out[5], out[6], out[7] = uint32(e&mask), uint32(f&mask), uint32(g&mask), uint32(g>>s&mask)
	}
}

func unpackByHalf(dst []uint32, src []byte, w uint) {
	mask := uint64(1)<<(w&63) - 1
	s1 := w & 63
	s2 := 2 * w & 63
	s3 := 3 * w & 63
	half := w / 2 & 31
	odd := 4 * w & 7
	for i, at := 0, uint(0); i+8 <= len(dst); i, at = i+8, at+w {
		out, in := (*[8]uint32)(dst[i:i+8]), (*[reach]byte)(src[at:at+reach])
		a, b := le.Uint64(in[:8]), le.Uint64(in[half:half+8])>>odd
		out[0], out[1], out[2], out[3] = uint32(a&mask), uint32(a>>s1&mask), uint32(a>>s2&mask), uint32(a>>s3&mask)
		out[4], out[5], out[6], out[7] = uint32(b&mask), uint32(b>>s1&mask), uint32(b>>s2&mask), uint32(b>>s3&mask)
	}
}

func unpackWide(dst []uint32, src []byte, w uint) {
	mask := uint64(1)<<(w&63) - 1
	value := func(in *[reach]byte, bit uint) uint32 {
		at := bit >> 3 & 31
		return uint32(le.Uint64(in[at:at+8]) >> (bit & 7) & mask)
	}
	for i, at := 0, uint(0); i+8 <= len(dst); i, at = i+8, at+w {
		out, in := (*[8]uint32)(dst[i:i+8]), (*[reach]byte)(src[at:at+reach])
		out[0], out[1], out[2], out[3] = value(in, 0), value(in, w), value(in, 2*w), value(in, 3*w)
		out[4], out[5], out[6], out[7] = value(in, 4*w), value(in, 5*w), value(in, 6*w), value(in, 7*w)
	}
}

// bitsAt returns width bits, at most 64, from any bit on.
func bitsAt(src []byte, bit, width int) uint64 {
	at, shift := bit>>3, uint(bit&7)
	if at+9 > len(src) {
		var padded [9]byte
		copy(padded[:], src[min(at, len(src)):])
		src, at = padded[:], 0
	}
	return (le.Uint64(src[at:])>>shift | uint64(src[at+8])<<(64-shift)) & (1<<uint(width) - 1)
}

// appendPacked64 is AppendPacked for widths up to 64 and a multiple of eight values.
func appendPacked64(dst []byte, values []uint64, width int) []byte {
	var word uint64
	var held uint
	for _, v := range values {
		word |= v << held
		held += uint(width)
		if held >= 64 {
			held -= 64
			dst, word = le.AppendUint64(dst, word), v>>(uint(width)-held)
		}
	}
	return le.AppendUint64(dst, word)[:len(dst)+int(held/8)]
}

// Fill sets every element of dst to v.
func Fill[T any](dst []T, v T) {
	i := 0
	for ; i+8 <= len(dst); i += 8 {
		out := (*[8]T)(dst[i : i+8])
		out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = v, v, v, v, v, v, v, v
	}
	for ; i < len(dst); i++ {
		dst[i] = v
	}
}

// AllBelow reports whether every code is below a limit of at most 2^31.
// It tests two codes a word: adding 2^31 - limit carries into the top bit of any that reaches the limit.
func AllBelow(codes []uint32, limit uint32) bool {
	if len(codes) < 2 {
		return len(codes) == 0 || codes[0] < limit // A word would reach past them, which the race detector refuses.
	}
	const tops = 1<<63 | 1<<31
	words, add := arrow.GetData[uint64](arrow.GetBytes(codes)), uint64(1<<31-limit)*(1<<32+1)
	var seen uint64
	i := 0
	for ; i+8 <= len(words); i += 8 {
		w := (*[8]uint64)(words[i : i+8])
		seen |= w[0] | w[1] | w[2] | w[3] | w[4] | w[5] | w[6] | w[7] |
			(w[0] + add) | (w[1] + add) | (w[2] + add) | (w[3] + add) | (w[4] + add) | (w[5] + add) | (w[6] + add) | (w[7] + add)
	}
	for _, code := range codes[2*i:] {
		if code >= limit {
			return false
		}
	}
	return seen&tops == 0
}
