// Package api is the one door to the core: a named operation takes a JSON
// request and gives a JSON result. The pages, the JS API and the command all
// come through it, and the TypeScript types are generated from its Go types.
package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"reflect"
	"slices"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/lean"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Engine answers calls, one at a time. It keeps only caches between them.
type Engine struct {
	catalog *catalog.Catalog
}

// NewEngine returns an engine that finds inputs through open, and keeps its
// tables and layouts within budget bytes.
func NewEngine(open catalog.Opener, budget int64) *Engine {
	return &Engine{catalog: catalog.New(open, budget)}
}

// Hooks connect one call to its host. Each may be nil.
type Hooks struct {
	// Progress hears of long work, at most about 20 times a second.
	Progress func(catalog.Progress)
	// Create takes a file that the call produces. The path is relative, and slash-separated.
	Create func(path string) (io.WriteCloser, error)
	// Spill gives room outside memory, with which a write can sort a table of any size.
	Spill layout.Spill
}

// call is what an operation works with.
type call struct {
	*catalog.Job
	create layout.Create
	spill  layout.Spill
}

// Operation describes an operation, for generating types and help.
type Operation struct {
	Name, Summary   string
	Request, Result reflect.Type
	run             func(*call, []byte) (any, error)
}

var operations = map[string]Operation{}

// register adds an operation to all but the lean build. Each file registers its own, from init.
func register[Request, Result any](name, summary string, run func(*call, Request) (Result, error)) {
	if !lean.Build {
		registerBasic(name, summary, run)
	}
}

// registerBasic adds an operation that the lean build has too.
func registerBasic[Request, Result any](name, summary string, run func(*call, Request) (Result, error)) {
	operations[name] = Operation{name, summary, reflect.TypeFor[Request](), reflect.TypeFor[Result](),
		func(c *call, text []byte) (any, error) {
			var request Request
			if err := decode(text, &request); err != nil {
				return nil, err
			}
			return run(c, request)
		}}
}

func decode(text []byte, request any) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(request)
	var wrongType *json.UnmarshalTypeError
	switch {
	case errors.As(err, &wrongType) && wrongType.Field != "":
		return inField(wrongType.Field, phrase.Errorf("%s can't be %s", wrongType.Field, wrongType.Value))
	case err != nil:
		return phrase.Errorf("the request is not valid: %w", err)
	case decoder.More():
		return phrase.Errorf("the request has text after its JSON object")
	}
	return nil
}

// Operations lists every operation, by name.
func Operations() []Operation {
	var list []Operation
	for _, name := range slices.Sorted(maps.Keys(operations)) {
		list = append(list, operations[name])
	}
	return list
}

// Call runs an operation, and returns its result as JSON.
func (e *Engine) Call(name string, request []byte, hooks Hooks) (result []byte, failure *Error) {
	op, ok := operations[name]
	if !ok && lean.Build {
		return nil, &Error{Missing: true}
	} else if !ok {
		return nil, unknownOperation(name)
	}
	// A fault in one call must not take down the worker that serves a whole page.
	defer func() {
		if fault := recover(); fault == (lean.Missing{}) {
			result, failure = nil, &Error{Missing: true}
		} else if fault != nil {
			result, failure = nil, &Error{Message: phrase.F("Scanlab failed on this request, which is a fault of its own: %v", fault)}
		}
	}()
	value, err := op.run(&call{e.catalog.Start(hooks.Progress), hooks.Create, hooks.Spill}, request)
	if err != nil {
		return nil, asError(err)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, asError(err)
	}
	return bytes.TrimSpace(out.Bytes()), nil
}

func unknownOperation(name string) *Error {
	if near := phrase.Nearest(name, slices.Sorted(maps.Keys(operations))); near != "" {
		return &Error{Message: phrase.F("there is no operation %q; did you mean %q?", name, near)}
	}
	return &Error{Message: phrase.F("there is no operation %q", name)}
}
