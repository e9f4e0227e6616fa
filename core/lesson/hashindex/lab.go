package hashindex

import (
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/hashindex/linearhash"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

const (
	shownBuckets = 16
	shownBits    = 20
)

// lab is the two indexes, and what the last action did.
type lab struct {
	index *linearhash.Index[history.Key]
	tree  *history.Tree

	summary              string
	low, high            history.Key // The keys that were wanted.
	ranged               bool
	hashReads, treeReads int
	buckets              int // Before the last action.
}

// View is a hash index after an action. Every figure is counted.
type View struct {
	Summary string `json:"summary"`
	// Shown holds the buckets around the one that the action used, and the one that splits next, of all Buckets.
	Shown   []Bucket `json:"shown"`
	Buckets int      `json:"buckets"`
	Keys    int      `json:"keys"`
	// Key is the last that was hashed, and Hash its low bits, of which the last UsedBits chose the bucket.
	Key      string `json:"key"`
	Hash     string `json:"hash"`
	UsedBits int    `json:"usedBits"`

	HashIndex Costs `json:"hashIndex"`
	Tree      Costs `json:"tree"`
}

// Costs is the pages that one index takes and reads.
type Costs struct {
	Pages int `json:"pages"`
	// Action is read by the last action, and Lookup by a lookup of a present key, on average.
	Action int     `json:"action"`
	Lookup float64 `json:"lookup"`
}

// Bucket is a bucket and its chain of pages.
type Bucket struct {
	// Bits is how its keys' hashes end.
	Bits  string  `json:"bits"`
	Pages [][]Key `json:"pages"`
	// Read counts the pages of the chain, from its start, that the last action used.
	Read int `json:"read"`
	// New marks one that the last action made, and Next the one whose turn it is to split.
	New  bool `json:"new"`
	Next bool `json:"next"`
}

// Key is a key in a page.
type Key struct {
	Key    string `json:"key"`
	Marked bool   `json:"marked,omitempty"`
}

// newLab returns empty indexes.
func newLab(entries int) *lab {
	return &lab{
		index:   linearhash.New(entries, history.Key.Hash),
		tree:    history.NewTree(entries),
		summary: phrase.T("The index is one empty bucket. Insert some keys."),
		low:     history.NoKey,
		high:    history.NoKey,
		buckets: 1,
	}
}

// Clone returns a lab that can go on without changing this one.
func (l *lab) Clone() *lab {
	clone := *l
	clone.index, clone.tree = l.index.Clone(), l.tree.Clone()
	return &clone
}

// Size is about the bytes that the lab holds.
func (l *lab) Size() int64 { return 128 * int64(l.index.Len()) }

// Apply carries out an action on both indexes.
func (l *lab) Apply(a history.Action, _ history.Narration) error {
	l.index.Reads = 0
	l.tree.Counts = bplustree.Counts{}
	l.buckets = l.index.Buckets()
	l.ranged = a.Verb == history.Range
	if a.IsRead() {
		l.read(a)
	} else {
		l.change(a)
	}
	l.hashReads, l.treeReads = l.index.Reads, l.tree.Counts.Reads
	return nil
}

func (l *lab) wanted(key history.Key) bool { return key.Within(l.low, l.high) }

func pages(n int) string { return phrase.N(n, "%s page", "%s pages") }

func (l *lab) read(a history.Action) {
	l.low = a.Keys[0]
	l.high = a.Keys[len(a.Keys)-1]
	if l.ranged {
		_ = slices.Collect(l.tree.Ascend(l.low, l.high)) // Only its reads are wanted.
		found := phrase.N(len(l.index.Filter(l.wanted)), "%s key", "%s keys")
		l.summary = phrase.F("Hashing scatters neighbours, so finding %s in this range took every page: %s. The B+ tree read %s.",
			found, phrase.Count(l.index.Reads), pages(l.tree.Counts.Reads))
		return
	}
	l.tree.Has(l.low)
	found := l.index.Has(l.low)
	hashReads, treeReads := pages(l.index.Reads), pages(l.tree.Counts.Reads)
	if found {
		l.summary = phrase.F("Found key %s in the bucket that its hash chose, after reading %s. The B+ tree read %s.",
			l.low.String(), hashReads, treeReads)
	} else {
		l.summary = phrase.F("Key %s is not in the only bucket that could hold it. The search read %s. The B+ tree read %s.",
			l.low.String(), hashReads, treeReads)
	}
}

func (l *lab) change(a history.Action) {
	before := l.index.Len()
	for key := range a.KeysFor(l.tree) {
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
	splits := l.index.Buckets() - l.buckets
	switch {
	case a.Deletes():
		l.summary = phrase.F("Deleted %s. Chains shorten, but buckets never merge.", keys)
	case splits == 0:
		l.summary = phrase.F("Inserted %s. The index is at most three quarters full, so no bucket split.", keys)
	default:
		l.summary = phrase.F("Inserted %s. To stay at most three quarters full, the index split %s by one more bit of the hash.",
			keys, phrase.N(splits, "%s bucket", "%s buckets"))
	}
}

func lowBits(hash uint64, n int) string { return fmt.Sprintf("%064b", hash)[64-n:] }

// shown lists the buckets around the one that was used, the one that splits next, and the last if it is new.
func (l *lab) shown(used int) []int {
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

func (l *lab) view() View {
	x := l.index
	v := View{
		Summary:   l.summary,
		Buckets:   x.Buckets(),
		Keys:      x.Len(),
		HashIndex: Costs{Pages: x.Pages(), Action: l.hashReads, Lookup: x.MeanReads()},
		Tree:      Costs{Pages: l.tree.Pages(), Action: l.treeReads, Lookup: float64(l.tree.Height())},
	}
	used := -1
	if l.low != history.NoKey && !l.ranged {
		used = x.Bucket(l.low)
		v.Key = l.low.String()
		v.Hash = lowBits(l.low.Hash(), shownBits)
		v.UsedBits = x.Bits(used)
	}
	for _, n := range l.shown(used) {
		v.Shown = append(v.Shown, l.drawBucket(n, n == used))
	}
	return v
}

func (l *lab) drawBucket(n int, used bool) Bucket {
	x := l.index
	b := Bucket{
		Bits:  lowBits(uint64(n), x.Bits(n)),
		Pages: make([][]Key, x.Chain(n)),
		New:   n >= l.buckets,
		Next:  n == x.NextSplit(),
	}
	b.Pages[0] = []Key{}
	if l.ranged {
		b.Read = len(b.Pages)
	} else if used {
		// A lookup stops at the page that holds its key.
		b.Read = max(1, min(len(b.Pages), l.hashReads))
	}
	for i, key := range x.Keys(n) {
		page := i / x.Entries
		b.Pages[page] = append(b.Pages[page], Key{Key: key.String(), Marked: l.wanted(key)})
	}
	return b
}
