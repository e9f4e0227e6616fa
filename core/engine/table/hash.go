package table

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

// Spread is 2^64 over the golden ratio. The top bits of a product with it hash the other factor.
const Spread = 0x9E3779B97F4A7C15

// hashTexts is hashBytes of each value. Where the data goes on, a short value takes one load.
func hashTexts(dst []int64, data []byte, extents []Extent) {
	for i, e := range extents {
		if n := uint64(e.End - e.Start); n <= 8 && int(e.Start)+8 <= len(data) {
			word := binary.LittleEndian.Uint64(data[e.Start : e.Start+8])
			if n < 8 {
				dst[i] = int64(word&(1<<(8*n&63)-1) | n<<56)
				continue
			} else if int64(word) >= 8<<56 {
				dst[i] = int64(word)
				continue
			}
		}
		dst[i] = int64(hashBytes(data[e.Start:e.End]))
	}
}

// hashBytes is the value itself, with its length, if that fits below the top bit: up to
// 7 bytes, or 8 of ASCII. Any other hash has the top bit set, and only those can collide.
func hashBytes(b []byte) uint64 {
	switch n := len(b); {
	case n > 32:
		return xxhash.Sum64(b) | 1<<63
	case n > 16:
		head, tail := (*[16]byte)(b), (*[16]byte)(b[n-16:])
		first := binary.LittleEndian.Uint64(head[:]) ^ Mix(binary.LittleEndian.Uint64(head[8:]))
		return hashPair(first, binary.LittleEndian.Uint64(tail[:])+Mix(binary.LittleEndian.Uint64(tail[8:])), n)
	case n == 8 && int8(b[7]) >= 8:
		return binary.LittleEndian.Uint64(b)
	case n >= 8:
		return hashPair(binary.LittleEndian.Uint64(b), binary.LittleEndian.Uint64(b[n-8:]), n)
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[n-4:]))<<(8*(n-4)) | uint64(n)<<56
	case n > 0:
		return uint64(b[0]) | uint64(b[n/2])<<(8*(n/2)) | uint64(b[n-1])<<(8*(n-1)) | uint64(n)<<56
	}
	return 0
}

// hashPair hashes a value of n bytes by two words that cover it.
func hashPair(first, last uint64, n int) uint64 { return Mix(first+uint64(n)) ^ last*Spread>>1 | 1<<63 }

func hashWide(w Wide) uint64 { return w.LowBits() ^ Mix(uint64(w.HighBits())) }

// Mix is the finaliser of SplitMix64: every input bit reaches every output bit.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// SameBytes is bytes.Equal by words, where WebAssembly's runtime goes by bytes.
func SameBytes(a, b []byte) bool {
	n := len(a)
	if n < 8 || len(b) != n {
		return string(a) == string(b)
	}
	for at := 0; at < n-8; at += 8 {
		if binary.LittleEndian.Uint64(a[at:at+8]) != binary.LittleEndian.Uint64(b[at:at+8]) {
			return false
		}
	}
	return binary.LittleEndian.Uint64(a[n-8:]) == binary.LittleEndian.Uint64(b[n-8:])
}
