// Package apitest helps to test operations as a page calls them: through JSON.
package apitest

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/extrapolation"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/full"
)

func init() {
	full.Install()
	extrapolation.Install()
}

// NewEngine returns an engine with every format and codec, the basic operations, and these. open may be nil.
func NewEngine(operations []api.Operation, open catalog.Opener) *api.Engine {
	return api.NewEngine(slices.Concat(api.BasicOperations(), operations), open, catalog.DefaultBudget)
}

// Result runs an operation that must succeed, and decodes its result.
func Result[T any](t testing.TB, engine *api.Engine, operation, request string) T {
	t.Helper()
	result, failure := Ask[T](t, engine, operation, json.RawMessage(request))
	if failure != nil {
		t.Fatalf("%s %s: %v", operation, request, failure)
	}
	return result
}

// Failure runs an operation that must fail, and returns its error.
func Failure(t testing.TB, engine *api.Engine, operation, request string) *api.Error {
	t.Helper()
	_, failure := engine.Call(operation, []byte(request), api.Hooks{})
	if failure == nil {
		t.Fatalf("%s %s: got no error", operation, request)
	}
	return failure
}

// Ask runs an operation on a request that is a Go value, and returns its result or its error.
func Ask[T any](t testing.TB, engine *api.Engine, operation string, request any) (result T, failure *api.Error) {
	t.Helper()
	text, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	text, failure = engine.Call(operation, text, api.Hooks{})
	if failure != nil {
		return result, failure
	}
	if err := json.Unmarshal(text, &result); err != nil {
		t.Fatal(err)
	}
	return result, nil
}
