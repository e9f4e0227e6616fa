package phrase

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The pages format numbers with site/src/kit/format.ts, often before the engine has loaded.
// Both sides are tested on testdata/formats.json, so that a figure reads the same in a sentence and beside it.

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
	// Every answer has sizes in it, and a whole number needs none of the work that toFigures does on text.
	step := 1.0
	for float64(n)/step >= 1000 {
		step *= 10
	}
	size := math.Round(float64(n)/step) * step
	units := []string{"B", "KB", "MB", "GB", "TB", "PB", "EB"}
	for size >= 999.5 {
		size, units = size/1000, units[1:]
	}
	return strconv.FormatFloat(size, 'g', 3, 64) + " " + units[0]
}

// Ratio writes how many times one figure is another, without a sign for "times": 2.4, 38 or 1,250.
func Ratio(ratio float64) string {
	if ratio < 10 {
		return strconv.FormatFloat(toFigures(ratio, 2), 'f', -1, 64)
	}
	return Count(int64(ratio + 0.5))
}

// Percent writes a share as 0.0022%, 17% or 99.97%. It never writes 0% or 100% for a share that is only near them.
func Percent(share float64) string {
	percent := 100 * share
	if percent > 99 && percent < 100 {
		return strconv.FormatFloat(100-toFigures(100-percent, 1), 'g', 15, 64) + "%"
	}
	return Ratio(percent) + "%"
}

// toFigures rounds to significant figures. As in the pages, and unlike in strconv, a half rounds away from zero.
func toFigures(x float64, figures int) float64 {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
	if exponent == "" {
		return x // NaN or infinity.
	}
	// Scaling the decimal text adds no error, where multiplying would.
	digits, _ := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(figures-1), 64)
	power, _ := strconv.Atoi(exponent)
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.0fe%d", math.Round(digits), power-figures+1), 64)
	return rounded
}

// Round returns the largest of 1, 2, 5, 10, 20, 50 and so on that is at most n, or 1.
func Round(n float64) int {
	const largest = 1e15
	round := 1
	for power := 1; ; power *= 10 {
		for _, digit := range []int{1, 2, 5} {
			next := digit * power
			if float64(next) > n || next > largest {
				return round
			}
			round = next
		}
	}
}
