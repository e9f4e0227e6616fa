package catalog_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"testing"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// numbered returns a CSV file of n rows, whose ids count from 0.
func numbered(n int) store.Bytes {
	text := []byte("id,kind,note\n")
	for id := range n {
		text = fmt.Appendf(text, "%d,k%d,note %d\n", id, id%3, id*7919%100_003)
	}
	return text
}

// start begins a job whose inputs are the files of a map.
func start(files map[string]store.Bytes, budget int64) *catalog.Job {
	open := func(name string) ([]store.File, error) {
		return []store.File{{Path: name, Blob: files[name]}}, nil
	}
	return catalog.New(open, budget).Start(nil)
}

func ids(rows *table.Table) []int64 {
	var v vector.Vector
	rows.View().Read(0, &v)
	return v.Ints
}

func TestLinesThatMeanOneLayoutShareItsFiles(t *testing.T) {
	j := start(nil, catalog.DefaultBudget)
	recipe := catalog.Recipe{Input: "sample:meters"}
	built := tabletest.Must(j.Build(recipe, "parquet"))
	for line, same := range map[string]bool{"PARQUET codec=snappy": true, "": true, catalog.InPlace: true, "parquet codec=none": false} {
		if (tabletest.Must(j.Build(recipe, line)) == built) != same {
			t.Errorf("%q shares the default files: %t", line, !same)
		}
	}
}

func TestAForgottenNameStandsForNewBytes(t *testing.T) {
	files := map[string]store.Bytes{"a.csv": numbered(10), "b.csv": numbered(10)}
	j := start(files, catalog.DefaultBudget)
	a, b := catalog.Recipe{Input: "a.csv"}, catalog.Recipe{Input: "b.csv"}
	rowsOf := func(r catalog.Recipe) int64 { return tabletest.Must(j.Build(r, "parquet")).Data.Rows() }
	rowsOf(a)
	rowsOf(b)
	files["a.csv"], files["b.csv"] = numbered(20), numbered(20)
	j.Forget("a.csv")
	if rowsOf(a) != 20 || rowsOf(b) != 10 {
		t.Errorf("the forgotten input has %d rows, want 20; the other has %d, want 10", rowsOf(a), rowsOf(b))
	}
}

func TestASampleIsPartOfALargerOneAndScalesItsLayouts(t *testing.T) {
	j := start(map[string]store.Bytes{"a.csv": numbered(20_000)}, catalog.DefaultBudget)
	small := catalog.Recipe{Input: "a.csv", Sample: 2000}
	picked := ids(tabletest.Must(j.Table(small)))
	if len(picked) < 1800 || len(picked) > 2200 || picked[len(picked)-1] < 19_000 {
		t.Fatalf("the sample has %d rows, up to id %d", len(picked), picked[len(picked)-1])
	}
	larger := ids(tabletest.Must(j.Table(catalog.Recipe{Input: "a.csv", Sample: 5000})))
	for _, id := range picked {
		if _, found := slices.BinarySearch(larger, id); !found {
			t.Fatalf("id %d is only in the smaller sample", id)
		}
	}
	// The whole table would make three files, of which the last is about half full.
	model := tabletest.Must(j.Build(small, "parquet filerows=8000"))
	if model.Share != 0.1 || len(model.Data.Files) != 3 {
		t.Errorf("the model has a share of %v, and %d files", model.Share, len(model.Data.Files))
	}
	if _, err := j.Build(small, catalog.InPlace); err == nil {
		t.Error("the input's own files were given for a sample")
	}
}

// folder collects written files by their paths.
type folder map[string]*bytes.Buffer

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

func (f folder) create(path string) (io.WriteCloser, error) {
	f[path] = new(bytes.Buffer)
	return unclosed{f[path]}, nil
}

func TestAStreamedWriteEqualsABuiltOne(t *testing.T) {
	const rows, smallBudget = 60_000, 1 << 20
	files := map[string]store.Bytes{"a.csv": numbered(rows)}
	recipe := catalog.Recipe{Input: "a.csv"}
	roomy, tight := start(files, catalog.DefaultBudget), start(files, smallBudget)
	var tooLarge *store.OverBudget
	if _, err := tight.Table(recipe); !errors.As(err, &tooLarge) {
		t.Fatalf("loading the table within the small budget gave %v", err)
	}
	spill := layout.SpillTo(func() (layout.Scratch, error) { return new(store.Buffer), nil })
	for _, line := range []string{"csv filerows=25000", "parquet rowgroup=4000", "csv partition=kind sort=note"} {
		spec := tabletest.Must(roomy.Parse(recipe, line))
		write := func(j *catalog.Job) folder {
			written := folder{}
			if n, err := j.Write(recipe, spec, written.create, spill); err != nil || n != rows {
				t.Fatalf("%s: wrote %d rows, with the error %v", line, n, err)
			}
			return written
		}
		ways := map[string]folder{"streamed": write(tight), "from the table": write(roomy)}
		want := folder{}
		if err := tabletest.Must(roomy.Build(recipe, line)).Export(want.create); err != nil {
			t.Fatal(err)
		}
		ways["from the cache"] = write(roomy)
		for way, got := range ways {
			if !maps.EqualFunc(got, want, func(a, b *bytes.Buffer) bool { return bytes.Equal(a.Bytes(), b.Bytes()) }) {
				t.Errorf("%s: the files written %s differ from the built ones", line, way)
			}
		}
	}
	sorted := tabletest.Must(tight.Parse(recipe, "csv sort=note"))
	if _, err := tight.Write(recipe, sorted, folder{}.create, nil); !errors.As(err, &tooLarge) {
		t.Errorf("a sort past the budget, with nowhere to spill, gave %v", err)
	}
}
