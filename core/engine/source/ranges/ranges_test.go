package ranges_test

import (
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/source/ranges"
)

// mask is the model of a set: bit i stands for position i.
func mask(list ...ranges.Range) (m uint64) {
	for _, r := range list {
		m |= 1<<r.End - 1<<r.Start
	}
	return m
}

var someRange = rapid.Custom(func(t *rapid.T) ranges.Range {
	start := rapid.Int64Range(0, 40).Draw(t, "start")
	return ranges.Range{Start: start, End: start + rapid.Int64Range(0, 12).Draw(t, "length")}
})

func checkSet(t *rapid.T, name string, set ranges.Set, want uint64) {
	for i, r := range set {
		if r.Len() <= 0 || i > 0 && r.Start <= set[i-1].End {
			t.Fatalf("%s is %v, whose ranges are empty, touch or do not ascend", name, set)
		}
	}
	if mask(set...) != want || set.Len() != int64(bits.OnesCount64(want)) {
		t.Fatalf("%s is %v of length %d, want the bits %b", name, set, set.Len(), want)
	}
}

func TestSetsAgreeWithBitMasks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.SliceOfN(someRange, 0, 8).Draw(t, "a")
		b := rapid.SliceOfN(someRange, 0, 8).Draw(t, "b")
		union := ranges.Union(slices.Clone(a))
		checkSet(t, "the union", union, mask(a...))

		var added ranges.Set
		for i, r := range b {
			want := bits.OnesCount64(mask(b[:i]...) & mask(r))
			if got := added.Overlap(r); got != int64(want) {
				t.Fatalf("%v holds %d positions of %v, want %d", added, got, r, want)
			}
			added.Add(r)
			checkSet(t, "the growing set", added, mask(b[:i+1]...))
		}
		checkSet(t, "the intersection", ranges.Intersect(union, added), mask(a...)&mask(b...))
	})
}
