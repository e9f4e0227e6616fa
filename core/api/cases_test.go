package api_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/store"
)

func TestAwkwardFilesGiveTheRightAnswerInEveryFormat(t *testing.T) {
	for _, set := range []string{"cases", "more-cases", "other-writers"} {
		t.Run(set, func(t *testing.T) { checkCases(t, filepath.Join("../testdata", set)) })
	}
}

func TestPublicFilesGiveTheRightAnswerInEveryFormat(t *testing.T) {
	for _, set := range []string{"parquet-testing", "orc-examples"} {
		t.Run(set, func(t *testing.T) {
			folder := filepath.Join("../../../shared", set)
			if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
				t.Skipf("these public test files are not in %s", folder)
			}
			checkCases(t, folder)
		})
	}
}

// openIn opens the files and folders that lie in a folder.
func openIn(folder string) catalog.Opener {
	return func(name string) (files []store.File, err error) {
		root := filepath.Join(folder, name)
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			relative := name
			if path != root {
				relative = filepath.ToSlash(path[len(root)+1:])
			}
			content, err := os.ReadFile(path)
			files = append(files, store.File{Path: relative, Blob: store.Bytes(content)})
			return err
		})
		return files, err
	}
}

func checkCases(t *testing.T, folder string) {
	var cases []struct {
		Name, Input, SQL string
		Rows             [][]*string
	}
	list, err := os.ReadFile(filepath.Join(folder, "cases.json"))
	if err := errors.Join(err, json.Unmarshal(list, &cases)); err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	engine := apitest.NewEngine(nil, openIn(folder))
	layouts := []string{""}
	for _, d := range format.All {
		layouts = append(layouts, d.Name)
	}
	for _, c := range cases {
		for _, layout := range layouts {
			request, _ := json.Marshal(map[string]string{"input": c.Input, "sql": c.SQL, "layout": layout})
			answer, failure := engine.Call("query", request, api.Hooks{})
			var got api.QueryResult
			if failure != nil {
				t.Errorf("%s as %q: %s", c.Name, layout, failure.Message)
			} else if err := json.Unmarshal(answer, &got); err != nil || !sameAnswer(got, c.Rows) {
				rows, _ := json.Marshal(got.Rows)
				want, _ := json.Marshal(c.Rows)
				t.Errorf("%s as %q:\n got %.600s\nwant %.600s", c.Name, layout, rows, want)
			}
		}
	}
}

// sameAnswer compares floats by value, and all else as text.
func sameAnswer(got api.QueryResult, want [][]*string) bool {
	return slices.EqualFunc(got.Rows, want, func(a, b []*string) bool {
		column := -1
		return slices.EqualFunc(a, b, func(a, b *string) bool {
			column++
			if a == nil || b == nil || *a == *b {
				return (a == nil) == (b == nil)
			}
			x, errX := strconv.ParseFloat(*a, 64)
			y, errY := strconv.ParseFloat(*b, 64)
			return strings.HasPrefix(got.Columns[column].Type, "float") && errX == nil && errY == nil && math.Abs(x-y) <= 1e-6*math.Abs(y)
		})
	})
}

func TestAnAnswerSaysWhatWasLeftOutAndAnAmbiguityOffersChoices(t *testing.T) {
	engine := apitest.NewEngine(nil, func(string) ([]store.File, error) {
		return []store.File{{Path: "a.csv", Blob: store.Bytes("Visits\n\nday,n\n03/04/2026,1\n")}}, nil
	})
	_, failure := engine.Call("describe", []byte(`{"input":"a"}`), api.Hooks{})
	if failure == nil || !slices.Contains(failure.Choices, "dates=dmy") {
		t.Fatalf("an ambiguous date gives %+v", failure)
	}
	_, failure = engine.Call("describe", []byte(`{"input":"a","read":"dates=x"}`), api.Hooks{})
	if failure == nil || failure.Field != "read" {
		t.Errorf("a bad option gives %+v", failure)
	}
	answer, failure := engine.Call("query", []byte(`{"input":"a","read":"dates=dmy","sql":"SELECT day FROM t"}`), api.Hooks{})
	text := string(answer)
	if !strings.Contains(text, `[["2026-04-03"]]`) || !strings.Contains(text, "1 title line") {
		t.Errorf("got %s, %v", answer, failure)
	}
}
