package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/scanlab/scanlab/core/api"
)

// failedCall is an operation's error, with the request that it points into.
type failedCall struct {
	failure *api.Error
	request json.RawMessage
}

func (f *failedCall) Error() string { return f.failure.Message }

// fieldText returns the field of the request that is at fault.
func (f *failedCall) fieldText() string {
	var value any
	if err := json.Unmarshal(f.request, &value); err != nil {
		return ""
	}
	for step := range strings.SplitSeq(f.failure.Field, ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[step]
		case []any:
			index, err := strconv.Atoi(step)
			if err == nil && index < len(parent) {
				value = parent[index]
			}
		}
	}
	text, _ := value.(string)
	return text
}

func printError(w io.Writer, err error) {
	message := plain(err.Error())
	call, ok := errors.AsType[*failedCall](err)
	if !ok {
		say(w, "scanlab: %s\n", message)
		return
	}
	failure := call.failure
	if failure.Suggestion != "" && !strings.Contains(message, "did you mean") {
		message += "; did you mean " + plain(failure.Suggestion) + "?"
	}
	if failure.Sample > 0 {
		message += fmt.Sprintf(" (try --sample %d, or raise --memory)", failure.Sample)
	}
	say(w, "scanlab: %s\n", message)
	if failure.Place != nil {
		printPlace(w, call.fieldText(), *failure.Place)
	}
}

// printPlace underlines the fault in its own line, with a little on either side.
func printPlace(w io.Writer, text string, place api.Place) {
	const context = 60
	units := utf16.Encode([]rune(text))
	if place.End > len(units) {
		return
	}
	before := string(utf16.Decode(units[:place.Start]))
	fault := string(utf16.Decode(units[place.Start:place.End]))
	rest, _, _ := strings.Cut(string(utf16.Decode(units[place.Start:])), "\n")

	lineStart := []rune(plain(before[strings.LastIndexByte(before, '\n')+1:]))
	lead := string(lineStart[max(0, len(lineStart)-context):])
	tail := fmt.Sprintf("%.*s", 2*context, plain(rest))
	marks := max(1, min(displayWidth(plain(fault)), displayWidth(tail)))
	say(w, "  %s%s\n", lead, tail)
	say(w, "  %s%s\n", strings.Repeat(" ", displayWidth(lead)), strings.Repeat("^", marks))
}
