// Package text is what the CSV and JSON Lines formats share.
//
//	file ─ codec ─ encoding ─▶ Window ─ Syntax ─▶ Records ─▶ infer.Cells ─▶ table.Vector
//
// A text file has no index and no statistics, so a query streams all of it
// through one buffer. It finds every field, and parses only those that it needs.
package text

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

const (
	// MaxRecord is the most bytes in one row.
	MaxRecord = 64 << 20
	// MaxColumns is the most columns in a text file.
	MaxColumns = 20_000
	// Slack is how far past a window's end its memory reaches, so that whole words can be loaded.
	Slack = 128

	// windowBytes keeps a window and its field positions in the processor's cache.
	windowBytes = 256 << 10
)

// Wrapping says how a file's bytes become UTF-8 text.
type Wrapping struct {
	Codec    codec.Kind
	Encoding string // One of Encodings, or "" for UTF-8.
	// Budget is the memory budget in bytes, which bounds a row; 0 is none.
	Budget int64
}

// share returns a part of the memory budget, but no more than most.
func (w Wrapping) share(parts int64, most int) int {
	if w.Budget == 0 {
		return most
	}
	return int(min(w.Budget/parts, int64(most)))
}

// LongestRow is the most bytes in one row.
func (w Wrapping) LongestRow() int { return max(windowBytes, w.share(4, MaxRecord)) }

// mostPlaces is how many places inside JSON values may get a type of their own. Finding one takes up to half a KB.
func (w Wrapping) mostPlaces() int { return max(100_000, w.share(1<<10, 1<<20)) }

// direct reports whether offsets in the text are offsets in the file.
func (w Wrapping) direct() bool { return w.Codec == codec.None && w.Encoding == "" }

