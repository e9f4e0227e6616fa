package catalog

import (
	"slices"
	"strconv"
	"strings"
)

// maxEntries keeps the cache's list short when its entries are tiny.
const maxEntries = 256

type entry struct {
	key   string
	value any
	size  int64
}

// Cached returns what was built for a key, or builds it. build also returns the bytes that its value holds.
// The least recently used values are evicted to make room. Values of different types never share an entry.
// A key must contain the name of any input that its value comes from, so that Forget can find it.
func Cached[T any](j *Job, key string, build func() (T, int64, error)) (T, error) {
	c := j.Catalog
	if value, ok := lookUp[T](c, key); ok {
		return value, nil
	}
	// A value's size is known only once it is built, so room is made beforehand as well.
	c.shrink(c.budget / 2)
	value, size, err := build()
	if err == nil {
		c.entries = append(c.entries, entry{key, value, size})
		c.size += size
		c.shrink(c.budget)
	}
	return value, err
}

// lookUp returns a key's value of type T, and makes it the last to be evicted.
func lookUp[T any](c *Catalog, key string) (T, bool) {
	for at, e := range c.entries {
		if e.key != key {
			continue
		}
		if value, ok := e.value.(T); ok {
			c.entries = append(slices.Delete(c.entries, at, at+1), e)
			return value, true
		}
	}
	var none T
	return none, false
}

// shrink evicts down to a size, but keeps the newest entry, which the job is about to use.
func (c *Catalog) shrink(size int64) {
	for len(c.entries) > 1 && c.size > size || len(c.entries) > maxEntries {
		c.size -= c.entries[0].size
		c.entries = slices.Delete(c.entries, 0, 1)
	}
}

// Forget drops all that was built from an input, so that its name may stand for new bytes.
// It drops each entry whose key contains the name, as it is or in quotes. Dropping too many only costs time.
func (c *Catalog) Forget(name string) {
	quoted := strconv.Quote(name)
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool {
		stale := strings.Contains(e.key, name) || strings.Contains(e.key, quoted)
		if stale {
			c.size -= e.size
		}
		return stale
	})
}
