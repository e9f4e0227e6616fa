package codec

import (
	"errors"
	"io"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Compress appends src to dst as one block.
func (s Spec) Compress(dst, src []byte) []byte {
	switch s.Kind {
	case None:
		return append(dst, src...)
	case Snappy:
		return compressSnappy(dst, src)
	case Gzip, Deflate:
		return s.deflate(dst, src)
	case Zstd:
		return compressZstd(dst, src, s.Level)
	case LZ4:
		return compressLZ4(dst, src, s.Level)
	}
	panic("codec: " + s.Kind.String() + " is only read")
}

// withRoom returns dst, and the n bytes of capacity that follow it.
func withRoom(dst []byte, n int) (grown, room []byte) {
	dst = slices.Grow(dst, n)
	return dst, dst[len(dst) : len(dst)+n]
}

// Decompress fills dst, which has the size that the block must hold.
func (k Kind) Decompress(dst, src []byte) error {
	n, err := k.DecompressUpTo(dst, src)
	if err == nil && n != len(dst) {
		return phrase.Errorf("a %s block is damaged: it holds %s bytes, where %s were expected", k, phrase.Count(n), phrase.Count(len(dst)))
	}
	return err
}

// DecompressUpTo puts the block's content at the start of dst and returns its
// size. It allocates nothing for the content, and fails if that doesn't fit.
func (k Kind) DecompressUpTo(dst, src []byte) (n int, err error) {
	if len(src) == 0 {
		return 0, nil // Some writers store nothing at all for an empty block.
	}
	dst = slices.Clip(dst)
	switch k {
	case None:
		n = copy(dst, src)
		if n < len(src) {
			err = errTooLong
		}
	case Snappy:
		n, err = decompressSnappy(dst, src)
	case Gzip, Deflate:
		n, err = k.inflate(dst, src)
	case Zstd:
		n, err = decompressZstd(dst, src)
	case LZ4:
		n, err = decompressLZ4(dst, src)
	case Brotli:
		n, err = decompressBrotli(dst, src)
	}
	switch {
	case errors.Is(err, errTooLong):
		return 0, phrase.Errorf("a %s block is damaged: it holds more than the %s bytes expected", k, phrase.Count(len(dst)))
	case err != nil:
		return 0, phrase.Errorf("a %s block is cut off or damaged (%w)", k, err)
	}
	return n, nil
}

// CanHold reports whether a block of stored bytes could hold size bytes. Ask
// before allocating for a size that was read from a file.
func (k Kind) CanHold(stored, size int64) bool {
	bestRatio := [...]int64{None: 1, Snappy: 22, Gzip: 1032, Zstd: 1 << 15, LZ4: 255, Brotli: 1 << 23, Deflate: 1032}[k]
	return size >= 0 && stored >= 0 && size/bestRatio <= stored
}

var errTooLong = errors.New("too long")

// drain reads r to its end, which is where a checksum is checked.
func drain(dst []byte, r io.Reader) (int, error) {
	var extra [1]byte
	for n := 0; ; {
		room := dst[n:]
		if len(room) == 0 {
			room = extra[:]
		}
		got, err := r.Read(room)
		n += got
		switch {
		case n > len(dst):
			return 0, errTooLong
		case errors.Is(err, io.EOF):
			return n, nil
		case err != nil:
			return 0, err
		}
	}
}
