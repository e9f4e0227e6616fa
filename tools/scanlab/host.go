package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"sync"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/catalog"
	"github.com/scanlab/scanlab/core/store"
)

// host connects the core to this machine for one command.
type host struct {
	ballast   []byte
	in        io.Reader
	out, errs io.Writer
	json      bool
	budget    int64
	engine    *api.Engine
	hooks     api.Hooks

	files    openFiles
	progress string

	opened    map[string][]store.File
	readLimit store.ReadLimit

	// diskLock is held for each change that a signal must not interrupt or precede.
	diskLock  sync.Mutex
	temporary []string
}

func (h *host) start(a arguments) (err error) {
	if h.budget = catalog.DefaultBudget; a.has("memory") {
		if h.budget, err = store.ParseSize(a.text("memory")); err != nil || h.budget < 1<<20 {
			return usagef("--memory takes a size of at least 1MiB, such as 4GiB")
		}
	}
	h.limitMemory()
	h.opened = map[string][]store.File{}
	h.json, h.engine = a.has("json"), api.NewEngine(h.open, h.budget)
	if isTerminal(h.errs) {
		h.hooks.Progress = func(p catalog.Progress) { h.showProgress(progressLine(p)) }
	}
	return a.checkNumbers()
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// call runs an operation.
func (h *host) call(operation string, request any) (json.RawMessage, error) {
	text, ok := request.(json.RawMessage)
	if !ok {
		var err error
		if text, err = json.Marshal(request); err != nil {
			return nil, err
		}
	}
	result, failure := h.engine.Call(operation, text, h.hooks)
	if h.showProgress(""); failure != nil {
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

// showWaiting tells a person at a terminal why nothing happens.
func (h *host) showWaiting(reason string) {
	if isTerminal(h.errs) {
		h.showProgress(reason)
	}
}
