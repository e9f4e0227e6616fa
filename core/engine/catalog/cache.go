package catalog

import "slices"

// maxEntries keeps the cache's list short when its entries are tiny.
const maxEntries = 256

type entry struct {
	key   string
	value any
	size  int64
}

// Cached returns what was built for a key, or builds it. build also gives the
// bytes that its value holds. The least recently used values make way for it.
func Cached[T any](j *Job, key string, build func() (T, int64, error)) (T, error) {
	c := j.Catalog
	if value, ok := c.touch(key).(T); ok {
		return value, nil
	}
	// A value's size is known only once it is built, so room is made beforehand as well.
	c.shrink(c.budget / 2)
	value, size, err := build()
	if err == nil {
		c.entries, c.size = append(c.entries, entry{key, value, size}), c.size+size
		c.shrink(c.budget)
	}
	return value, err
}

// touch returns a key's value, or nil, and makes it the last to be evicted.
func (c *Catalog) touch(key string) any {
	at := slices.IndexFunc(c.entries, func(e entry) bool { return e.key == key })
	if at < 0 {
		return nil
	}
	e := c.entries[at]
	c.entries = append(slices.Delete(c.entries, at, at+1), e)
	return e.value
}

// shrink evicts down to a size, but keeps the newest entry, which the job is about to use.
func (c *Catalog) shrink(size int64) {
	for len(c.entries) > 1 && c.size > size || len(c.entries) > maxEntries {
		c.size -= c.entries[0].size
		c.entries = slices.Delete(c.entries, 0, 1)
	}
}
