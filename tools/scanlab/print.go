package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/scanlab/scanlab/core/engine/source"
)

// say prints to a buffer or to standard error, where a failure can't be reported.
func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// displayWidth is the number of columns that text takes on a terminal.
func displayWidth(text string) int {
	columns := 0
	for _, r := range text {
		kind := width.LookupRune(r).Kind()
		switch {
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			columns += 2
		case !unicode.Is(unicode.Mn, r):
			columns++
		}
	}
	return columns
}

// printTable aligns rows under the first, which is the heading. It aligns the columns that hold numbers to the right.
func printTable(w io.Writer, rows [][]string, isNumber func(column int) bool) {
	const widestPadded = 80
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for column, text := range row {
			row[column] = plain(text)
			widths[column] = min(widestPadded, max(widths[column], displayWidth(row[column])))
		}
	}
	var rule []string
	for _, n := range widths {
		rule = append(rule, strings.Repeat("-", n))
	}
	for _, row := range slices.Insert(rows, 1, rule) {
		var line strings.Builder
		for column, text := range row {
			padding := strings.Repeat(" ", max(0, widths[column]-displayWidth(text)))
			if isNumber(column) {
				line.WriteString(padding + text + "  ")
			} else {
				line.WriteString(text + padding + "  ")
			}
		}
		say(w, "%s\n", strings.TrimRight(line.String(), " "))
	}
}

func printFacts(w io.Writer, facts []source.Fact) {
	for _, f := range facts {
		say(w, "%s: %s\n", plain(f.Name), plain(f.Value))
	}
}
