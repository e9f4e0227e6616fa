package main

import (
	"slices"
	"testing"
)

func TestSentencesAreFoundInGoAndTypeScript(t *testing.T) {
	fromGo, err := inGo(`package p; var _ = phrase.F("%s of " + "%s", "no", phrase.N(1, "%s row", "%s rows"), fmt.Sprintf("no"))`)
	if err != nil {
		t.Fatal(err)
	}
	fromScript, _ := inScript("split(\"no\"); t(\n\"Say \\\"{x}\\\"\", {x}); t('a ' +\n '\"b\"')")
	var got []string
	for _, s := range append(fromGo, fromScript...) {
		got = append(got, s.text)
	}
	if want := []string{"%s of %s", "%s row", "%s rows", `Say "{x}"`, `a "b"`}; !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
}

func TestATranslationMustKeepItsPlaceholders(t *testing.T) {
	for _, c := range []struct {
		sentence
		translation string
		want        bool
	}{
		{sentence{"%s of %d", verbs}, "%[2]d 中的 %[1]s", true},
		{sentence{"%s of %d", verbs}, "%d 中的 %s", false},
		{sentence{"%s of %s", verbs}, "%s", false},
		{sentence{"{a} of {b}", names}, "{b} 中的 {a}", true},
		{sentence{"{a} of {b}", names}, "{a}", false},
	} {
		if c.accepts(c.translation) != c.want {
			t.Errorf("%q for %q: want %v", c.translation, c.text, c.want)
		}
	}
}
