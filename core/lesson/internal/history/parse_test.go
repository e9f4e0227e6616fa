package history

import (
	"slices"
	"strings"
	"testing"
)

func shown(keys []Key) string {
	var texts []string
	for _, key := range keys {
		texts = append(texts, key.String())
	}
	return strings.Join(texts, "|")
}

func checkKeys(t *testing.T, keysOfLine map[string]string) {
	t.Helper()
	for line, want := range keysOfLine {
		actions, err := Parse([]string{line})
		if err != nil || shown(actions[0].Keys) != want {
			t.Errorf("%q: %v, %v", line, actions, err)
		}
	}
}

func TestTypedListsAreReadAsPeoplePasteThem(t *testing.T) {
	checkKeys(t, map[string]string{
		"insert: 3 1 2":           "3|1|2",
		"insert: [3, 1,2]":        "3|1|2",
		"insert: 1 2\n3":          "1|2|3",
		"insert: New York, Oslo":  "New York|Oslo",
		"insert: fig pear":        "fig|pear",
		"insert: harbor/12 -0.50": "harbor/12|-0.5",
		"insert: 1e5 NaN":         "100000|NaN",
		"insert: (2, 3, 5)":       "2|3|5",
		"insert: 10、20、30":        "10|20|30",
		"insert: 1,000 2,000":     "1000|2000",
		"insert: １２ 10^3":         "12|1000",
		`insert: "New York"`:      "New York",
		"find: 4,158,971":         "4158971",
		"find: 1,5":               "1.5",
		"find: （７）":               "7",
		"range: 1.5 .. 7":         "1.5|7",
	})
}

func TestActionsInSavedLinksKeepTheirMeaning(t *testing.T) {
	checkKeys(t, map[string]string{
		"insert 3 1 2":          "3|1|2",
		"insert [3, 1,2]":       "3|1|2",
		"insert New York, Oslo": "New York|Oslo",
		"insert 10,200":         "10|200",
		"insert 1,000":          "1|0",
		"insert (a, b":          "(a|b",
		"insert :)":             ":)",
		"insert 1e5":            "1e5",
		"insert 1..9":           "1..9",
		"insert 10、20":          "10、20",
		`insert "x"`:            `"x"`,
		"find 4,158,971":        "4158971",
		"range 1.5 .. 7":        "1.5|7",
	})
}

func TestACountIsReadInTheNotationOfItsAction(t *testing.T) {
	for line, want := range map[string]int{"random 1,5": 15, "random 216.000": 216, "random 1,000": 1000, "random: 5k": 5000} {
		actions, err := Parse([]string{line})
		if err != nil || actions[0].Count != want {
			t.Errorf("%q: %v, %v", line, actions, err)
		}
	}
}

func TestKeysSortByNumberThenTextThenPart(t *testing.T) {
	actions, _ := Parse([]string{"insert -3 0 9 10 10/2 10/a a a/9 a/10 ab"})
	keys := slices.Insert(actions[0].Keys, 4, Number(10).NextCopy(Number(10)))
	prefixesHold := keys[6].Within(keys[3], keys[3].Last()) && !keys[10].Within(keys[7], keys[7].Last())
	if !slices.IsSortedFunc(keys, Compare) || keys[4].String() != "10#2" || !prefixesHold {
		t.Error(shown(keys))
	}
}

func TestMistakesSayWhatToDo(t *testing.T) {
	for line, want := range map[string]string{
		"insert":                          "type a key",
		"sort 1":                          "not an action",
		"range 5":                         "two ends",
		"range 9..2":                      "put 2 first",
		"random 0":                        "from 1 to 200,000",
		"random: 1,5":                     "whole",
		"find: 10、20":                     "not one key",
		"find: 10 20":                     "not one key",
		"insert: 1..9":                    "not one key",
		"insert: (1, 2":                   "bracket",
		"insert: 10,200":                  "one number or several",
		"find a//b":                       "empty",
		"find 12345678901234567":          "15 digits",
		"find " + strings.Repeat("x", 60): "at most 48 bytes",
	} {
		if _, err := Parse([]string{line}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", line, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("insert 1, a/2")
	f.Add("insert: 1,000 (a)/2")
	f.Fuzz(func(t *testing.T, line string) {
		actions, _ := Parse([]string{line})
		for _, a := range actions {
			word, _, _ := strings.Cut(a.Text, " ")
			_, read := notationOf(word)
			for _, key := range a.Keys {
				if again, err := parseKey(key.String(), read); err != nil || again != key {
					t.Fatalf("%q does not read back: %v", key, err)
				}
			}
		}
	})
}
