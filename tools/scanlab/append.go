package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/scanlab/scanlab/core/api/advanced"
	"github.com/scanlab/scanlab/core/engine/format/segments"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

func (h *host) appendCommand() *cobra.Command {
	command := newCommand("append INPUT FILE",
		"Add the input's rows to a segments file, leaving its bytes as they are", completeInput, completeFiles)
	var request advanced.AppendRequest
	flagSet{command}.input(h, &request.Input)
	command.RunE = func(_ *cobra.Command, operands []string) error {
		request.Input.Input = operands[0]
		request.To = operands[1]
		return h.appendRows(request)
	}
	return command
}

func (h *host) appendRows(request advanced.AppendRequest) error {
	if err := h.checkAppendTarget(request); err != nil {
		return err
	}
	unlock, err := h.lockFile(request.To)
	if err != nil {
		return err
	}
	defer unlock()

	h.hooks.Create = func(string) (io.WriteCloser, error) { return h.extend(request.To) }
	result, err := h.call("append", request)
	if err != nil {
		return err
	}
	return show(h, result, func(w io.Writer, r advanced.Appended) { printAppended(w, request.To, r) })
}

func (h *host) checkAppendTarget(request advanced.AppendRequest) error {
	info, err := os.Stat(request.To)
	if err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file on this machine; name one segments file, which write makes with --layout segments", request.To)
	}
	place, err := realPath(request.To)
	if err != nil {
		return err
	}
	found, err := h.findOverlap(request.Input.Input, place)
	if found == outputInInput {
		return fmt.Errorf("%s is inside the input %s, so its own rows would be added again; name only the new rows",
			request.To, request.Input.Input)
	}
	return err
}

// extension adds one part to the end of a segments file. After a failure it is removed again.
type extension struct {
	file   *os.File
	size   int64 // Before the append.
	unlock func()
	// last holds the newest bytes. The part's trailer must reach the disk after all the others,
	// so that a power cut can't leave it after bytes that are missing.
	last    []byte
	failure error
}

// extend opens a file that the core has read. A signal waits until it is closed.
func (h *host) extend(path string) (io.WriteCloser, error) {
	read, ok := h.opened[path][0].Blob.(*diskFile)
	if !ok || !isUnchanged(path, read.listed) {
		return nil, fmt.Errorf("%s changed while it was being read, so nothing was added", path)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	_, err = file.Seek(0, io.SeekEnd)
	h.diskLock.Lock()
	return &extension{file: file, size: read.Size(), unlock: h.diskLock.Unlock, failure: err}, nil
}

func (e *extension) Write(p []byte) (int, error) {
	const trailer = int(segments.TrailerBytes)
	fromLast := min(len(e.last), max(0, len(e.last)+len(p)-trailer))
	fromNew := max(0, len(p)-trailer)
	e.write(e.last[:fromLast])
	e.write(p[:fromNew])
	e.last = slices.Concat(e.last[fromLast:], p[fromNew:])
	return len(p), e.failure
}

func (e *extension) write(p []byte) {
	if e.failure == nil {
		_, e.failure = e.file.Write(p)
	}
}

func (e *extension) Close() error {
	defer e.unlock()
	e.failure = cmp.Or(e.failure, e.file.Sync())
	e.write(e.last)
	e.failure = cmp.Or(e.failure, e.file.Sync())
	if e.failure != nil {
		return errors.Join(e.failure, e.file.Truncate(e.size), e.file.Close())
	}
	return e.file.Close()
}

func printAppended(w io.Writer, path string, r advanced.Appended) {
	say(w, "Added %s to %s, in %s. ", phrase.N(r.Added, "%s row", "%s rows"), plain(path), phrase.Bytes(r.Bytes))
	say(w, "It now has %s, in %s of %s.\n",
		phrase.N(r.Rows, "%s row", "%s rows"), phrase.N(r.Slots, "%s block", "%s blocks"), phrase.Count(r.BlockRows))
	printFacts(w, r.Cautions)
}
