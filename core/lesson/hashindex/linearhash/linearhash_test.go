package linearhash

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/cespare/xxhash/v2"
	"pgregory.net/rapid"
)

func sorted(x *Index[string]) []string {
	return slices.Sorted(slices.Values(x.Filter(func(string) bool { return true })))
}

func TestOperationsMatchASet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, model := New(rapid.IntRange(1, 5).Draw(t, "entries"), xxhash.Sum64String), map[string]bool{}
		frozen, frozenKeys := x.Clone(), []string(nil)
		for i, n := range rapid.SliceOfN(rapid.IntRange(-60, 120), 50, 200).Draw(t, "operations") {
			key := strconv.Itoa(max(n, -n))
			had := model[key]
			if x.Has(key) != had || n < 0 && x.Delete(key) != had || n >= 0 && x.Insert(key) == had {
				t.Fatalf("wrong answer for %s, which was there: %v", key, had)
			}
			model[key] = true
			if n < 0 {
				delete(model, key)
			}
			want := slices.Sorted(maps.Keys(model))
			got := sorted(x)
			if !slices.Equal(got, want) || x.Len() != len(want) || 4*x.Len() > 3*x.Buckets()*x.Entries {
				t.Fatalf("%d buckets hold %v, want %v", x.Buckets(), got, want)
			}
			for bucket := range x.Buckets() {
				for _, key := range x.Keys(bucket) {
					if int(x.Hash(key)%(1<<x.Bits(bucket))) != bucket {
						t.Fatalf("%s is in bucket %d, which its hash does not name", key, bucket)
					}
				}
			}
			if i == 30 {
				frozen = x
				frozenKeys = want
				x = x.Clone()
			}
		}
		if !slices.Equal(sorted(frozen), frozenKeys) {
			t.Fatal("changing a clone changed the original")
		}
	})
}

func TestALookupReadsAboutOnePageAndARangeReadsAll(t *testing.T) {
	const keys = 20000
	x := New(32, xxhash.Sum64String)
	for i := range keys {
		x.Insert(strconv.Itoa(i))
	}
	x.Reads = 0
	for i := range keys {
		x.Has(strconv.Itoa(i))
	}
	if math.Abs(float64(x.Reads)-x.MeanReads()*keys) > 0.5 || x.Reads > keys*12/10 {
		t.Errorf("%d lookups read %d pages", keys, x.Reads)
	}
	x.Reads = 0
	found := x.Filter(func(key string) bool { return key >= "19998" && key <= "19999" })
	if len(found) != 2 || x.Reads != x.Pages() {
		t.Errorf("a range found %v in %d of %d pages", found, x.Reads, x.Pages())
	}
}
