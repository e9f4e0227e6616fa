package catalog

import (
	"slices"
	"strconv"
	"strings"
)

// Forget drops all that was built from an input, so that its name may stand for new bytes.
// Each key of such an entry holds the name, as it is or in quotes.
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
