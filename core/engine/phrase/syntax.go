package phrase

import (
	"regexp"
	"sync"
)

// Syntax returns a pattern for what users write. It is compiled on first use, so that no first answer waits for it.
func Syntax(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
