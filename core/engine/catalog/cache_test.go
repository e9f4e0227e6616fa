package catalog

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"testing"

	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

// put caches a value of some size under a key, and reports whether it had to be built.
func put(t *testing.T, j *Job, key string, size int64) (built bool) {
	t.Helper()
	value, err := Cached(j, key, func() (string, int64, error) {
		built = true
		return "value of " + key, size, nil
	})
	if err != nil || value != "value of "+key {
		t.Fatalf("%s gave %q, %v", key, value, err)
	}
	return built
}

// expectKeys checks the cache's keys, least recently used first, and its count of their bytes.
func expectKeys(t *testing.T, j *Job, want ...string) {
	t.Helper()
	var keys []string
	var size int64
	for _, e := range j.entries {
		keys = append(keys, e.key)
		size += e.size
	}
	if !slices.Equal(keys, want) || size != j.size {
		t.Fatalf("the cache holds %q, of %d bytes counted as %d; want %q", keys, size, j.size, want)
	}
}

func TestTheLeastRecentlyUsedValueIsEvictedFirst(t *testing.T) {
	j := New(nil, 100).Start(nil)
	for _, key := range []string{"a", "b", "c"} {
		put(t, j, key, 15)
	}
	if put(t, j, "a", 15) {
		t.Error("a cached value was built again")
	}
	put(t, j, "d", 60)
	expectKeys(t, j, "c", "a", "d")
}

func TestHalfTheBudgetIsFreeWhileAValueIsBuilt(t *testing.T) {
	j := New(nil, 100).Start(nil)
	put(t, j, "a", 40)
	put(t, j, "b", 40)
	tabletest.Must(Cached(j, "c", func() (int, int64, error) {
		expectKeys(t, j, "b")
		return 0, 1, nil
	}))
}

func TestAValueLargerThanTheBudgetIsKeptAlone(t *testing.T) {
	j := New(nil, 100).Start(nil)
	put(t, j, "small", 10)
	put(t, j, "huge", 500)
	expectKeys(t, j, "huge")
	put(t, j, "next", 10)
	expectKeys(t, j, "next")
}

func TestTinyValuesAreLimitedInNumber(t *testing.T) {
	j := New(nil, 100).Start(nil)
	var keys []string
	for i := range maxEntries + 10 {
		keys = append(keys, strconv.Itoa(i))
		put(t, j, keys[i], 0)
	}
	expectKeys(t, j, keys[10:]...)
}

func TestAFailedBuildIsNotCached(t *testing.T) {
	j := New(nil, 100).Start(nil)
	_, err := Cached(j, "a", func() (string, int64, error) { return "partial", 10, io.ErrUnexpectedEOF })
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Fatalf("got the error %v", err)
	}
	expectKeys(t, j)
}

func TestValuesOfTwoTypesCanHaveOneKey(t *testing.T) {
	j := New(nil, 100).Start(nil)
	builds := 0
	for range 3 {
		put(t, j, "key", 1)
		tabletest.Must(Cached(j, "key", func() (int, int64, error) {
			builds++
			return 7, 1, nil
		}))
	}
	expectKeys(t, j, "key", "key")
	if builds != 1 {
		t.Errorf("the second value was built %d times", builds)
	}
}

func TestNoTwoRecipesShareAKey(t *testing.T) {
	texts := []string{"", "1", " ", "1 ", " 1", "11", "table", "0 0 "}
	seen := map[string]bool{}
	for _, name := range texts {
		for _, read := range texts {
			for _, what := range texts {
				for _, rows := range []int{0, 1, 11} {
					key := Recipe{Input: name, Read: read, Sample: rows}.key(what)
					if seen[key] {
						t.Fatalf("the key %q is used twice", key)
					}
					seen[key] = true
				}
			}
		}
	}
}

func TestForgetFindsANameAsItIsOrInQuotes(t *testing.T) {
	const name = `C:\data\a.csv`
	j := New(nil, 100).Start(nil)
	put(t, j, Recipe{Input: name}.key("table"), 10)
	put(t, j, fmt.Sprintf("lesson %#v", Recipe{Input: name}), 10)
	put(t, j, "b.csv", 10)
	j.Forget(name)
	expectKeys(t, j, "b.csv")
}

func TestADerivedValueIsMadeOnceForEachLayoutAndType(t *testing.T) {
	var first, second Built
	made := 0
	count := func() int {
		made++
		return made
	}
	text := Derived(&first, func() string { return "text" })
	got := []int{Derived(&first, count), Derived(&second, count), Derived(&first, count)}
	if text != "text" || !slices.Equal(got, []int{1, 2, 1}) {
		t.Errorf("got %q and %v", text, got)
	}
}
