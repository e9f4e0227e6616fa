// Package apitest helps to test operations as a page calls them: through JSON.
package apitest

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/full"
)

func init() { full.Install() }

// NewEngine returns an engine with every format and codec, the basic operations, and these. open may be nil.
func NewEngine(operations []api.Operation, open catalog.Opener) *api.Engine {
	return api.NewEngine(slices.Concat(api.BasicOperations(), operations), open, catalog.DefaultBudget)
}

// Result runs an operation that must succeed, and decodes its result.
func Result[T any](t testing.TB, engine *api.Engine, operation, request string) T {
	t.Helper()
	text, failure := engine.Call(operation, []byte(request), api.Hooks{})
	if failure != nil {
		t.Fatalf("%s %s: %v", operation, request, failure)
	}
	var result T
	if err := json.Unmarshal(text, &result); err != nil {
		t.Fatal(err)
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
