// Package hashlab plays a script on a hash index, and on a B+ tree with pages of the same size.
package hashlab

import (
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/hashindex"
	"github.com/scanlab/scanlab/core/lesson/script"
)

const (
	shownBuckets = 16
	shownBits    = 20
)

// Lab is the two indexes, and what the last action did.
type Lab struct {
	index *hashindex.Index[script.Key]
	tree  *script.Tree

	summary              string
	low, high            script.Key // The keys that were wanted.
	ranged               bool
	hashReads, treeReads int
	buckets              int // Before the last action.
}

// HashView is a hash index after an action. Every figure is counted.
type HashView struct {
	Summary string `json:"summary"`
	// Shown holds the buckets around the one that the action used, and the one that splits next, of all Buckets.
	Shown   []HashBucket `json:"shown"`
	Buckets int          `json:"buckets"`
	Keys    int          `json:"keys"`
	// Key is the last that was hashed, and Hash its low bits, of which the last UsedBits chose the bucket.
	Key      string `json:"key"`
	Hash     string `json:"hash"`
	UsedBits int    `json:"usedBits"`

	HashIndex HashCosts `json:"hashIndex"`
	Tree      HashCosts `json:"tree"`
}

// HashCosts is the pages that one index takes and reads.
type HashCosts struct {
	Pages int `json:"pages"`
	// Action is read by the last action, and Lookup by a lookup of a present key, on average.
	Action int     `json:"action"`
	Lookup float64 `json:"lookup"`
}

// HashBucket is a bucket and its chain of pages.
type HashBucket struct {
	// Bits is how its keys' hashes end.
	Bits  string      `json:"bits"`
	Pages [][]HashKey `json:"pages"`
	// Read counts the pages of the chain, from its start, that the last action used.
	Read int `json:"read"`
	// New marks one that the last action made, and Next the one whose turn it is to split.
	New  bool `json:"new"`
	Next bool `json:"next"`
}

// HashKey is a key in a page.
type HashKey struct {
	Key    string `json:"key"`
	Marked bool   `json:"marked,omitempty"`
}

// New returns empty indexes.
func New(entries int) *Lab {
	return &Lab{
		index: hashindex.New(entries, script.Key.Hash), tree: script.NewTree(entries),
		summary: phrase.T("The index is one empty bucket. Insert some keys."), buckets: 1, low: script.NoKey, high: script.NoKey,
	}
}

// Clone returns a lab that can go on without changing this one.
func (l *Lab) Clone() *Lab {
	clone := *l
	clone.index, clone.tree = l.index.Clone(), l.tree.Clone()
	return &clone
}

// Size is about the bytes that the lab holds.
func (l *Lab) Size() int64 { return 128 * int64(l.index.Len()) }

// Apply carries out an action on both indexes.
func (l *Lab) Apply(a script.Action, _ script.Telling) error {
	l.index.Reads, l.tree.Counts, l.buckets, l.ranged = 0, bplustree.Counts{}, l.index.Buckets(), a.Verb == script.Range
	if a.Reads() {
		l.read(a)
	} else {
		l.change(a)
	}
	l.hashReads, l.treeReads = l.index.Reads, l.tree.Counts.Reads
	return nil
}

func (l *Lab) wanted(key script.Key) bool { return key.Within(l.low, l.high) }

func pages(n int) string { return phrase.N(n, "%s page", "%s pages") }

func (l *Lab) read(a script.Action) {
	l.low, l.high = a.Keys[0], a.Keys[len(a.Keys)-1]
	if l.ranged {
		_ = slices.Collect(l.tree.Ascend(l.low, l.high))
		found := phrase.N(len(l.index.Filter(l.wanted)), "%s key", "%s keys")
		l.summary = phrase.F("Hashing scatters neighbours, so finding %s in this range took every page: %s. The B+ tree read %s.", found, phrase.Count(l.index.Reads), pages(l.tree.Counts.Reads))
		return
	}
	l.tree.Has(l.low)
	if l.index.Has(l.low) {
		l.summary = phrase.F("The hash of %s names its bucket, where it was found by reading %s. The B+ tree read %s.", l.low.String(), pages(l.index.Reads), pages(l.tree.Counts.Reads))
	} else {
		l.summary = phrase.F("%s is not in the one bucket that could hold it, as reading %s showed. The B+ tree read %s.", l.low.String(), pages(l.index.Reads), pages(l.tree.Counts.Reads))
	}
}

func (l *Lab) change(a script.Action) {
	before := l.index.Len()
	for key := range a.On(l.tree) {
		l.low, l.high = key, key
		if a.Deletes() {
			l.index.Delete(key)
			l.tree.Delete(key)
		} else {
			l.index.Insert(key)
			l.tree.Insert(key)
		}
	}
	keys := phrase.N(max(l.index.Len()-before, before-l.index.Len()), "%s key", "%s keys")
	switch splits := l.index.Buckets() - l.buckets; {
	case a.Deletes():
		l.summary = phrase.F("Deleted %s. Chains shorten, but buckets never merge.", keys)
	case splits == 0:
		l.summary = phrase.F("Inserted %s. The index is at most three quarters full, so no bucket split.", keys)
	default:
		l.summary = phrase.F("Inserted %s. To stay at most three quarters full, the index split %s by one more bit of the hash.", keys, phrase.N(splits, "%s bucket", "%s buckets"))
	}
}

func lowBits(hash uint64, n int) string { return fmt.Sprintf("%064b", hash)[64-n:] }

// shown lists the buckets around the one that was used, the one that splits next, and the last if it is new.
func (l *Lab) shown(used int) []int {
	all := l.index.Buckets()
	buckets := []int{l.index.NextSplit()}
	if all > l.buckets {
		buckets = append(buckets, all-1)
	}
	first := max(0, min(used/shownBuckets*shownBuckets, all-shownBuckets))
	for n := first; n < min(first+shownBuckets, all); n++ {
		buckets = append(buckets, n)
	}
	slices.Sort(buckets)
	return slices.Compact(buckets)
}

// View draws the hash index.
func (l *Lab) View() HashView {
	x := l.index
	v := HashView{
		Summary: l.summary, Buckets: x.Buckets(), Keys: x.Len(),
		HashIndex: HashCosts{Pages: x.Pages(), Action: l.hashReads, Lookup: x.MeanReads()},
		Tree:      HashCosts{Pages: l.tree.Pages(), Action: l.treeReads, Lookup: float64(l.tree.Height())},
	}
	used := -1
	if l.low != script.NoKey && !l.ranged {
		used = x.Bucket(l.low)
		v.Key = l.low.String()
		v.Hash = lowBits(l.low.Hash(), shownBits)
		v.UsedBits = x.Bits(used)
	}
	for _, n := range l.shown(used) {
		b := HashBucket{Bits: lowBits(uint64(n), x.Bits(n)), Pages: make([][]HashKey, x.Chain(n)), New: n >= l.buckets, Next: n == x.NextSplit()}
		b.Pages[0] = []HashKey{}
		if l.ranged {
			b.Read = len(b.Pages)
		} else if n == used {
			// A lookup stops at the page that holds its key.
			b.Read = max(1, min(len(b.Pages), l.hashReads))
		}
		for i, key := range x.Keys(n) {
			b.Pages[i/x.Entries] = append(b.Pages[i/x.Entries], HashKey{key.String(), l.wanted(key)})
		}
		v.Shown = append(v.Shown, b)
	}
	return v
}
