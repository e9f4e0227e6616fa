// Package window reads files in place where each fetch is slow, as it is from a
// browser's File. It sits below the meter, so it changes no count.
package window

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/store"
)

const (
	minBlock = 64 << 10
	maxBlock = 8 << 20
)

// Fetch fills p with a file's bytes from an offset.
type Fetch func(p []byte, offset int64) error

// Window is one reused block of one of the files that share it. The block is
// small for scattered reads, and doubles while reads follow each other.
type Window struct {
	file   *file
	offset int64
	block  []byte
}

// Over returns a file that is read through the window.
func (w *Window) Over(size int64, fetch Fetch) store.Blob {
	return &file{w, size, fetch}
}

type file struct {
	window *Window
	size   int64
	fetch  Fetch
}

func (f *file) Size() int64 { return f.size }

func (f *file) ReadAt(p []byte, offset int64) (n int, err error) {
	w := f.window
	for n < len(p) {
		at := offset + int64(n)
		if at < 0 || at >= f.size {
			return n, io.EOF
		}
		if w.file != f || at < w.offset || at >= w.end() {
			whole := min(int64(len(p)-n), f.size-at, 4*maxBlock)
			if whole >= maxBlock/2 {
				// For so large a read, the window would only add a copy.
				if err := f.fetch(p[n:][:whole], at); err != nil {
					return n, err
				}
				n += int(whole)
				continue
			}
			if err := w.move(f, at, len(p)-n); err != nil {
				return n, err
			}
		}
		n += copy(p[n:], w.block[at-w.offset:])
	}
	return n, nil
}

func (w *Window) end() int64 { return w.offset + int64(len(w.block)) }

func (w *Window) move(f *file, offset int64, wanted int) error {
	if w.file == f && offset == w.end() {
		wanted = max(wanted, 2*len(w.block))
	}
	size := int(min(int64(max(wanted, minBlock)), maxBlock, f.size-offset))
	if size > cap(w.block) {
		w.block = make([]byte, size)
	}
	w.file = nil
	w.offset = offset
	w.block = w.block[:size]
	if err := f.fetch(w.block, offset); err != nil {
		return err
	}
	w.file = f
	return nil
}
