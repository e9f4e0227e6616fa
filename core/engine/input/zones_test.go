package input_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/input"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

const (
	localTime = "2026-09-14 08:00:00"
	utcTime   = "2026-09-14T09:00:00Z"
)

func TestTimesWithAndWithoutAZoneAreAskedAbout(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text+"\n", 5000) }
	for name, c := range map[string]struct {
		files folder
		want  []string
	}{
		"two rows": {
			folder{"a.csv": "t\n" + localTime + "\n" + utcTime}, []string{"line 2: ", localTime, utcTime + `" on line 3`},
		},
		"one without, late": {folder{"a.csv": "t\n" + many(utcTime) + localTime + "\n" + many(utcTime)}, []string{"line 5,002: "}},
		"one with, late":    {folder{"a.csv": "t\n" + many(localTime) + utcTime + "\n" + many(localTime)}, []string{"on line 5,002"}},
		"a date alone":      {folder{"a.csv": "t\n" + many(utcTime) + "2026-09-15\n" + many(utcTime)}, []string{`"2026-09-15"`}},
		"an offset":         {folder{"a.csv": "n,t\n1,14 Sep 2026 8:00 PM\n2,2026-09-14 08:00+05:30\n"}, []string{"8:00 PM", "+05:30"}},
		"JSON":              {folder{"a.json": `{"t":"` + utcTime + `"}` + "\n" + `{"t":"` + localTime + `"}`}, []string{"line 2: "}},
		"two files":         {folder{"a.csv": "t\n" + localTime, "b.csv": "t\n" + utcTime}, []string{"a.csv", "b.csv"}},
	} {
		_, _, err := load(c.files.files(), "")
		var question *input.Ambiguity
		if !errors.As(err, &question) || !slices.Equal(question.Choices, []string{"zone=utc", "dates=text"}) {
			t.Errorf("%s: got %v, want a question about the zone", name, err)
			continue
		}
		for _, part := range c.want {
			if !strings.Contains(question.Message, part) {
				t.Errorf("%s: %q lacks %q", name, question.Message, part)
			}
		}
		for _, choice := range question.Choices {
			if _, _, err := load(c.files.files(), choice); err != nil {
				t.Errorf("%s, with %s: %v", name, choice, err)
			}
		}
	}
}

func TestTheZoneOptionMovesOnlyTimesThatNameNone(t *testing.T) {
	const mixed = "t,local\n" + localTime + "," + localTime + "\n" + utcTime + ",\n2026-09-15,\ninfinity,\n"
	const header = "t timestamp_utc|local timestamp / "
	for read, want := range map[string]string{
		"zone=UTC":              "2026-09-14 08:00:00|" + localTime + " / 2026-09-14 09:00:00|∅ / 2026-09-15 00:00:00|∅",
		"types=t:timestamp_utc": "2026-09-14 08:00:00|" + localTime + " / 2026-09-14 09:00:00|∅ / 2026-09-15 00:00:00|∅",
		"zone=+02:00":           "2026-09-14 06:00:00|" + localTime + " / 2026-09-14 09:00:00|∅ / 2026-09-14 22:00:00|∅",
		"zone=-0530":            "2026-09-14 13:30:00|" + localTime + " / 2026-09-14 09:00:00|∅ / 2026-09-15 05:30:00|∅",
	} {
		want = header + want + " / infinity|∅"
		if got := show(tableOf(mixed, read)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", read, got, want)
		}
	}
	for _, read := range []string{"zone=Europe/Paris", "zone=+15:00", "zone=2"} {
		if _, _, err := load(oneFile(mixed), read); err == nil || !strings.Contains(err.Error(), "zone takes utc") {
			t.Errorf("%s: %v", read, err)
		}
	}
}

// The first release quoted text, but had no header mark for a file with fewer than two plain names.
func TestMixedZonesThatTheFirstReleaseWroteAsTextStayText(t *testing.T) {
	for content, want := range map[string]string{
		"w\n\"" + localTime + "\"\n\"" + utcTime + "\"\n":             "w text / " + localTime + " / " + utcTime,
		"n,\"a;b\"\n1,\"" + localTime + "\"\n2,\"" + utcTime + "\"\n": "n int64|a;b text / 1|" + localTime + " / 2|" + utcTime,
	} {
		if got := show(tableOf(content, "")); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFoldersThatAddNoColumnHaveACautionUntilTheUserDecides(t *testing.T) {
	files := folder{"d_year=2026/part-00000.csv": "d\n2026-09-14\n"}.files()
	for read, want := range map[string]int{"": 1, "folders=on": 0, "folders=columns": 0} {
		if got := tabletest.Must(input.Open(files, read, nil)).Cautions; len(got) != want {
			t.Errorf("%q gives the cautions %v, want %d", read, got, want)
		}
	}
}
