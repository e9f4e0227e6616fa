package backtrack

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func drawPattern(t *rapid.T, depth int) string {
	atoms := []string{
		"a", "b", "k", "/", "ab", "abk", "é", "\u212a", ".", "(?s:.)", "[ab]", "[^/]", "[^a]", `\w`, `\s`, `\pL`, `[^\x00-\x{10FFFF}]`,
		"^", "$", "(?m:^)", "(?m:$)", `\b`, `\B`, "(?:)", "(?i:ak)", "(?i:\u212a)",
	}
	repeats := []string{"", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0}", "{1,3}", "{2,}"}
	var pattern strings.Builder
	for range rapid.IntRange(1, 4).Draw(t, "parts") {
		part := "(?:" + rapid.SampledFrom(atoms).Draw(t, "atom") + ")"
		if depth > 0 && rapid.IntRange(0, 2).Draw(t, "kind") == 0 {
			part = rapid.SampledFrom([]string{"(", "(?:"}).Draw(t, "group") + drawPattern(t, depth-1)
			if rapid.Bool().Draw(t, "has a choice") {
				part += "|" + drawPattern(t, depth-1)
			}
			part += ")"
		}
		pattern.WriteString(part + rapid.SampledFrom(repeats).Draw(t, "repeat"))
	}
	return pattern.String()
}

func mustCompile(t interface{ Fatal(...any) }, source string) *Regexp {
	compiled, err := Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	compiled.Match(nil) // The first text is always left to the library.
	return compiled
}

func TestMatchesAreThoseOfTheStandardLibrary(t *testing.T) {
	pieces := []string{"a", "a", "b", "ab", "k", "K", "A", "/", " ", "\n", "abk"}
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			source := drawPattern(t, 2)
			ours, theirs := mustCompile(t, source), regexp.MustCompile(source)
			for range 5 {
				text := []byte(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 10).Draw(t, "text"), ""))
				text = append(text, rapid.SampledFrom([]string{"", "", "", "", "é", "\u212a", "\xff"}).Draw(t, "end")...)
				if got := ours.Match(text); got != theirs.Match(text) {
					t.Fatalf("%q on %q: Match gave %v", source, text, got)
				}
				got, want := ours.Find(text), theirs.FindSubmatchIndex(text)
				if !slices.Equal(got, want) {
					t.Fatalf("%q on %q: Find gave %v, want %v", source, text, got, want)
				}
				all, wantAll := ours.FindAll(text), theirs.FindAllSubmatchIndex(text, -1)
				if !reflect.DeepEqual(all, wantAll) {
					t.Fatalf("%q on %q: FindAll gave %v, want %v", source, text, all, wantAll)
				}
			}
		}
	})
}

var usual = []struct{ name, source, text string }{
	{"host", `^https?://(?:www\.)?([^/]+)/.*$`, "https://www.example.org/articles/2026/storage-layouts?from=search"},
	{"address", `([\w.]+)@([\w.]+)`, "Please write to orders.desk@example.org before the end of the week"},
	{"date", `(\d{4})-(\d\d)-(\d\d)`, "level=info message=flushed rows=4096 day=2026-09-14 took=12ms"},
	{"words", `(?i)\b(refund|return|cancel)\b`, "The parcel came late, and the box was wet, so I would like to keep it"},
	{"extension", `\.([^.]*)$`, "warehouse/sales/day=2026-09-14/part-00000.snappy.parquet"},
}

func TestUsualPatternsNeedNoSecondSearch(t *testing.T) {
	for _, c := range usual {
		if mustCompile(t, c.source).first([]byte(c.text)) == undecided {
			t.Errorf("%s: the search gave up", c.name)
		}
	}
}

func TestASearchGivesUpBeforeItTakesMuchTimeOrMemory(t *testing.T) {
	text := []byte(strings.Repeat("a", 100_000))
	for source, want := range map[string]bool{`^(a+)+b`: false, `a*b`: false, `(a*)*$`: true, `^(?:(a)|b)*$`: true} {
		compiled := mustCompile(t, source)
		if compiled.first(text) != undecided || len(compiled.quick.retries) > mostRetries {
			t.Errorf("%s: the search went on, with %d retries", source, len(compiled.quick.retries))
		}
		if compiled.Match(text) != want {
			t.Errorf("%s: want %v", source, want)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	for _, c := range usual {
		compiled, text := mustCompile(b, c.source), []byte(c.text)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				compiled.Find(text)
			}
		})
		b.Run(c.name+" by regexp", func(b *testing.B) {
			for b.Loop() {
				compiled.general.FindSubmatchIndex(text)
			}
		})
	}
}
