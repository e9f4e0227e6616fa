package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/format/segments"
	"github.com/scanlab/scanlab/core/phrase"
	"github.com/scanlab/scanlab/core/store"
)

func init() {
	commands = append(commands, command{"append", "INPUT FILE", "Add the input's rows to a segments file, leaving its bytes as they are", inputFlags, runAppend})
}

func runAppend(h *host, a arguments) error {
	return h.appendRows(api.AppendRequest{Input: a.input(), To: a.operands[1]})
}

func (h *host) appendRows(request api.AppendRequest) error {
	if err := h.checkAppendTarget(request); err != nil {
		return err
	}
	unlock, err := h.lockFile(request.To)
	if err != nil {
		return err
	}
	defer unlock()

	var added heldBytes
	h.hooks.Create = func(string) (io.WriteCloser, error) { return &added, nil }
	result, err := h.call("append", request)
	if err != nil {
		return err
	}
	var appended api.Appended
	if err := json.Unmarshal(result, &appended); err != nil {
		return err
	}
	if err := h.extend(request.To, appended.Offset, &added.Buffer); err != nil {
		return err
	}
	return show(h, result, func(w io.Writer, r api.Appended) { printAppended(w, request.To, r) })
}

func (h *host) checkAppendTarget(request api.AppendRequest) error {
	if info, err := os.Stat(request.To); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file on this machine; name one segments file, which write makes with --layout segments", request.To)
	}
	place, err := realPath(request.To)
	if err != nil {
		return err
	}
	found, err := h.findOverlap(request.Input.Input, place)
	if found == outputInInput {
		return fmt.Errorf("%s is inside the input %s, so its own rows would be added again; name only the new rows", request.To, request.Input.Input)
	}
	return err
}

// heldBytes keeps what an append adds, until the whole of it is known to be good.
type heldBytes struct{ store.Buffer }

func (*heldBytes) Close() error { return nil }

// extend adds bytes to a file of a known size. A failure takes them off again.
func (h *host) extend(path string, size int64, added store.Blob) (err error) {
	if added.Size() == 0 {
		return nil
	}
	h.diskLock.Lock() // A signal waits for this.
	defer h.diskLock.Unlock()
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if end != size {
		return fmt.Errorf("%s changed while it was being read, so nothing was added", path)
	}
	// The trailer reaches the disk last, so that a power cut can't leave it after bytes that are missing.
	trailer := added.Size() - segments.TrailerBytes
	for _, piece := range []store.Range{{Length: trailer}, {Offset: trailer, Length: segments.TrailerBytes}} {
		_, err := io.Copy(file, io.NewSectionReader(added, piece.Offset, piece.Length))
		if err := errors.Join(err, file.Sync()); err != nil {
			return errors.Join(err, file.Truncate(size))
		}
	}
	return nil
}

func printAppended(w io.Writer, path string, r api.Appended) {
	say(w, "Added %s to %s, in %s. ", phrase.N(r.Added, "%s row", "%s rows"), plain(path), phrase.Bytes(r.Bytes))
	say(w, "It now has %s, in %s of %s.\n",
		phrase.N(r.Rows, "%s row", "%s rows"), phrase.N(r.Slots, "%s block", "%s blocks"), phrase.Count(r.BlockRows))
	printFacts(w, r.Cautions)
}
