package typed_test

import (
	_ "embed"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/typed"
)

//go:embed testdata/numbers.json
var numbers []byte

func TestANumberIsReadAsMeantOrRefused(t *testing.T) {
	var cases struct {
		Read                    map[string]float64
		TwoReadings, NotNumbers []string
	}
	if err := json.Unmarshal(numbers, &cases); err != nil {
		t.Fatal(err)
	}
	for text, want := range cases.Read {
		if got, err := typed.Number(text); got != want || err != nil {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for reason, texts := range map[string][]string{"two readings": cases.TwoReadings, "not a number": cases.NotNumbers} {
		for _, text := range texts {
			if got, err := typed.Number(text); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("%q: got %v, %v; want %q", text, got, err, reason)
			}
		}
	}
}

func TestPlainKeepsEveryDigitAndLeavesNamesAlone(t *testing.T) {
	for text, want := range map[string]string{
		"9,007,199,254,740,993": "9007199254740993",
		"００７":                   "007",
		"10^3":                  "1000",
		"5k":                    "",
		"0x10":                  "",
		"2026-09-14":            "",
	} {
		if got, _ := typed.Plain(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAListIsReadAsMeant(t *testing.T) {
	for text, want := range map[string]string{
		"(2, 3, 5)":           "2|3|5",
		"{2,3,5}":             "2|3|5",
		"【10，200，30】":         "10|200|30",
		"10、20、30。":           "10|20|30",
		"1；2;3":               "1|2|3",
		"1\u30002\t3\r\n4":    "1|2|3|4",
		"1,000 2,000":         "1,000|2,000",
		"1,500, 2,500":        "1,500|2,500",
		"1,000":               "1,000",
		"１，０００、２":             "１，０００|２",
		"100,200,300":         "100|200|300",
		"001,002":             "001|002",
		"1,5":                 "1|5",
		"1,2, 3":              "1|2|3",
		"1, 2,\n3":            "1|2|3",
		"New York, Oslo":      "New York|Oslo",
		`"New York" 'a, b' c`: "New York|a, b|c",
		"['a', 'b']":          "a|b",
		"it's, o'clock":       "it's|o'clock",
		"f(x), (3)":           "f(x)|3",
		", 1,, 2,":            "|1||2|",
	} {
		if items, err := typed.List(text); strings.Join(items, "|") != want || err != nil {
			t.Errorf("%q: got %q, %v; want %s", text, items, err, want)
		}
	}
}

func TestAListWithTwoReadingsIsRefused(t *testing.T) {
	for _, text := range []string{"1,500", "4,158,971", "1,000,2,000", "1 000 2 000", "1,5 2,5", "1,5; 2,5"} {
		items, err := typed.List(text)
		if _, ambiguous := errors.AsType[*typed.AmbiguousError](err); !ambiguous {
			t.Errorf("%q: got %q, %v", text, items, err)
		}
	}
	for _, text := range []string{"(1, 2", "(1, 2), (3, 4)", "1, 2]"} {
		if items, err := typed.List(text); err == nil || !strings.Contains(err.Error(), "bracket") {
			t.Errorf("%q: got %q, %v", text, items, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`(1,000 "a" 2×10⁹、3万)`)
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = typed.List(text)
		_, _ = typed.Number(text)
	})
}
