//go:build js && wasm

// Package bridge connects a Web Worker to core/api. The worker script
// defines scanlabHost, whose other half is site/src/engine/worker.ts.
package bridge

import (
	"encoding/json"
	"runtime"
	"runtime/debug"

	"github.com/hack-pad/safejs"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// memoryLimit makes the collector work harder well before WebAssembly's 4 GiB, where failure is fatal.
const memoryLimit = catalog.DefaultBudget * 2

// Memory never shrinks, so garbage sets its peak. A large heap is nearly all arrays of numbers,
// which cost the collector little, so it can run early.
const gcPercent = 50

// ballastBytes are allocated and never used, so that the collector does not run too often on a small heap.
const ballastBytes = 8 << 20

var ballast []byte //nolint:unused // It only has to stay reachable.

// host is the worker script's side of the bridge.
type host struct{ safejs.Value }

// Serve starts an engine with these operations, and answers the worker's calls. It never returns.
func Serve(operations []api.Operation) {
	debug.SetMemoryLimit(memoryLimit)
	debug.SetGCPercent(gcPercent)
	// Allocating the ballast starts a collection, and the first one takes as long as all else in the engine's start.
	// So it waits until there has been one.
	runtime.AddCleanup(new(*byte), func(size int) { ballast = make([]byte, size) }, ballastBytes)
	if err := connect(operations); err != nil {
		panic(err)
	}
	select {}
}

func connect(operations []api.Operation) error {
	value, err := safejs.Global().Get("scanlabHost")
	if err != nil {
		return err
	}
	h := host{value}
	var translations map[string]string
	if err := h.ask(&translations, "messages"); err != nil {
		return err
	}
	phrase.Use(translations)

	engine = api.NewEngine(operations, h.open, catalog.DefaultBudget)
	hooks = api.Hooks{Progress: h.progress, Create: h.create}
	// Control goes back to JavaScript only when no goroutine can run, so an empty call lets the collector catch up.
	collect, err := safejs.FuncOf(func(safejs.Value, []safejs.Value) any { return nil })
	if err != nil {
		return err
	}
	return h.Set("collect", collect)
}

func (h host) progress(p catalog.Progress) {
	if text, err := json.Marshal(p); err == nil {
		_, _ = h.Call("progress", string(text)) // A lost report does the work no harm.
	}
}

// ask calls a method of the host that answers in JSON.
func (h host) ask(answer any, method string, args ...any) error {
	value, err := h.Call(method, args...)
	if err != nil {
		return err
	}
	text, err := value.String()
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), answer)
}
