package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// term is an entry of the glossary: a heading "## Name {#id}" and the text below it.
type term struct{ markdown, definition string }

var (
	termHeading = regexp.MustCompile(`(?m)^## .*\{#([a-z0-9-]+)\}\s*$`)
	inlineLink  = regexp.MustCompile(`\[([^]]*)\]\([^)]*\)`)
)

func readGlossary(in language) (map[string]term, error) {
	terms := map[string]term{}
	for _, edition := range []language{languages[0], in} {
		for _, source := range originals("assets/glossary") {
			text, _, err := readTranslated(source, edition)
			if err != nil {
				return nil, err
			}
			maps.Copy(terms, parseTerms(text))
		}
	}
	return terms, nil
}

func parseTerms(text string) map[string]term {
	terms := map[string]term{}
	for _, at := range slices.Backward(termHeading.FindAllStringSubmatchIndex(text, -1)) {
		start, end := at[0], at[1]
		id := text[at[2]:at[3]]
		first, _, _ := strings.Cut(strings.TrimSpace(text[end:]), "\n\n")
		plain := strings.NewReplacer("\n", " ", "`", "", "**", "").Replace(inlineLink.ReplaceAllString(first, "$1"))
		terms[id] = term{markdown: text[start:], definition: plain}
		text = text[:start]
	}
	return terms
}

func glossaryMarkdown(terms map[string]term) string {
	var out strings.Builder
	for _, id := range slices.Sorted(maps.Keys(terms)) {
		out.WriteString(terms[id].markdown + "\n\n")
	}
	return out.String()
}
