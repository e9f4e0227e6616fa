package advise

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

var words = types.Schema{{Name: "word", Type: types.Of(types.Text)}, {Name: "select;", Type: types.Of(types.Int32)}}

func TestAWorkloadIsReadAsPeopleWriteIt(t *testing.T) {
	text := "\uFEFF-- the report\r\n-- Weight = 2.5\r\nselect word from t where word = 'a;b -- weight: 9'\r\n\r\n" +
		"SELECT \"select;\" /* ; */ FROM t;;\n--weight:0\n-- why\nSELECT count(*) FROM t -- last"
	queries, err := ParseWorkload(text, words)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, q := range queries {
		got = append(got, fmt.Sprint(q.Weight, " ", q.SQL))
	}
	want := `2.5 select word from t where word = 'a;b -- weight: 9'|1 SELECT "select;" /* ; */ FROM t|0 SELECT count(*) FROM t`
	if strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestAMistakeIsPlacedInTheWholeWorkload(t *testing.T) {
	for text, want := range map[string]string{
		"SELECT word FROM t;\nSELECT wrod FROM t":         "wrod",
		"-- weight: five\nSELECT word FROM t":             "-- weight: five",
		"-- weight: NaN\nSELECT word FROM t":              "-- weight: NaN",
		"SELECT word FROM t; -- weight: 3\nSELECT 1":      "-- weight: 3",
		"SELECT word FROM t;\n-- weight: 3":               "-- weight: 3",
		"-- weight: 3\n-- weight: 4\nSELECT word FROM t;": "-- weight: 3",
	} {
		var m *phrase.Mistake
		if _, err := ParseWorkload(text, words); !errors.As(err, &m) || m.Text[m.Start:m.End] != want {
			t.Errorf("%q: got %v, want a mistake at %q", text, err, want)
		}
	}
}

func TestAWeightIsReadAsPeopleTypeIt(t *testing.T) {
	for line, want := range map[string]float64{"weight: 1,5": 1.5, "weight: 1/4": 0.25, "weight: 10^9": 1e9, "weight：１２": 12} {
		queries, err := ParseWorkload("-- "+line+"\nSELECT word FROM t", words)
		if err != nil || queries[0].Weight != want {
			t.Errorf("%q: got %v, %v, want %g", line, queries, err, want)
		}
	}
}

func FuzzWorkload(f *testing.F) {
	f.Add("-- weight: 2\nSELECT word FROM t; SELECT ';' FROM t /* x */")
	f.Fuzz(func(t *testing.T, text string) {
		var m *phrase.Mistake
		if _, err := ParseWorkload(text, words); errors.As(err, &m) && (m.Start > m.End || m.End > len(text)) {
			t.Errorf("the mistake lies outside the text: %+v", m)
		}
	})
}
