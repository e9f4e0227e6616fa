package text

import (
	"errors"
	"io"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Wrapping says how a file's bytes become UTF-8 text.
type Wrapping struct {
	Codec    codec.Kind
	Encoding string // One of Encodings, or "" for UTF-8.
	// Budget is the memory budget in bytes, which bounds a row; 0 is none.
	Budget int64
}

// share returns the memory budget divided by parts, but no more than most.
func (w Wrapping) share(parts int64, most int) int {
	if w.Budget == 0 {
		return most
	}
	return int(min(w.Budget/parts, int64(most)))
}

// LongestRow is the most bytes in one row.
func (w Wrapping) LongestRow() int { return max(windowBytes, w.share(4, MaxRecord)) }

// mostPlaces is how many fields and elements inside JSON values may get a type. Inferring each takes up to half a KB.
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
