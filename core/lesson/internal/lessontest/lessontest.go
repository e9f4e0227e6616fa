// Package lessontest holds the checks that the tests of several lessons share.
package lessontest

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

// Equal reports a figure that is not the one wanted.
func Equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Blames checks that a request fails, with this field at fault and these words in the message.
func Blames(t *testing.T, engine *api.Engine, operation, request, field, words string) {
	t.Helper()
	failure := apitest.Failure(t, engine, operation, request)
	if failure.Field != field || !strings.Contains(failure.Message, words) {
		t.Errorf("%s %s gave %+v, want %q in %s", operation, request, *failure, words, field)
	}
}

func engineWith(operations []api.Operation, file store.File) *api.Engine {
	return apitest.NewEngine(operations, func(string) ([]store.File, error) { return []store.File{file}, nil })
}

// OpensOnAnyTable checks that an operation needs no more than an input, whatever its columns.
func OpensOnAnyTable(t *testing.T, operations []api.Operation, operation string) {
	t.Helper()
	rapid.Check(t, func(t *rapid.T) {
		rows := tabletest.Table(t, 30)
		spec := tabletest.Must(layout.Parse("parquet", rows.Schema))
		file := tabletest.Must(layout.Build(rows.View(), spec, 1<<30, nil)).Files[0].File
		text, failure := engineWith(operations, file).Call(operation, []byte(`{"input": "own"}`), api.Hooks{})
		if failure != nil {
			t.Fatalf("%v: %v", rows.Schema, failure)
		}
		if bytes.Contains(text, []byte(`":null`)) || bytes.Contains(text, []byte(`"agree":false`)) {
			t.Fatalf("%v gave %s", rows.Schema, text)
		}
	})
}

// OnFile runs an operation that must succeed on a file with this text. fields holds the rest of the request.
func OnFile[T any](t *testing.T, operations []api.Operation, operation, csv, fields string) T {
	t.Helper()
	engine := engineWith(operations, store.File{Path: "own.csv", Blob: store.Bytes(csv)})
	return apitest.Result[T](t, engine, operation, requestFor("own.csv", fields))
}

func requestFor(input, fields string) string {
	if fields != "" {
		fields = ", " + fields
	}
	return fmt.Sprintf(`{"input": %q%s}`, input, fields)
}

// TakesOddFiles checks that an operation works on a usual file, and that on odd ones it works or says what the file lacks.
func TakesOddFiles(t *testing.T, operations []api.Operation, operation, fields string) {
	t.Helper()
	const usual = "day,city,price\n2026-01-01,bay,1.5\n2026-01-02,\"a;b\",\n2026-01-02,bay,7\n"
	OnFile[any](t, operations, operation, usual, fields)
	for name, text := range map[string]string{
		"empty.csv": "a,b\n",
		"words.csv": "word\none\n",
		"nulls.csv": "a,b\n,\n,\n",
		"odd.jsonl": `{"a;b": 1, "input": {"x": [1]}, "shuffle": 1e308}` + "\n" + `{"a;b": 2, "shuffle": -1e308}`,
	} {
		engine := engineWith(operations, store.File{Path: name, Blob: store.Bytes(text)})
		_, failure := engine.Call(operation, []byte(requestFor(name, fields)), api.Hooks{})
		if failure != nil && failure.Field != "input" && failure.Field != "column" {
			t.Errorf("%s %s on %s: %+v", operation, fields, name, *failure)
		}
	}
}

// BenchmarkFirstPicture times a request on an engine that has nothing cached.
func BenchmarkFirstPicture(b *testing.B, operations []api.Operation, operation, request string) {
	b.Helper()
	for b.Loop() {
		apitest.Result[struct{}](b, apitest.NewEngine(operations, nil), operation, request)
	}
}
