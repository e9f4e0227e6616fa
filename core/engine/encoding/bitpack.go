package encoding

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/kernels"
)

// Eight values of any width fill whole bytes, so the loops here take eight in
// each step. That matters because each turn of a loop is costly in Go's WebAssembly.

// stepBytes is the most bytes that a step touches: 32, and the rest of its last word.
const stepBytes = 40

var le = binary.LittleEndian

// AppendPacked appends values that fit in width bits, at most 32, padded with zeros to a multiple of eight values.
func AppendPacked(dst []byte, values []uint32, width int) []byte {
	size := (len(values) + 7) / 8 * width
	dst = kernels.Grown(dst, size+stepBytes)
	out, whole := dst[len(dst):len(dst)+size+stepBytes], len(values)&^7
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
		var pendingBits uint
		for _, v := range values {
			word |= uint64(v) << (pendingBits & 63)
			le.PutUint64(out, word)
			pendingBits += w
			out = out[pendingBits>>3:]
			word >>= pendingBits & 56
			pendingBits &= 7
		}
		return
	}
	for i, at := 0, uint(0); i+8 <= len(values); i, at = i+8, at+w {
		v, o := (*[8]uint32)(values[i:i+8]), (*[stepBytes]byte)(out[at:at+stepBytes])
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
	if groups*width+stepBytes > len(src) {
		groups = min(groups, max(0, len(src)-stepBytes)/width)
	}
	whole := dst[:8*groups]
	switch {
	case width <= 8:
		unpackUpTo8(whole, src, uint(width))
	case width <= 16:
		unpackUpTo16(whole, src, uint(width))
	default:
		unpackUpTo32(whole, src, uint(width))
	}
	// What is left lies near the end of src. With a padded copy, its values need no check of their own.
	rest := dst[8*groups:]
	if len(rest) > 8 && len(src)-groups*width <= 2*stepBytes && len(rest)*width <= 16*stepBytes {
		var padded [3 * stepBytes]byte
		copy(padded[:], src[groups*width:])
		Unpack(rest[:len(rest)&^7], padded[:], width)
		groups = len(dst) / 8
	}
	for i := 8 * groups; i < len(dst); i++ {
		dst[i] = uint32(bitsAt(src, i*width, width))
	}
}

func unpackUpTo8(dst []uint32, src []byte, w uint) {
	mask, s := uint64(1)<<(w&63)-1, w&63
	for i, at := 0, uint(0); i+8 <= len(dst); i, at = i+8, at+w {
		out, a := (*[8]uint32)(dst[i:i+8]), le.Uint64(src[at:at+8])
		b := a >> s
		c := b >> s
		d := c >> s
		e := d >> s
		f := e >> s
		g := f >> s
		out[0] = uint32(a & mask)
		out[1] = uint32(b & mask)
		out[2] = uint32(c & mask)
		out[3] = uint32(d & mask)
		out[4] = uint32(e & mask)
		out[5] = uint32(f & mask)
		out[6] = uint32(g & mask)
		out[7] = uint32(g >> s & mask)
	}
}

func unpackUpTo16(dst []uint32, src []byte, w uint) {
	mask := uint64(1)<<(w&63) - 1
	s1 := w & 63
	s2 := 2 * w & 63
	s3 := 3 * w & 63
	half := w / 2 & 31
	odd := 4 * w & 7
	for i, at := 0, uint(0); i+8 <= len(dst); i, at = i+8, at+w {
		out, in := (*[8]uint32)(dst[i:i+8]), (*[stepBytes]byte)(src[at:at+stepBytes])
		a, b := le.Uint64(in[:8]), le.Uint64(in[half:half+8])>>odd
		out[0] = uint32(a & mask)
		out[1] = uint32(a >> s1 & mask)
		out[2] = uint32(a >> s2 & mask)
		out[3] = uint32(a >> s3 & mask)
		out[4] = uint32(b & mask)
		out[5] = uint32(b >> s1 & mask)
		out[6] = uint32(b >> s2 & mask)
		out[7] = uint32(b >> s3 & mask)
	}
}

func unpackUpTo32(dst []uint32, src []byte, w uint) {
	mask := uint64(1)<<(w&63) - 1
	value := func(in *[stepBytes]byte, bit uint) uint32 {
		at := bit >> 3 & 31
		return uint32(le.Uint64(in[at:at+8]) >> (bit & 7) & mask)
	}
	for i, at := 0, uint(0); i+8 <= len(dst); i, at = i+8, at+w {
		out, in := (*[8]uint32)(dst[i:i+8]), (*[stepBytes]byte)(src[at:at+stepBytes])
		out[0] = value(in, 0)
		out[1] = value(in, w)
		out[2] = value(in, 2*w)
		out[3] = value(in, 3*w)
		out[4] = value(in, 4*w)
		out[5] = value(in, 5*w)
		out[6] = value(in, 6*w)
		out[7] = value(in, 7*w)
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
	var pendingBits uint
	for _, v := range values {
		word |= v << pendingBits
		pendingBits += uint(width)
		if pendingBits >= 64 {
			pendingBits -= 64
			dst, word = le.AppendUint64(dst, word), v>>(uint(width)-pendingBits)
		}
	}
	return le.AppendUint64(dst, word)[:len(dst)+int(pendingBits/8)]
}

// Fill sets every element of dst to v.
func Fill[T any](dst []T, v T) {
	i := 0
	for ; i+8 <= len(dst); i += 8 {
		out := (*[8]T)(dst[i : i+8])
		out[0] = v
		out[1] = v
		out[2] = v
		out[3] = v
		out[4] = v
		out[5] = v
		out[6] = v
		out[7] = v
	}
	for ; i < len(dst); i++ {
		dst[i] = v
	}
}
