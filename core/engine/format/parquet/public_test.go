// These tests are native only, for the reason in arrow_test.go.
//go:build !wasm

package parquet

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// publicFiles lists the files of the Apache Parquet project's test set, and our own awkward cases, where they lie beside the repository.
func publicFiles() []string {
	paths := tabletest.Must(filepath.Glob("../../../../../shared/*/*.parquet"))
	return slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "hard-inputs") })
}

// beyondArrowGo lists the files that arrow-go fails on. Their values are checked against pyarrow's, by make interop.
var beyondArrowGo = []string{
	"int96_far_dates", "int96_from_spark", "datapage_v2_empty_datapage.snappy", "hadoop_lz4_compressed", "unknown-logical-type",
	"int96", "legacy_calendar", "spark_legacy_dates",
}

// readFlat returns the columns of a file that are not nested.
func readFlat(t *testing.T, f *file) table.View {
	var request source.Request
	var schema types.Schema
	for column, n := range f.root.children {
		if n.flat() != nil {
			request.Columns, schema = append(request.Columns, column), append(schema, f.schema[column])
		}
	}
	b, batch := table.NewBuilder(schema, 0), vector.NewBatch(len(schema))
	for request.Group = range f.groups {
		rows, _ := scanRows(t, f, request)
		rows.ReadAll(batch)
		tabletest.Must(0, b.Append(batch))
	}
	return b.Table().View()
}

func TestPublicFilesReadAsArrowReadsThem(t *testing.T) {
	if len(publicFiles()) == 0 {
		t.Skip("there is no folder shared/parquet-testing beside the repository")
	}
	for _, path := range publicFiles() {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file := store.Bytes(tabletest.Must(os.ReadFile(path)))
			f, err := open(store.Unmetered(file))
			if err != nil {
				t.Fatal(err)
			}
			ours := readFlat(t, f)
			if err := sourcetest.CheckSpans(Format{}, file); err != nil {
				t.Error(err)
			}
			if len(ours.Schema) == 0 {
				return
			}
			checkSkipping(t, file, ours)
			if slices.Contains(beyondArrowGo, strings.TrimSuffix(filepath.Base(path), ".parquet")) {
				return
			}
			if diff := tabletest.Diff(ours, readWithArrow(t, file, ours.Schema).View()); diff != "" {
				t.Error(diff)
			}
		})
	}
}
