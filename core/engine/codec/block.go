package codec

import (
	"errors"
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec/internal/coding"
	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// errTooLong says that a block holds more than there is room for.
var errTooLong = coding.ErrTooLong

// Compress appends src to dst as one block. See CheckWriter.
func (s Spec) Compress(dst, src []byte) []byte {
	return coders[s.Kind].Compress(dst, src, s.Level)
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
		return phrase.Errorf("a %s block is damaged: it holds %s bytes, where %s were expected",
			k, phrase.Count(n), phrase.Count(len(dst)))
	}
	return err
}

// DecompressUpTo puts the block's content at the start of dst and returns its
// size. It allocates nothing for the content, and fails if that doesn't fit.
func (k Kind) DecompressUpTo(dst, src []byte) (int, error) {
	if len(src) == 0 {
		return 0, nil // Some writers store nothing at all for an empty block.
	}
	decompress := coders[k].Decompress
	if decompress == nil {
		return 0, part.Absent(k.String())
	}
	n, err := decompress(slices.Clip(dst), src)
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
