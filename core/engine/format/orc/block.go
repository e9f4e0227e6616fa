package orc

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec"
)

const (
	blockHeader       = 3
	defaultBlockBytes = 256 << 10
	maxBlockBytes     = 1<<23 - 1 // Its header has 23 bits for its length.
	// maxDecompressed bounds what a file can make the reader hold decompressed: a footer, a dictionary, or a batch of text.
	maxDecompressed = 256 << 20
)

// codecs holds the kinds in the postscript's numbering, in which LZO is 3.
var codecs = []codec.Kind{codec.None, codec.Deflate, codec.Snappy, lzo, codec.LZ4, codec.Zstd, codec.Brotli}

const lzo codec.Kind = 255

// compression is how all of a file's streams and footers are cut into blocks.
type compression struct {
	codec.Spec
	blockSize int
	scratch   []byte
	// checkLimit, if it is set, refuses to hold content that passes the memory budget.
	checkLimit func(bytes int64) error
}

func (c *compression) compressed() bool { return c.Kind != codec.None }

// appendBlocks appends content as whole blocks. One that the codec doesn't shrink is stored as it is.
func (c *compression) appendBlocks(dst, content []byte) []byte {
	if !c.compressed() {
		return append(dst, content...)
	}
	for block := range slices.Chunk(content, c.blockSize) {
		start := len(dst) + blockHeader
		dst = c.Compress(append(dst, 0, 0, 0), block)
		header := (len(dst) - start) << 1
		if len(dst)-start >= len(block) {
			dst = append(dst[:start], block...)
			header = len(block)<<1 | 1
		}
		dst[start-3] = byte(header)
		dst[start-2] = byte(header >> 8)
		dst[start-1] = byte(header >> 16)
	}
	return dst
}

// firstBlock returns what the first block stores, and whether that is its content as it is.
func firstBlock(blocks []byte) (stored []byte, verbatim, ok bool) {
	if len(blocks) < blockHeader {
		return nil, false, false
	}
	header := int(blocks[0]) | int(blocks[1])<<8 | int(blocks[2])<<16
	if end := blockHeader + header>>1; end <= len(blocks) {
		return blocks[blockHeader:end], header&1 == 1, true
	}
	return nil, false, false
}

// content returns all that some blocks hold.
func (c *compression) content(blocks []byte) ([]byte, error) {
	var in input
	in.reset(c, blocks)
	for len(in.blocks) > 0 && in.readBlock() {
		continue
	}
	return in.ready, in.err
}
