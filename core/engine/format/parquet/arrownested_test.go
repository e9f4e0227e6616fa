// These tests are native only, for the reason in arrow_test.go.
//go:build !wasm

package parquet

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// nestedFromArrow returns the JSON of a list, a struct or a map that arrow-go has assembled.
func nestedFromArrow(shape *types.Shape, a arrow.Array, i int) string {
	asJSON := func(field int, a arrow.Array, i int) string {
		t := shape.Fields[field].Type
		return string(vector.Of(t, fromArrow(t, a, i)).AppendJSON(nil, 0))
	}
	member := func(key, value string) string { return string(jsontext.AppendString(nil, key)) + ":" + value }
	var parts []string
	switch a := a.(type) {
	case *array.Struct:
		for f, field := range shape.Fields {
			parts = append(parts, member(field.Name, asJSON(f, a.Field(f), i)))
		}
	case *array.Map:
		key := shape.Fields[0].Type
		for at, end := a.ValueOffsets(i); at < end; at++ {
			parts = append(parts, member(key.Format(fromArrow(key, a.Keys(), int(at))), asJSON(1, a.Items(), int(at))))
		}
	case *array.List:
		for at, end := a.ValueOffsets(i); at < end; at++ {
			parts = append(parts, asJSON(0, a.ListValues(), int(at)))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func TestPublicNestedFilesReadAsArrowReadsThem(t *testing.T) {
	if len(publicFiles()) == 0 {
		t.Skip("there is no folder shared/parquet-testing beside the repository")
	}
	for _, path := range publicFiles() {
		file := store.Bytes(tabletest.Must(os.ReadFile(path)))
		if !slices.ContainsFunc(mustOpen(file).schema, func(f types.Field) bool { return f.Type.Shape != nil }) {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			ours := tabletest.Must(sourcetest.Read(Format{}, file)).View()
			if filepath.Base(path) == "old_list_structure.parquet" {
				// arrow-go takes the inner list for a struct; pyarrow and the format's rules do not.
				if got := tabletest.Rows(ours)[0][0].Bytes; got != "[[1,2],[3,4]]" {
					t.Errorf("got %s", got)
				}
			} else if diff := tabletest.Diff(ours, readWithArrow(t, file, ours.Schema).View()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestArrowReadsOurNestedColumns(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rows, file := drawNestedFile(r)
		if diff := tabletest.Diff(readWithArrow(t, file, rows.Schema).View(), rows); diff != "" {
			r.Fatal(diff)
		}
	})
}

func TestArrowReadsRequiredNestedFields(t *testing.T) {
	rows := declaredNestedRows()
	file := rewrite(Format{}, write(rows, 2, source.Options{}))
	if diff := tabletest.Diff(readWithArrow(t, file, rows.Schema).View(), rows); diff != "" {
		t.Error(diff)
	}
}
