package main

import (
	"strings"
	"testing"
)

// editionOf writes some sources in an empty folder, and renders them in one language.
func editionOf(t *testing.T, in language, files map[string]string) (*edition, map[string]*page) {
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := writeFile(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	e, err := readEdition(in)
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]*page{}
	for _, p := range e.Pages {
		if err := e.render(p); err != nil {
			t.Fatal(err)
		}
		pages[p.Path] = p
	}
	return e, pages
}

var course = map[string]string{
	"site/lessons/README.md": "# Lessons\n\n<!-- contents -->\n",
	"site/lessons/a.md": "---\npart: Trees\norder: 2\n---\n# Tall\n\n" +
		"[x](../docs/sql.md#limits) [y](glossary:page) [z](gone.md)\n\n<scanlab-height></scanlab-height>\n",
	"site/lessons/b.md":            "---\npart: Trees\norder: 1\n---\n# Wide\n",
	"site/lessons/b.zh.md":         "# 宽\n",
	"site/docs/sql.md":             "# SQL\n",
	"assets/glossary/trees.md":     "## Page {#page}\n\nA [unit](glossary:page) of reading.\n",
	"assets/messages/zh/some.json": `{"Trees": "树"}`,
}

func TestLinksLeadToPagesAndTerms(t *testing.T) {
	e, pages := editionOf(t, languages[0], course)
	body := string(pages["lessons/a.html"].Body)
	for _, want := range []string{
		`href="../docs/sql.html#limits"`,
		`href="../glossary.html#page" title="A unit of reading."`,
		"\n<scanlab-height>",
	} {
		if !strings.Contains(body, want) {
			t.Errorf("missing %s in\n%s", want, body)
		}
	}
	if len(e.broken) != 1 || !strings.Contains(e.broken[0].Error(), "gone.md") {
		t.Errorf("broken links: %v", e.broken)
	}
}

func TestAnEditionFallsBackOnTheEnglish(t *testing.T) {
	e, pages := editionOf(t, languages[1], course)
	contents := string(pages["lessons/index.html"].Body)
	part := strings.Index(contents, "树")
	first := strings.Index(contents, "宽")
	second := strings.Index(contents, "Tall")
	if part < 0 || first < part || second < first {
		t.Errorf("contents out of order:\n%s", contents)
	}
	if v := e.view(pages["lessons/b.html"]); v.Tag != "zh-Hans" || v.Next.Tag != "en" || v.Previous != nil || v.Root != "../../" {
		t.Errorf("got %+v", v)
	}
}
