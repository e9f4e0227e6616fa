// Package phrase builds the sentences that users read.
//
// A sentence is written in English where it is used, and that text is also its
// key in a message catalogue. The format must therefore be a string literal.
package phrase

import (
	"fmt"
	"math"
	"strconv"
	"strings"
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

// Count writes an integer with its digits grouped in threes.
func Count[I ~int | ~int64](n I) string {
	text := strconv.FormatInt(int64(n), 10)
	first := strings.LastIndexByte(text, '-') + 1
	for i := len(text) - 3; i > first; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Bytes writes a size to three figures in decimal units: 1 KB is 1,000 bytes.
func Bytes[I ~int | ~int64](n I) string {
	// Halves round up, as they do in the pages, where the same size may stand beside this sentence.
	step := 1.0
	for float64(n)/step >= 1000 {
		step *= 10
	}
	size, units := math.Round(float64(n)/step)*step, []string{"B", "KB", "MB", "GB", "TB", "PB", "EB"}
	for size >= 999.5 {
		size, units = size/1000, units[1:]
	}
	return strconv.FormatFloat(size, 'g', 3, 64) + " " + units[0]
}

// Ratio writes how many times one figure is another: 2.4, 38 or 1,250.
func Ratio(ratio float64) string {
	if ratio < 9.95 {
		return strconv.FormatFloat(ratio, 'f', 1, 64)
	}
	return Count(int64(ratio + 0.5))
}

// Percent writes a share to two figures: 0.0022%, 17% or 100%.
func Percent(share float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(100*share, 'g', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + "%"
}

// Round returns the largest of 1, 2, 5, 10, 20, 50 and so on that is at most n, or 1.
func Round(n float64) int {
	round := 1
	for i := 0; ; i++ {
		next := round * [...]int{4, 5, 4}[i%3] / 2
		if float64(next) > n || next > 1e15 {
			return round
		}
		round = next
	}
}
