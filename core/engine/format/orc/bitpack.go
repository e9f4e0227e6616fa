package orc

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// widths lists the bit widths that a run can have. A run's header holds a position in this list.
var widths = []int{
	1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
	26, 28, 30, 32, 40, 48, 56, 64,
}

// widthCode returns the position in widths of the smallest that holds n bits.
func widthCode(n int) int {
	at, _ := slices.BinarySearch(widths, n)
	return at
}

func widthFor(n int) int { return widths[widthCode(n)] }

// alignedWidth is the least width of n bits that the specification recommends.
// Values then never straddle bytes unevenly, which helps both the decoder and the codec.
func alignedWidth(n int) int {
	if n > 8 {
		return (n + 7) &^ 7
	}
	return 1 << bits.Len(uint(max(n, 1)-1))
}

func packedSize(n, width int) int { return (n*width + 7) / 8 }

// pack appends the low bits of each value, most significant first, padded to a whole byte.
func pack(dst []byte, values []uint64, width int) []byte {
	if width > 32 {
		for _, v := range values {
			dst = binary.BigEndian.AppendUint64(dst, v<<(64-width))[:len(dst)+width/8]
		}
		return dst
	}
	var held uint64
	count, mask := 0, uint64(1)<<width-1
	for _, v := range values {
		held, count = held<<width|v&mask, count+width
		if count >= 32 {
			count -= 32
			dst = binary.BigEndian.AppendUint32(dst, uint32(held>>count))
		}
	}
	return binary.BigEndian.AppendUint32(dst, uint32(held<<(32-count)))[:len(dst)+(count+7)/8]
}

// unpack is the inverse of pack. The usual widths take several values per step,
// because each step of a loop is slow in Go's WebAssembly.
func unpack(dst []int64, src []byte, width int) {
	switch w := uint(width); {
	case w == 8:
		for ; len(dst) >= 8 && len(src) >= 8; dst, src = dst[8:], src[8:] {
			dst[0], dst[1] = int64(src[0]), int64(src[1])
			dst[2], dst[3] = int64(src[2]), int64(src[3])
			dst[4], dst[5] = int64(src[4]), int64(src[5])
			dst[6], dst[7] = int64(src[6]), int64(src[7])
		}
	case w < 8:
		for mask := int64(1)<<w - 1; len(dst) >= 8 && len(src) >= 8; dst, src = dst[8:], src[w:] {
			x := int64(binary.BigEndian.Uint64(src) >> ((64 - 8*w) & 63))
			dst[0], dst[1] = x>>(7*w&63), x>>(6*w&63)&mask
			dst[2], dst[3] = x>>(5*w&63)&mask, x>>(4*w&63)&mask
			dst[4], dst[5] = x>>(3*w&63)&mask, x>>(2*w&63)&mask
			dst[6], dst[7] = x>>(w&63)&mask, x&mask
		}
	case w == 16:
		for ; len(dst) >= 4 && len(src) >= 8; dst, src = dst[4:], src[8:] {
			dst[0], dst[1] = int64(src[0])<<8|int64(src[1]), int64(src[2])<<8|int64(src[3])
			dst[2], dst[3] = int64(src[4])<<8|int64(src[5]), int64(src[6])<<8|int64(src[7])
		}
	case w == 24:
		for ; len(dst) >= 2 && len(src) >= 6; dst, src = dst[2:], src[6:] {
			dst[0] = int64(src[0])<<16 | int64(src[1])<<8 | int64(src[2])
			dst[1] = int64(src[3])<<16 | int64(src[4])<<8 | int64(src[5])
		}
	}
	for i := range dst {
		bit := i * width
		rest := src[bit/8:]
		if len(rest) < 8 {
			var padded [8]byte
			copy(padded[:], rest)
			rest = padded[:]
		}
		dst[i] = int64(binary.BigEndian.Uint64(rest) << (bit & 7) >> ((64 - width) & 63))
	}
}
