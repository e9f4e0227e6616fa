package main

import (
	"bytes"
	"encoding/json"
	"io"
	"runtime"
	"sync"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/extrapolation"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/full"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/operations"
	"github.com/scanlab/scanlab/tools/scanlab/internal/bucket"
)

// host connects the core to this machine for one command.
type host struct {
	in        io.Reader
	out, errs io.Writer
	json      bool
	progress  string // The line that the terminal shows now.

	engine *api.Engine
	hooks  api.Hooks
	opened map[string][]store.File
	files  openFiles
	// joined has the paths that each name of several inputs stands for.
	joined map[string][]string
	// objects holds what has been fetched from S3.
	objects *bucket.Cache

	budget    int64
	readLimit store.ReadLimit

	// diskLock is held for each change to the disk that must not run beside the clean-up after a signal.
	diskLock  sync.Mutex
	temporary []string
}

func newHost(in io.Reader, out, errs io.Writer) *host {
	return &host{
		in:     in,
		out:    out,
		errs:   errs,
		opened: map[string][]store.File{},
		joined: map[string][]string{},
		budget: catalog.DefaultBudget,
	}
}

// start makes the engine, once the flags are known.
func (h *host) start() {
	h.limitMemory()
	h.objects = bucket.NewCache(h.budget / 4)
	full.Install()
	extrapolation.Install()
	h.engine = api.NewEngine(operations.All(), h.open, h.budget)
	h.hooks.Workers = runtime.GOMAXPROCS(0)
	if isTerminal(h.errs) {
		h.hooks.Progress = func(p catalog.Progress) { h.showProgress(progressLine(p)) }
	}
}

// call runs an operation.
func (h *host) call(operation string, request any) (result json.RawMessage, err error) {
	text, isText := request.(json.RawMessage)
	if !isText {
		text, err = json.Marshal(request)
	}
	if err != nil {
		return nil, err
	}
	result, failure := h.engine.Call(operation, text, h.hooks)
	h.showProgress("")
	if failure != nil {
		return nil, &failedCall{failure, text}
	}
	return result, nil
}

// show prints a result as JSON if that was asked for, and otherwise through readable.
func show[Result any](h *host, result json.RawMessage, readable func(w io.Writer, r Result)) error {
	if h.json {
		return h.printJSON(result)
	}
	var r Result
	if err := json.Unmarshal(result, &r); err != nil {
		return err
	}
	var text bytes.Buffer
	readable(&text, r)
	return h.print([]byte(escapeLines(text.String())))
}

// report runs an operation and shows its result.
func report[Result any](h *host, operation string, request any, readable func(w io.Writer, r Result)) error {
	result, err := h.call(operation, request)
	if err != nil {
		return err
	}
	return show(h, result, readable)
}

func (h *host) printJSON(result json.RawMessage) error {
	return h.print(append(escapeJSON(result), '\n'))
}

// print cleans up first, since printing to a closed pipe ends the process.
func (h *host) print(text []byte) error {
	h.cleanUp()
	_, err := h.out.Write(text)
	return err
}
