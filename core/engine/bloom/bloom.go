// Package bloom is the split-block Bloom filter of Parquet (BloomFilter.md in its specification).
//
// A filter says that a value is certainly absent, or that it may be present.
//
//	hash    │ high 32 bits choose a block │ low 32 bits choose a bit in each word │
//	filter  │ block 0 │ block 1 │ …       a block is 8 little-endian words of 32 bits
//
// All eight bits of a value lie in one block, so a probe touches one cache line.
package bloom

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/cespare/xxhash/v2"
)

// The shape of a filter.
const (
	BlockBytes = 32
	// Probes is the bits that a value sets: one in each word of its block.
	Probes = 8
	// MaxBytes is the largest filter that other readers of Parquet accept.
	MaxBytes = 128 << 20
)

var salts = [Probes]uint32{0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31}

// Filter is the bits as a file holds them: one or more whole blocks.
type Filter []byte

// New returns an empty filter of at least this many bytes, in whole blocks.
func New(bytes int) Filter {
	return make(Filter, max(1, (bytes+BlockBytes-1)/BlockBytes)*BlockBytes)
}

// Size returns the least power of two of bytes at which this many distinct
// values give at most this rate of false positives, or else MaxBytes.
func Size(distinct int, rate float64) int {
	size := BlockBytes
	for size < MaxBytes && Rate(distinct, size) > rate {
		size *= 2
	}
	return size
}

// Rate is the expected share of absent values that pass a filter of this size.
// Blocks fill unevenly, so it averages over the Poisson count of values in one.
func Rate(distinct, bytes int) float64 {
	const saturated = 700 // Values per block; e^-700 is near the least float64.
	mean := float64(distinct) / float64(max(1, bytes/BlockBytes))
	if mean > saturated {
		return 1
	}
	rate := 0.0
	chance := math.Exp(-mean)
	unset := 1.0
	for n := 1.0; n < 2*mean+40; n++ {
		chance = chance * mean / n
		unset = unset * 31 / 32
		rate += chance * math.Pow(1-unset, Probes)
	}
	return rate
}

// Hash is the hash of a value's bytes. Parquet hashes the plain encoding, without a length.
func Hash(value []byte) uint64 { return xxhash.Sum64(value) }

// HashInt is the hash of a value of an int64 column.
func HashInt(value int64) uint64 {
	return Hash(binary.LittleEndian.AppendUint64(make([]byte, 0, 8), uint64(value)))
}

// Block returns the block that a hash falls in.
func (f Filter) Block(hash uint64) int { return int(hash >> 32 * uint64(len(f)/BlockBytes) >> 32) }

// Bits returns the bits that a hash sets, counted from the start of the filter.
func (f Filter) Bits(hash uint64) (positions [Probes]int) {
	for word, salt := range salts {
		positions[word] = 8*BlockBytes*f.Block(hash) + 32*word + int(uint32(hash)*salt>>27)
	}
	return positions
}

// IsSet reports whether one bit is set.
func (f Filter) IsSet(bit int) bool { return f[bit>>3]>>(bit&7)&1 != 0 }

// Add inserts a hash.
func (f Filter) Add(hash uint64) {
	block := (*[BlockBytes]byte)(f[f.Block(hash)*BlockBytes:])
	for word, salt := range &salts {
		at := block[4*word:]
		binary.LittleEndian.PutUint32(at, binary.LittleEndian.Uint32(at)|1<<(uint32(hash)*salt>>27))
	}
}

// MayContain is false only for a hash that was never added.
func (f Filter) MayContain(hash uint64) bool {
	for _, bit := range f.Bits(hash) {
		if !f.IsSet(bit) {
			return false
		}
	}
	return true
}

// Fill is the share of bits that are set.
func (f Filter) Fill() float64 {
	set := 0
	for _, b := range f {
		set += bits.OnesCount8(b)
	}
	return float64(set) / float64(8*len(f))
}
