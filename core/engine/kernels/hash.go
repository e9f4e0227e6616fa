package kernels

import (
	"encoding/binary"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// GoldenRatio is 2^64 divided by the golden ratio. The top bits of x * GoldenRatio are a hash of x (Fibonacci hashing).
const GoldenRatio = 0x9E3779B97F4A7C15

// Mix is the finaliser of SplitMix64: every input bit reaches every output bit.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// SameBytes is bytes.Equal, eight bytes at a time. In WebAssembly, Go's runtime compares one byte at a time.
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

// HashWide hashes a 128-bit integer.
func HashWide(w decimal128.Num) uint64 { return w.LowBits() ^ Mix(uint64(w.HighBits())) }
