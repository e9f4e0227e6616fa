package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/width"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/catalog"
	"github.com/scanlab/scanlab/core/source"
)

// say prints to a buffer or to standard error, where a failure has nowhere to be told.
func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// cells is the width of text on a terminal.
func cells(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}

// printTable aligns rows under the first, which is the heading. right says which columns hold numbers.
func printTable(w io.Writer, rows [][]string, right func(column int) bool) {
	const widestPadded = 80
	widths, rule := make([]int, len(rows[0])), make([]string, len(rows[0]))
	for _, row := range rows {
		for column, text := range row {
			row[column] = plain(text)
			widths[column] = min(widestPadded, max(widths[column], cells(row[column])))
		}
	}
	for column := range rule {
		rule[column] = strings.Repeat("-", widths[column])
	}
	for _, row := range append([][]string{rows[0], rule}, rows[1:]...) {
		var line strings.Builder
		for column, text := range row {
			if padding := strings.Repeat(" ", max(0, widths[column]-cells(text))); right(column) {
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

func progressLine(p catalog.Progress) string {
	const longest = 70
	step := []rune(plain(p.Step))
	return fmt.Sprintf("%s %.0f%%", string(step[:min(longest, len(step))]), 100*p.Done)
}

// showProgress replaces the line of progress; an empty one clears it.
func (h *host) showProgress(line string) {
	if line != h.progress {
		say(h.errs, "\r%s\r%s", strings.Repeat(" ", cells(h.progress)), line)
	}
	h.progress = line
}

// failedCall is an operation's error, with the request that it points into.
type failedCall struct {
	failure *api.Error
	request json.RawMessage
}

func (f *failedCall) Error() string { return f.failure.Message }

// text returns the field of the request that is at fault.
func (f *failedCall) text() string {
	var value any
	if json.Unmarshal(f.request, &value) != nil {
		return ""
	}
	for step := range strings.SplitSeq(f.failure.Field, ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[step]
		case []any:
			if at, err := strconv.Atoi(step); err == nil && at < len(parent) {
				value = parent[at]
			}
		}
	}
	text, _ := value.(string)
	return text
}

func printError(w io.Writer, err error) {
	message := plain(err.Error())
	var call *failedCall
	if !errors.As(err, &call) {
		say(w, "scanlab: %s\n", message)
		return
	}
	e := call.failure
	if e.Suggestion != "" && !strings.Contains(message, "did you mean") {
		message += "; did you mean " + plain(e.Suggestion) + "?"
	}
	if e.Sample > 0 {
		message += fmt.Sprintf(" (try --sample %d, or raise --memory)", e.Sample)
	}
	say(w, "scanlab: %s\n", message)
	if text := utf16.Encode([]rune(call.text())); e.Place != nil && e.Place.End <= len(text) {
		part := func(from, to int) string { return string(utf16.Decode(text[from:to])) }
		printPlace(w, part(0, e.Place.Start), part(e.Place.Start, e.Place.End), part(e.Place.End, len(text)))
	}
}

// printPlace underlines the fault in its own line, with a little on either side.
func printPlace(w io.Writer, before, fault, after string) {
	const context = 60
	rest, _, _ := strings.Cut(fault+after, "\n")
	lead, tail := []rune(plain(before[strings.LastIndexByte(before, '\n')+1:])), []rune(plain(rest))
	lead, tail = lead[max(0, len(lead)-context):], tail[:min(len(tail), 2*context)]
	marks := max(1, min(cells(plain(fault)), cells(string(tail))))
	say(w, "  %s%s\n  %s%s\n", string(lead), string(tail), strings.Repeat(" ", cells(string(lead))), strings.Repeat("^", marks))
}
