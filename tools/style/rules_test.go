package main

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
)

func TestOnlyFoldedStatementsAreFaults(t *testing.T) {
	for statement, want := range map[string]string{
		"if err := f(); err != nil {}":      "",
		"if x.y, err = f(); err != nil {}":  "",
		"if v, ok := m[k]; ok {}":           "",
		"switch v := x.(type) {}":           "",
		"a, b = b, a":                       "",
		"a, b, c := f()":                    "",
		"if x = f(); x > 0 {}":              hiddenWork,
		"if n++; n > 9 {}":                  hiddenWork,
		"if a, b := f(), g(); a > b {}":     hiddenWork,
		"if x, err = f(); y {}":             hiddenWork,
		"if a {} else if f(); b {}":         hiddenWork,
		"switch n += 2; {}":                 hiddenWork,
		"a, b, c = 1, 2, 3":                 manyValues,
		"const a, b, c = 1, 2, 3":           manyValues,
		"for a, b, c := 1, 2, 3; a < b; {}": manyValues,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p\nfunc _() {"+statement+"}", 0)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, f := range check(file) {
			got += f.message
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", statement, got, want)
		}
	}
}

func TestALineIsMeasuredInColumns(t *testing.T) {
	lines := []string{strings.Repeat("é", 140), strings.Repeat("x", 141), "\t" + strings.Repeat("x", 137)}
	if got := longLines(strings.Join(lines, "\n")); !slices.Equal(got, []int{2, 3}) {
		t.Errorf("the long lines are %v", got)
	}
}
