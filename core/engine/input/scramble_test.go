package input_test

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAnyJumbleThatOpensAlsoScans(t *testing.T) {
	pieces := [][]string{
		{
			",", ",", ",", "\n", "\n", "\r\n", "\r", `"`, `""`, ";", "\t", " ", "a", "b", "1", "07", "1,5", "-", ".", "#", `\`,
			"NA", "Total", "03/04/2026", "2026-09-14", " 8:00", "é",
		},
		{
			`{"a":`, `{"a":`, `,"b":`, "}", "}", "}\n", "[", "]", ",", " ", "1", "-", "1e3", `"x"`, `"\n"`, `"`, "null", "true",
			`{}`, `"2026-09-14"`,
		},
	}
	options := strings.Fields("header=on header=off skip=1 footer=1 subheader=1 ragged=pad ragged=pad ragged=skip blank=keep " +
		"blank=skip trim=on quotes=none quotes=backslash decimal=comma decimal=point dates=mdy null=a separator=space " +
		"separator=comma rows=a")
	opened := 0
	for seed := range uint64(4000) {
		r := rand.New(rand.NewPCG(seed, 0))
		from := pieces[seed%2]
		content := ""
		read := ""
		for range 1 + r.IntN(16) {
			content += from[r.IntN(len(from))]
		}
		for range r.IntN(3) {
			read += options[r.IntN(len(options))] + " "
		}
		if in, _, err := load(oneFile(content), read); in != nil && err != nil {
			t.Errorf("%q with %q: %v", content, read, err)
		} else if in != nil {
			opened++
		}
	}
	if opened < 500 {
		t.Errorf("only %d opened", opened)
	}
}
