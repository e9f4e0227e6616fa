package bplustree

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func sequence(n int) []int {
	keys := make([]int, n)
	for i := range keys {
		keys[i] = i
	}
	return keys
}

func byEntries(entries int) Config[int] {
	return Config[int]{Compare: cmp.Compare[int], Capacity: entries}
}

// check returns the keys of a tree, or the first invariant that it breaks.
func check[K any](t *Tree[K]) (keys []K, err error) {
	levels, pages := t.Levels(), 0
	for depth, level := range levels {
		pages += len(level)
		for i, id := range level {
			p, leaf := t.Page(id), depth == len(levels)-1
			switch {
			case p.IsLeaf() != leaf:
				return nil, fmt.Errorf("page %d: leaves are not all on one level", id)
			case p.Used != t.weigh(leaf, p.Keys...) || p.Used > t.Capacity:
				return nil, fmt.Errorf("page %d: uses %d of %d", id, p.Used, t.Capacity)
			case !leaf && (len(p.Children) < 2 || len(p.Children) != len(p.Keys)), depth > 0 && len(p.Keys) == 0:
				return nil, fmt.Errorf("page %d: %d keys and %d children", id, len(p.Keys), len(p.Children))
			case i < len(level)-1 && (t.Weight == nil && t.underfull(p.Used) || 6*p.Used < t.Capacity):
				return nil, fmt.Errorf("page %d: underfull at %d of %d", id, p.Used, t.Capacity)
			}
			for slot := 1; slot < len(p.Children); slot++ {
				before, after := t.Edge(p.Children[slot-1], true).Keys, t.Edge(p.Children[slot], false).Keys
				if t.Compare(before[len(before)-1], p.Keys[slot]) >= 0 || t.Compare(after[0], p.Keys[slot]) < 0 {
					return nil, fmt.Errorf("page %d: key %d does not separate its children", id, slot)
				}
			}
		}
	}
	chain := slices.Concat([]PageID{0}, levels[len(levels)-1], []PageID{0})
	for i := 1; i < len(chain)-1; i++ {
		p := t.Page(chain[i])
		if p.Prev != chain[i-1] || p.Next != chain[i+1] {
			return nil, fmt.Errorf("leaf %d: wrong links", chain[i])
		}
		keys = append(keys, p.Keys...)
	}
	if pages != t.Pages() || len(keys) != t.Len() || len(levels) != t.Height() {
		return nil, fmt.Errorf("%d pages and %d keys, but it says %d and %d", pages, len(keys), t.Pages(), t.Len())
	}
	return keys, nil
}

func matchModel[K cmp.Ordered](t *rapid.T, c Config[K], key func(n int) K) {
	c.PackAscending = rapid.Bool().Draw(t, "pack")
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	var model []K
	for range rapid.IntRange(0, 150).Draw(t, "loaded") {
		model = append(model, key(random.IntN(200)))
	}
	slices.Sort(model)
	model = slices.Compact(model)
	loaded := slices.Clone(model)
	original := Load(c, slices.Clone(model), rapid.Float64Range(0.1, 1).Draw(t, "fill"))
	tree := original.Clone()
	mustHold := func(tree *Tree[K], want []K) {
		if got, err := check(tree); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v: keys %v, want %v", err, got, want)
		}
	}
	for step := range 400 {
		mustHold(tree, model)
		k := key(random.IntN(200))
		// The tree grows, shrinks, stays level and grows again.
		deletesInTen := []int{2, 9, 5, 1}[step/100]
		deleting := random.IntN(10) < deletesInTen
		if deleting && len(model) > 0 && step%5 > 0 {
			k = model[random.IntN(len(model))]
		} else if step%3 == 0 {
			k = key(200 + step)
		}
		at, had := slices.BinarySearch(model, k)
		switch {
		case tree.Has(k) != had, deleting && tree.Delete(k) != had, !deleting && tree.Insert(k) == had:
			t.Fatalf("wrong answer for %v, which was there: %v", k, had)
		case deleting && had:
			model = slices.Delete(model, at, at+1)
		case !deleting && !had:
			model = slices.Insert(model, at, k)
		}
		high := max(k, key(random.IntN(220)))
		want := slices.DeleteFunc(slices.Clone(model), func(m K) bool { return m < k || m > high })
		down := slices.Collect(tree.Descend(high, k))
		slices.Reverse(down)
		if !slices.Equal(slices.Collect(tree.Ascend(k, high)), want) || !slices.Equal(down, want) {
			t.Fatalf("wrong range from %v to %v", k, high)
		}
	}
	mustHold(original, loaded)
}

func TestPagesOfEntriesMatchASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		matchModel(t, byEntries(rapid.IntRange(MinEntries, 9).Draw(t, "entries")), func(n int) int { return n })
	})
}

func TestPagesOfBytesMatchASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := Config[string]{Compare: strings.Compare, Capacity: rapid.IntRange(60, 100).Draw(t, "bytes"),
			Weight: func(key string, leaf bool) int {
				if leaf {
					return len(key)
				}
				return len(key) + 1
			}}
		matchModel(t, c, func(n int) string { return fmt.Sprintf("%03d%s", n, strings.Repeat("x", n*n%17)) })
	})
}

func TestALookupReadsOnePageOnEachLevel(t *testing.T) {
	for entries, want := range map[int]int{8: 5, 64: 3} {
		tree := Load(byEntries(entries), sequence(5711), 1)
		if !tree.Has(4000) || tree.Counts.Reads != want {
			t.Errorf("at %d entries: %d reads, want %d", entries, tree.Counts.Reads, want)
		}
	}
}

func TestARangeGoesDownOnce(t *testing.T) {
	tree := Load(byEntries(8), sequence(5711), 1)
	n := len(slices.Collect(tree.Ascend(800, 2799)))
	if n != 2000 || tree.Counts.Reads != 4+250 {
		t.Errorf("%d keys in %d reads", n, tree.Counts.Reads)
	}
}

func TestFillFollowsTheOrderOfKeys(t *testing.T) {
	for _, c := range []struct {
		name      string
		keys      []int
		pack      bool
		low, high float64
	}{
		{"ascending, packed", sequence(20000), true, 0.99, 1},
		{"ascending, halved", sequence(20000), false, 0.49, 0.51},
		{"random", rand.New(rand.NewPCG(1, 2)).Perm(20000), true, 0.66, 0.73},
	} {
		config := byEntries(32)
		config.PackAscending = c.pack
		tree := New(config)
		for _, key := range c.keys {
			tree.Insert(key)
		}
		fill := 20000 / float64(32*len(tree.Levels()[tree.Height()-1]))
		if fill < c.low || fill > c.high {
			t.Errorf("%s: leaves are %.2f full", c.name, fill)
		}
	}
}

func TestStepsTellWhatAnOperationDid(t *testing.T) {
	tree := Load(byEntries(3), []int{1, 2, 3}, 1)
	var kinds []StepKind
	tree.Trace = func(s Step[int]) { kinds = append(kinds, s.Kind) }
	tree.Insert(4)
	tree.Insert(5)
	tree.Delete(1)
	tree.Delete(2)
	want := []StepKind{Reach, Put, Grow, Descend, Reach, Put, Descend, Reach, Remove, Borrow, Descend, Reach, Remove, Merge, Shrink}
	if !slices.Equal(kinds, want) || tree.Counts != (Counts{Reads: 9, Writes: 10, Splits: 1, Borrows: 1, Merges: 1}) {
		t.Errorf("steps %v, counts %+v", kinds, tree.Counts)
	}
}

func TestTheArithmeticGivesTheReferenceFigures(t *testing.T) {
	room := int64(Room(16384, 15.0/16))
	got := LevelPages(4216843, room/200, room/16)
	if room/200 != 76 || room/16 != 960 || !slices.Equal(got, []int64{1, 58, 55485}) {
		t.Errorf("room %d, levels %v", room, got)
	}
	for rows, want := range map[int64]int{0: 1, 1: 1, 3: 2, 4: 3, 4216843: 23, 1e15: 50} {
		if got := len(ClassicLevelPages(rows, 1)); got != want {
			t.Errorf("a binary tree of %d rows has %d levels, want %d", rows, got, want)
		}
	}
	if got := Room(100, 0.29); got != 29 {
		t.Errorf("0.29 of 100 is %d", got)
	}
}

func TestTheArithmeticMatchesALoadedTree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, entries := rapid.IntRange(0, 3000).Draw(t, "rows"), rapid.IntRange(MinEntries, 20).Draw(t, "entries")
		var got []int64
		for _, level := range Load(byEntries(entries), sequence(rows), 1).Levels() {
			got = append(got, int64(len(level)))
		}
		if want := LevelPages(int64(rows), int64(entries), int64(entries)); !slices.Equal(got, want) {
			t.Fatalf("levels %v, want %v", got, want)
		}
	})
}

func BenchmarkLoadAMillionKeys(b *testing.B) {
	keys := sequence(1e6)
	for b.Loop() {
		Load(byEntries(8), keys, 1)
	}
}

func BenchmarkInsertRandomKeys(b *testing.B) {
	tree := New(byEntries(64))
	for b.Loop() {
		tree.Insert(rand.Int())
	}
}
