package phrase

import (
	_ "embed"
	"encoding/json"
	"strconv"
	"testing"
)

//go:embed testdata/formats.json
var formats []byte

func TestNumbersAreWrittenAsThePagesWriteThem(t *testing.T) {
	var cases map[string]map[string]string
	if err := json.Unmarshal(formats, &cases); err != nil {
		t.Fatal(err)
	}
	writers := map[string]func(float64) string{
		"count":   func(n float64) string { return Count(int64(n)) },
		"bytes":   func(n float64) string { return Bytes(int64(n)) },
		"percent": Percent,
		"ratio":   Ratio,
	}
	for name, texts := range cases {
		for number, want := range texts {
			n, err := strconv.ParseFloat(number, 64)
			if err != nil {
				t.Fatal(err)
			}
			if got := writers[name](n); got != want {
				t.Errorf("%s of %s is %q, want %q", name, number, got, want)
			}
		}
	}
}

func TestRoundGivesOneTwoOrFiveTimesAPowerOfTen(t *testing.T) {
	for n, want := range map[float64]int{0: 1, 1.9: 1, 2: 2, 9: 5, 10: 10, 4999: 2000, 1e30: 1e15} {
		if got := Round(n); got != want {
			t.Errorf("Round(%v) = %d, want %d", n, got, want)
		}
	}
}
