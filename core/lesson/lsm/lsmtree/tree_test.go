package lsmtree

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func check(t *Tree) error {
	newest := map[int64]int32{}
	for level, runs := range t.Levels {
		tooFull := len(runs) >= t.Ratio
		if level > 0 && !t.Tiered {
			tooFull = len(runs) > 1 || slices.Concat(runs...).Len() > t.Capacity(level)
		}
		if tooFull {
			return fmt.Errorf("level %d is too full", level)
		}
		for _, run := range runs {
			last := int64(-1)
			for _, f := range run {
				for _, e := range f.Entries {
					if above, seen := newest[e.Key]; e.Key <= last || seen && above <= e.Version || len(f.Entries) > t.Memtable {
						return fmt.Errorf("file %d is out of order or too large at %+v", f.ID, e)
					}
					last = e.Key
					newest[e.Key] = e.Version
				}
			}
		}
	}
	return nil
}

func holds(tree *Tree, model map[int64]int32, low, high int64) bool {
	var want []Entry
	for _, key := range slices.Sorted(maps.Keys(model)) {
		if key >= low && key <= high {
			want = append(want, Entry{Key: key, Version: model[key]})
		}
	}
	return slices.Equal(tree.Range(low, high), want)
}

func TestOperationsMatchAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := New(Config{
			Memtable: rapid.IntRange(1, 6).Draw(t, "memtable"), Ratio: rapid.IntRange(2, 4).Draw(t, "ratio"),
			Tiered: rapid.Bool().Draw(t, "tiered"), BloomBits: rapid.IntRange(0, 2).Draw(t, "bloom"), PageEntries: 2,
		})
		random, keys := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.Int64Range(1, 80).Draw(t, "keys")
		model := map[int64]int32{}
		frozen, frozenModel := tree, model
		for version := int32(1); version <= 300; version++ {
			written := random.Int64N(keys)
			if random.Int32N(400) < version {
				tree.Delete(written)
				delete(model, written)
			} else {
				tree.Put(written)
				model[written] = version
			}
			key := random.Int64N(keys)
			if e, found := tree.Get(key); found != (model[key] > 0) || found && e.Version != model[key] {
				t.Fatalf("key %d is %+v, want version %d", key, e, model[key])
			}
			if err := check(tree); err != nil || !holds(tree, model, key, key+random.Int64N(keys)) {
				t.Fatalf("after %d writes: %v, or a wrong range", version, err)
			}
			if version == 100 {
				frozenModel, tree = maps.Clone(model), tree.Clone()
			}
		}
		if !holds(frozen, frozenModel, 0, keys) {
			t.Fatal("changing a clone changed the original")
		}
	})
}

func filled(c Config, keys []int) *Tree {
	c.Memtable = 64
	c.Ratio = 4
	c.PageEntries = 16
	tree := New(c)
	for _, key := range keys {
		tree.Put(2 * int64(key))
	}
	return tree
}

func missPages(tree *Tree) int {
	tree.Counts.PagesRead = 0
	for key := range int64(1000) {
		tree.Get(20*key + 1)
	}
	return tree.Counts.PagesRead
}

func TestTieringWritesLessAndReadsMore(t *testing.T) {
	keys := rand.New(rand.NewPCG(1, 2)).Perm(15000)
	levelled, tiered := filled(Config{}, keys), filled(Config{Tiered: true}, keys)
	if tiered.Counts.Compacted*2 > levelled.Counts.Compacted || missPages(tiered) <= missPages(levelled) {
		t.Errorf("levelled %+v, tiered %+v", levelled.Counts, tiered.Counts)
	}
}

func TestAscendingKeysAreNeverRewritten(t *testing.T) {
	tree := filled(Config{}, slices.Sorted(slices.Values(rand.Perm(5000))))
	if tree.Counts.Compacted != 0 || len(tree.Levels) < 3 {
		t.Errorf("%d levels, %+v", len(tree.Levels), tree.Counts)
	}
}

func TestFiltersHelpLookupsAndNotRanges(t *testing.T) {
	keys := rand.New(rand.NewPCG(1, 2)).Perm(15000)
	plain, filtered := filled(Config{}, keys), filled(Config{BloomBits: 10}, keys)
	without, with := missPages(plain), missPages(filtered)
	if with*20 > without {
		t.Errorf("absent keys read %d pages with filters and %d without", with, without)
	}
	plain.Counts, filtered.Counts = Counts{}, Counts{}
	plain.Range(100, 900)
	if len(filtered.Range(100, 900)) != 401 || plain.Counts != filtered.Counts {
		t.Errorf("a range read %+v with filters and %+v without", filtered.Counts, plain.Counts)
	}
}

func BenchmarkPutRandomKeys(b *testing.B) {
	tree := New(Config{Memtable: 256, Ratio: 4, BloomBits: 10, PageEntries: 32})
	for b.Loop() {
		tree.Put(rand.Int64N(100000))
	}
}
