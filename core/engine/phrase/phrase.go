// Package phrase builds the sentences that users read.
//
// A sentence is written in English where it is used, and that text is also its
// key in a message catalogue. The format must therefore be a string literal.
package phrase

import (
	"fmt"
	"sync/atomic"
)

var catalogue atomic.Pointer[map[string]string]

// Use sets the translations, keyed by their English formats. Nil means English.
func Use(translations map[string]string) {
	catalogue.Store(&translations)
}

// T translates a sentence that has no arguments.
func T(text string) string {
	if c := catalogue.Load(); c != nil {
		if translated, ok := (*c)[text]; ok {
			return translated
		}
	}
	return text
}

// F is fmt.Sprintf with a translated format.
func F(format string, args ...any) string {
	return fmt.Sprintf(T(format), args...)
}

// Errorf is fmt.Errorf with a translated format.
func Errorf(format string, args ...any) error {
	return fmt.Errorf(T(format), args...)
}

// N counts things: N(1200, "%s row", "%s rows") is "1,200 rows".
func N[I ~int | ~int64](n I, one, many string) string {
	if n == 1 {
		return fmt.Sprintf(T(one), Count(n))
	}
	return fmt.Sprintf(T(many), Count(n))
}
