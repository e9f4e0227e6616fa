package classroom

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// formulaStart matches where a spreadsheet could see a formula begin: at the start of a cell, and after a semicolon,
// which separates cells in some countries.
var formulaStart = phrase.Syntax(`(^|;)([\s\p{Z}\p{Cf}"]*[-=+@－＝＋＠])`)

// textCell quotes any text so that a spreadsheet keeps it as text, on one line.
func textCell(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
	if text == "" {
		return ""
	}
	return `"` + strings.ReplaceAll(formulaStart().ReplaceAllString(text, "$1'$2"), `"`, `""`) + `"`
}

// Notes gathers all that is said of a file and of its answers.
func (r Result) Notes() string {
	var notes []string
	if r.Note != "" {
		notes = append(notes, r.Note)
	}
	for at, mark := range r.Marks {
		if mark.Note != "" {
			notes = append(notes, fmt.Sprintf("q%d: %s", at+1, mark.Note))
		}
	}
	return strings.Join(notes, " | ")
}

func (m Mark) points() string {
	switch {
	case m.Unmarked:
		return ""
	case m.Right:
		return "1"
	}
	return "0"
}

// CSV has a row for each file. encoding/csv can't be told to quote all text.
func CSV(h *Homework, results []Result) []byte {
	questions := len(h.Exercises)
	header := []string{"student", "file", "status", "score", "out_of"}
	for n := 1; n <= questions; n++ {
		header = append(header, fmt.Sprintf("q%d", n), fmt.Sprintf("q%d_answer", n), fmt.Sprintf("q%d_value", n))
	}
	header = append(header, "notes")
	lines := []string{strings.Join(header, ",")}
	for _, result := range results {
		row := []string{textCell(result.Student), textCell(result.File), result.Status}
		if len(result.Marks) > 0 {
			row = append(row, strconv.Itoa(result.Score()), strconv.Itoa(questions))
		}
		for _, mark := range result.Marks {
			row = append(row, mark.points(), textCell(mark.Answer), textCell(mark.Value))
		}
		row = append(row, make([]string, len(header)-1-len(row))...)
		lines = append(lines, strings.Join(append(row, textCell(result.Notes())), ","))
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}
