package parquet

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

var codecKinds = map[meta.Codec]codec.Kind{
	meta.Uncompressed: codec.None,
	meta.Snappy:       codec.Snappy,
	meta.Gzip:         codec.Gzip,
	meta.Brotli:       codec.Brotli,
	meta.LZ4:          codec.LZ4,
	meta.Zstd:         codec.Zstd,
	meta.LZ4Raw:       codec.LZ4,
}

func decompress(c meta.Codec, src []byte, size int, buffer *[]byte) ([]byte, error) {
	kind, known := codecKinds[c]
	switch {
	case !known:
		return nil, phrase.Errorf("it is compressed with %s, which Scanlab does not read; write the file with Snappy or zstd", c)
	case size > MaxPageBytes:
		return nil, errLargePage(size)
	case !kind.CanHold(int64(len(src)), int64(size)):
		return nil, errDamagedPage()
	}
	// The room past the end lets a decoder copy whole words.
	const slack = 64
	*buffer = kernels.Grown((*buffer)[:0], size+slack)[:size]
	if size == 0 || c == meta.LZ4 && decompressHadoop(*buffer, src) {
		return *buffer, nil
	}
	return *buffer, kind.Decompress(*buffer, src)
}

func errLargePage(size int) error {
	return phrase.Errorf("it takes %s in memory, and the limit for a page is %s", phrase.Bytes(size), phrase.Bytes(MaxPageBytes))
}

// decompressHadoop reports whether src is LZ4 as Hadoop frames it: a big-endian size,
// then blocks after their own sizes until that is made up, and so on. Under the same
// codec id, older Arrow wrote one bare block.
func decompressHadoop(dst, src []byte) bool {
	for remaining := 0; len(src) >= 4; {
		size := int(binary.BigEndian.Uint32(src))
		src = src[4:]
		if remaining == 0 {
			remaining = size
			continue
		}
		if remaining > len(dst) || size > len(src) {
			return false
		}
		n, err := codec.LZ4.DecompressUpTo(dst[:remaining], src[:size])
		if err != nil {
			return false
		}
		dst = dst[n:]
		src = src[size:]
		remaining -= n
	}
	return len(dst) == 0 && len(src) == 0
}
