// Package store hands out the bytes of files, and counts them.
//
// A format reads a file only through a Reader, which reports each request to a
// Meter. Caches sit below the meter, in a Blob, so they never change a count.
package store

import (
	"bytes"
	"io"
)

// Blob is a file's content.
type Blob interface {
	io.ReaderAt
	Size() int64
}

// Viewer is a Blob in memory, which a Reader slices without copying.
type Viewer interface {
	Blob
	// View returns a range that lies within the file.
	View(want Range) ([]byte, error)
}

// Memory is the bytes of memory that a blob holds.
func Memory(b Blob) int64 {
	switch b.(type) {
	case Viewer, *Buffer:
		return b.Size()
	}
	return 0
}

// Bytes is a file in one slice.
type Bytes []byte

// View implements Viewer.
func (b Bytes) View(want Range) ([]byte, error) { return b[want.Offset:want.End():want.End()], nil }

// Size is the length.
func (b Bytes) Size() int64 { return int64(len(b)) }

// ReadAt implements io.ReaderAt.
func (b Bytes) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(b).ReadAt(p, offset)
}

// File is a blob with a slash-separated path.
type File struct {
	Path string
	Blob Blob
}

// Range is a stretch of a file.
type Range struct {
	Offset int64 `json:"offset"`
	Length int64 `json:"length"`
}

// End is the offset just past the range.
func (r Range) End() int64 { return r.Offset + r.Length }