// open returns the text of part of a file. It must be closed.
func (w Wrapping) open(r *store.Reader, stretch store.Range) (io.ReadCloser, error) {
	stream, err := r.Stream(stretch, store.Data)
	if err != nil || w.direct() {
		return io.NopCloser(stream), err
	}
	plain, err := w.Codec.NewReader(stream)
	if err != nil || w.Encoding == "" {
		return plain, err
	}
	encoding := encodings[w.Encoding]
	if encoding == nil {
		return nil, errors.Join(part.Absent(w.Encoding), plain.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{encoding.NewDecoder().Reader(plain), plain}, nil
}

// Head returns up to n bytes from the start of a file's text.
func (w Wrapping) Head(blob store.Blob, n int) ([]byte, error) {
	in, err := w.open(store.Unmetered(blob), store.Range{Length: blob.Size()})
	if err != nil {
		return nil, err
	}
	head, err := io.ReadAll(io.LimitReader(in, int64(n)))
	return head, errors.Join(err, in.Close())
}

// Window is a stretch of a file's text that slides from front to back.
type Window struct {
	Data []byte // Its capacity is at least Slack more. A Syntax may change it.
	Base int64  // The offset of Data in the text.
	Last bool   // The text ends with Data.
	// Midway is set where the window covers only some of a file's rows.
	Midway bool

	file     *store.Reader
	wrapping Wrapping
	in       io.ReadCloser
	end      int64 // Or 0 for the end of the text.
	// checked is how much of Data is known to be UTF-8, or -1 where that is not checked.
	checked int
}

// Open returns a window, still empty, on the text from start up to end. An end of 0 is that of the text.
func (w Wrapping) Open(r *store.Reader, start, end int64) (*Window, error) {
	in, err := w.open(r, store.Range{Length: r.Size()})
	if err != nil {
		return nil, err
	}
	if _, err := io.CopyN(io.Discard, in, start); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	size := r.Size() + 1
	if !w.direct() {
		size *= 8
	}
	return &Window{Data: make([]byte, 0, min(size, windowBytes)+Slack), Base: start, file: r, wrapping: w, in: in, end: end, checked: -1}, nil
}

// WindowOn returns a window that holds a copy of some text.
func WindowOn(text []byte, base int64, r *store.Reader, w Wrapping) *Window {
	return &Window{Data: append(make([]byte, 0, len(text)+Slack), text...), Base: base, Last: true, Midway: true, file: r, wrapping: w, checked: -1}
}

// Slide drops the first bytes of Data and reads on. Where it can drop none, the window grows.
func (w *Window) Slide(used int) error {
	kept, room := w.Data[used:], cap(w.Data)-Slack
	if len(kept) == room {
		longest := w.wrapping.LongestRow()
		if room >= longest && longest < MaxRecord {
			return phrase.Errorf("%s: this row is longer than %s, the most that the memory budget of %s allows; a quote may be left open",
				w.Where(w.Base), store.FormatSize(int64(longest)), phrase.Bytes(w.wrapping.Budget))
		}
		if room >= longest {
			return phrase.Errorf("%s: this row is longer than %s, the most that can be read; a quote may be left open", w.Where(w.Base), store.FormatSize(MaxRecord))
		}
		room = min(2*room, longest)
		w.Data = make([]byte, 0, room+Slack)
	}
	w.Data, w.Base = append(w.Data[:0], kept...), w.Base+int64(used)
	if w.end > 0 && w.end-w.Base <= int64(room) {
		room, w.Last = int(w.end-w.Base), true
	}
	for len(w.Data) < room {
		n, err := w.in.Read(w.Data[len(w.Data):room])
		w.Data = w.Data[:len(w.Data)+n]
		if errors.Is(err, io.EOF) {
			w.Last = true
			break
		} else if err != nil {
			return err
		}
	}
	if w.Last {
		if err := w.in.Close(); err != nil {
			return err
		}
	}
	if w.checked < 0 {
		return nil
	}
	return w.checkUTF8(max(0, w.checked-used))
}

func (w *Window) checkUTF8(from int) error {
	w.checked = len(w.Data)
	if !w.Last {
		// The last character may be cut in two.
		for w.checked--; w.checked > max(from, len(w.Data)-utf8.UTFMax) && !utf8.RuneStart(w.Data[w.checked]); {
			w.checked--
		}
	}
	if utf8.Valid(w.Data[from:w.checked]) {
		return nil
	}
	for {
		r, size := utf8.DecodeRune(w.Data[from:])
		if r == utf8.RuneError && size <= 1 {
			break
		}
		from += size
	}
	near := bytes.ToValidUTF8(w.Data[max(0, from-12):min(len(w.Data), from+12)], []byte("\uFFFD"))
	return infer.Ask(phrase.F("%s: the byte 0x%02X in %q is not UTF-8; name the file's encoding with a read option, such as encoding=windows-1252 for Western European text saved by Excel",
		w.Where(w.Base+int64(from)), w.Data[from], near), "encoding=windows-1252", "encoding=windows-1250", "encoding=windows-1251", "encoding=gb18030", "encoding=shift-jis")
}

// Where names the line at an offset in the text. Scans count no lines, so it reads the file again.
func (w *Window) Where(offset int64) string { return w.wrapping.where(w.file, offset) }

func (w Wrapping) where(r *store.Reader, offset int64) string {
	line := int64(1)
	// The text up to the offset has been read before, so an error can only leave the count short.
	_ = w.Lines(r, offset, func(_, _ int64) { line++ })
	return phrase.F("line %s", phrase.Count(line))
}

// Lines calls visit with the start and end of each line that ends before an offset. The end leaves out the line break.
func (w Wrapping) Lines(r *store.Reader, before int64, visit func(start, end int64)) error {
	in, err := w.open(r, store.Range{Length: r.Size()})
	if err != nil {
		return err
	}
	limited, buffer := io.LimitReader(in, before), make([]byte, min(before, windowBytes)+1)
	var at, start int64
	var previous byte
	for err == nil {
		var n int
		n, err = limited.Read(buffer)
		for _, c := range buffer[:n] {
			at++
			if c == '\r' || c == '\n' {
				if c == '\r' || previous != '\r' {
					visit(start, at-1)
				}
				start = at
			}
			previous = c
		}
	}
	if at < before && start < at {
		visit(start, at)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, in.Close())
}

// offset returns the place in the text of a position in Data. A line break that a Syntax added has none of its own.
func (w *Window) offset(position int) int64 { return w.Base + int64(min(position, len(w.Data))) }
