// Package linearhash is a hash index that grows by linear hashing, as PostgreSQL's does.
//
//	bucket 000  [k k k]
//	bucket  01  [k k k] → [k]      next to split
//	bucket  10  [k k]
//	bucket  11  [k]
//	bucket 100  [k k]              split from 00
//
// The low bits of a key's hash name its bucket: a page, with a chain of overflow
// pages. Whenever the index is too full, one bucket splits by one more bit. The
// buckets take turns, whichever of them overflowed, so no directory is needed.
package linearhash

import (
	"math/bits"
	"slices"
)

// The index grows when its keys would fill more than this share of the buckets' first pages.
const loadNumerator, loadDenominator = 3, 4

// Index is a set of keys.
type Index[K comparable] struct {
	Hash func(K) uint64
	// Entries is the keys that a page holds.
	Entries int
	// Reads and Splits count the work so far.
	Reads, Splits int

	buckets [][]K
	keys    int
}

// New returns an index of one empty bucket.
func New[K comparable](entries int, hash func(K) uint64) *Index[K] {
	return &Index[K]{Hash: hash, Entries: entries, buckets: make([][]K, 1)}
}

// Clone returns an index that can change without changing this one.
func (x *Index[K]) Clone() *Index[K] {
	clone := *x
	clone.buckets = slices.Clone(x.buckets)
	// No bucket is changed within its length, so sharing is safe once appends must copy.
	for i, keys := range clone.buckets {
		clone.buckets[i] = slices.Clip(keys)
	}
	return &clone
}

// Len is the number of keys.
func (x *Index[K]) Len() int { return x.keys }

// Buckets is the number of buckets.
func (x *Index[K]) Buckets() int { return len(x.buckets) }

// Keys returns a bucket's keys, in the order of its pages.
func (x *Index[K]) Keys(bucket int) []K { return x.buckets[bucket] }

// Chain is the pages of a bucket.
func (x *Index[K]) Chain(bucket int) int {
	return max(1, (len(x.buckets[bucket])+x.Entries-1)/x.Entries)
}

// Pages counts all pages, which is what a range must read.
func (x *Index[K]) Pages() (pages int) {
	for bucket := range x.buckets {
		pages += x.Chain(bucket)
	}
	return pages
}

// MeanReads is the pages that a lookup of a present key reads, on average.
func (x *Index[K]) MeanReads() float64 {
	further := 0
	for _, keys := range x.buckets {
		for past := len(keys) - x.Entries; past > 0; past -= x.Entries {
			further += past
		}
	}
	return 1 + float64(further)/float64(max(1, x.keys))
}

// round is the number of buckets when this round of splits began.
func (x *Index[K]) round() int { return 1 << (bits.Len(uint(len(x.buckets))) - 1) }

// NextSplit is the bucket whose turn it is to split.
func (x *Index[K]) NextSplit() int { return len(x.buckets) - x.round() }

// Bits is how many low bits of a hash name a bucket.
func (x *Index[K]) Bits(bucket int) int {
	if bucket < x.NextSplit() || bucket >= x.round() {
		return bits.Len(uint(x.round()))
	}
	return bits.Len(uint(x.round())) - 1
}

// Bucket returns the bucket where a key belongs.
func (x *Index[K]) Bucket(key K) int {
	bucket := int(x.Hash(key) & uint64(2*x.round()-1))
	if bucket >= len(x.buckets) {
		return bucket - x.round()
	}
	return bucket
}

// find reads a key's chain as far as the key, and returns its place there or -1.
func (x *Index[K]) find(key K) (bucket, slot int) {
	bucket = x.Bucket(key)
	slot = slices.Index(x.buckets[bucket], key)
	if slot >= 0 {
		x.Reads += slot/x.Entries + 1
	} else {
		x.Reads += x.Chain(bucket)
	}
	return bucket, slot
}

// Has reports whether a key is in the index.
func (x *Index[K]) Has(key K) bool {
	_, slot := x.find(key)
	return slot >= 0
}

// Insert adds a key and reports whether it was new.
func (x *Index[K]) Insert(key K) bool {
	bucket, slot := x.find(key)
	if slot >= 0 {
		return false
	}
	x.buckets[bucket] = append(x.buckets[bucket], key)
	x.keys++
	for x.keys*loadDenominator > len(x.buckets)*x.Entries*loadNumerator {
		x.split()
	}
	return true
}

func (x *Index[K]) split() {
	old := x.NextSplit()
	keys := x.buckets[old]
	x.buckets = append(x.buckets, nil)
	x.buckets[old] = nil
	for _, key := range keys {
		bucket := x.Bucket(key)
		x.buckets[bucket] = append(x.buckets[bucket], key)
	}
	x.Splits++
}

// Delete removes a key and reports whether it was there. Chains shorten, but buckets never merge.
func (x *Index[K]) Delete(key K) bool {
	bucket, slot := x.find(key)
	if slot < 0 {
		return false
	}
	x.buckets[bucket] = slices.Concat(x.buckets[bucket][:slot], x.buckets[bucket][slot+1:])
	x.keys--
	return true
}

// Filter returns the keys that pass a test, such as that of a range. Hashing scatters neighbours, so it reads every page.
func (x *Index[K]) Filter(test func(key K) bool) (found []K) {
	x.Reads += x.Pages()
	for _, keys := range x.buckets {
		for _, key := range keys {
			if test(key) {
				found = append(found, key)
			}
		}
	}
	return found
}
