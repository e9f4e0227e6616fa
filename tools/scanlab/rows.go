package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/advanced"
)

// exitClosedPipe is the code that a shell reports for a command that a closed pipe has ended.
const exitClosedPipe = 128 + int(syscall.SIGPIPE)

// printRows writes an answer to standard output while the query runs. All else goes to standard error.
func (h *host) printRows(query api.QueryRequest, format string) error {
	isBinary := format == "arrow" || format == "parquet"
	switch {
	case !slices.Contains(advanced.RowFormats, format):
		return usagef("--format takes one of %s", strings.Join(advanced.RowFormats, ", "))
	case h.json:
		return usagef("--format prints only rows, and --json prints the whole result; give one of them")
	case isBinary && isTerminal(h.out):
		return usagef("%s is binary, so it is not printed to a terminal; send it to a file with >, or to a program with |", format)
	}
	// A closed pipe then gives an error, so that temporary files are still removed.
	signal.Ignore(syscall.SIGPIPE)
	out := &rowOutput{Writer: h.out, escapes: isTerminal(h.out)}
	if out.escapes {
		h.hooks.Progress = nil
	}
	h.hooks.Create = func(string) (io.WriteCloser, error) { return out, nil }
	result, err := h.call("rows", advanced.RowsRequest{QueryRequest: query, Format: format})
	if errors.Is(out.failure, syscall.EPIPE) || errors.Is(out.failure, os.ErrClosed) {
		return exitError{code: exitClosedPipe}
	}
	if err != nil {
		return err
	}
	var written advanced.RowsWritten
	if err := json.Unmarshal(result, &written); err != nil {
		return err
	}
	printFacts(h.errs, written.Cautions)
	return nil
}

// rowOutput is standard output. On a terminal it escapes control characters, a line at a time.
type rowOutput struct {
	io.Writer
	escapes bool
	line    []byte // The start of a line whose end has yet to come.
	failure error
}

func (o *rowOutput) Write(p []byte) (int, error) {
	ready := p
	if o.escapes {
		o.line = append(o.line, p...)
		whole := bytes.LastIndexByte(o.line, '\n') + 1
		ready = []byte(escapeLines(string(o.line[:whole])))
		o.line = o.line[whole:]
	}
	if o.failure == nil {
		_, o.failure = o.Writer.Write(ready)
	}
	return len(p), o.failure
}

func (o *rowOutput) Close() error { return o.failure }
