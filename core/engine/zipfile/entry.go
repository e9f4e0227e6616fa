package zipfile

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/scanlab/scanlab/core/engine/input"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

// zipEntry is a file in a zip.
type zipEntry struct {
	*zip.File
	path string
}

// claim orders entries by how much they need memory, the greatest need first. Text can be streamed instead.
func (e zipEntry) claim() int {
	if input.IsTextName(e.path) {
		return 1
	}
	return 0
}

// open returns the entry's content. A stored entry is read in place. A compressed one is unpacked into
// memory when it is first read; if there is no room, text is unpacked anew as each query streams it.
func (e zipEntry) open(archive store.Blob, room *int64, budget int64) (store.Blob, error) {
	offset, err := e.DataOffset()
	cutOff := err != nil || offset > archive.Size() || e.CompressedSize64 > uint64(archive.Size()-offset)
	if cutOff || e.Method == zip.Store && e.CompressedSize64 != e.UncompressedSize64 {
		return nil, e.damaged()
	}
	stored := io.NewSectionReader(archive, offset, int64(e.CompressedSize64))
	switch {
	case e.Method == zip.Store:
		return stored, nil
	case e.Method != zip.Deflate:
		return nil, phrase.Errorf("%s is compressed by zip method %d, and Scanlab reads only Deflate; unpack the archive first",
			e.path, e.Method)
	case e.UncompressedSize64 > uint64(*room) && (input.IsTextName(e.path) || input.IsMarker(e.path)):
		return e.asGzip(stored), nil
	case e.UncompressedSize64 > uint64(*room):
		return nil, phrase.Errorf("unpacked, the zip archive's files take more than half of the memory budget of %s, at %s; "+
			"unpack it first", phrase.Bytes(budget), e.path)
	}
	*room -= int64(e.UncompressedSize64)
	return &lazyBlob{int64(e.UncompressedSize64), sync.OnceValues(e.unpack)}, nil
}

func (e zipEntry) damaged() error {
	return phrase.Errorf("the zip archive is cut off or damaged at %s", e.path)
}

func (e zipEntry) unpack() (store.Bytes, error) {
	// Deflate makes no more than this many bytes of each one, so a larger claim is false.
	const greatestRatio = 1032
	if e.UncompressedSize64/greatestRatio > e.CompressedSize64 {
		return nil, e.damaged()
	}
	in, err := e.Open()
	if err != nil {
		return nil, e.damaged()
	}
	content := make([]byte, e.UncompressedSize64)
	_, err = io.ReadFull(in, content)
	if err == nil {
		// The checksum is tested at the end.
		_, err = io.Copy(io.Discard, in)
	}
	if err := errors.Join(err, in.Close()); err != nil {
		return nil, phrase.Errorf("%w (%s)", e.damaged(), err.Error())
	}
	return content, nil
}

// asGzip wraps the entry's Deflate stream as a gzip file, which ends with the same checksum and size (RFC 1952).
func (e zipEntry) asGzip(deflated store.Blob) store.Blob {
	header := store.Bytes("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff")
	trailer := binary.LittleEndian.AppendUint32(nil, e.CRC32)
	trailer = binary.LittleEndian.AppendUint32(trailer, uint32(e.UncompressedSize64))
	return joinedBlob{header, deflated, store.Bytes(trailer)}
}

// lazyBlob is made when it is first read.
type lazyBlob struct {
	size    int64
	content func() (store.Bytes, error)
}

func (b *lazyBlob) Size() int64 { return b.size }

func (b *lazyBlob) ReadAt(p []byte, offset int64) (int, error) {
	content, err := b.content()
	if err != nil {
		return 0, err
	}
	return content.ReadAt(p, offset)
}

// joinedBlob is several blobs, one after another.
type joinedBlob []store.Blob

func (b joinedBlob) Size() (size int64) {
	for _, piece := range b {
		size += piece.Size()
	}
	return size
}

func (b joinedBlob) ReadAt(p []byte, offset int64) (int, error) {
	var pieces []io.Reader
	for _, piece := range b {
		if offset < piece.Size() {
			pieces = append(pieces, io.NewSectionReader(piece, offset, piece.Size()-offset))
		}
		offset = max(0, offset-piece.Size())
	}
	n, err := io.ReadFull(io.MultiReader(pieces...), p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}
