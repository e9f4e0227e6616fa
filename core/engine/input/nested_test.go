package input_test

import (
	"fmt"
	"strings"
	"testing"
)

func keyed(rows int, format string) string {
	var text strings.Builder
	for i := range rows {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func TestShapesInJSONAreInferredWithoutLosingAValue(t *testing.T) {
	for _, c := range [][2]string{
		{`{"v": {"b": 1, "a": [1, 2.5]}} {"v": {"a": [], "c": "\u00e9"}} {}`,
			`v struct<b: int64, a: list<float64>, c: text> / {"b":1,"a":[1.0,2.5],"c":null} / {"b":null,"a":[],"c":"é"} / ∅`},
		{`{"v": [9007199254740993, 1]}`, `v list<int64> / [9007199254740993,1]`},
		{`{"v": [99999999999999999999]}`, `v list<decimal(38,0)> / [99999999999999999999]`},
		{`{"v": [9007199254740993, 0.5, 1e999]}`, `v list<json> / [9007199254740993,0.5,1e999]`},
		{`{"v": [1, "1", {"a": 1}]}`, `v list<json> / [1,"1",{"a":1}]`},
		{
			`{"v": {"none": null, "empty": {}, "list": []}}`,
			`v struct<none: json, empty: json, list: list<json>> / {"none":null,"empty":{},"list":[]}`,
		},
		{`{"v": {"d": "2026-09-14", "t": "2026-09-14T08:00:00+02:00", "s": "2026-09-140"}}`,
			`v struct<d: date, t: timestamp_utc, s: text> / {"d":"2026-09-14","t":"2026-09-14 06:00:00","s":"2026-09-140"}`},
		{`{"v": ["2026-09-14", "soon"]}`, `v list<text> / ["2026-09-14","soon"]`},
		{`{"v": [1]} {"v": "x"} {"v": {"a": 1}}`, `v json / [1] / "x" / {"a":1}`},
		{keyed(5000, `{"v": {"a": %d}}`) + `{"v": {"late": true}}`, `v struct<a: int64, late: bool> / {"a":0,"late":null} /`},
		{keyed(300, `{"v": {"u%d": {"n": 1}}}`), `v map<text, struct<n: int64>> / {"u0":{"n":1}} /`},
		{keyed(3000, `{"v": {"u%d": [1]}}`) + `{"v": {"u0": [0.5]}}`, `v map<text, list<float64>> / {"u0":[1.0]} /`},
		{`{"v": ` + strings.Repeat("[", 70) + strings.Repeat("]", 70) + `}`, "v " + strings.Repeat("list<", 64) + "json>"},
	} {
		_, rows, err := load(oneFile(c[0]), "")
		if err != nil {
			t.Errorf("%.80s: %v", c[0], err)
		} else if got := show(rows.View().Slice(0, 3)); !strings.HasPrefix(got, c[1]) {
			t.Errorf("%.80s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}
