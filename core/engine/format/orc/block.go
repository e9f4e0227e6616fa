package orc

import (
	"encoding/binary"
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

const (
	blockHeader  = 3
	largestBlock = 1<<23 - 1 // Its header has 23 bits for its length.
	// mostAtOnce bounds what a file can make the reader hold decompressed: a footer, a dictionary, or a batch of text.
	mostAtOnce = 256 << 20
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

func (c *compression) on() bool { return c.Kind != codec.None }

// appendBlocks appends content as whole blocks. One that the codec doesn't shrink is stored as it is.
func (c *compression) appendBlocks(dst, content []byte) []byte {
	if !c.on() {
		return append(dst, content...)
	}
	for block := range slices.Chunk(content, c.blockSize) {
		start := len(dst) + blockHeader
		dst = c.Compress(append(dst, 0, 0, 0), block)
		header := (len(dst) - start) << 1
		if len(dst)-start >= len(block) {
			dst, header = append(dst[:start], block...), len(block)<<1|1
		}
		dst[start-3], dst[start-2], dst[start-1] = byte(header), byte(header>>8), byte(header>>16)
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
	for len(in.blocks) > 0 && in.more() {
		continue
	}
	return in.ready, in.err
}

// input yields a stream's content, and opens each block only when it is reached.
// After a fault it yields nothing, and keeps the error.
type input struct {
	*compression
	blocks []byte
	ready  []byte
	buffer []byte
	err    error
}

func (in *input) reset(c *compression, stored []byte) {
	in.compression = c
	in.blocks = nil
	in.ready = stored
	in.err = nil
	if c.on() {
		in.blocks, in.ready = stored, nil
	}
}

func (in *input) fail(err error) {
	in.blocks, in.ready = nil, nil
	if in.err == nil {
		in.err = err
	}
}

// more adds the next block's content to what is ready.
func (in *input) more() bool {
	content, verbatim, ok := firstBlock(in.blocks)
	if !ok {
		in.fail(damaged(phrase.T("a stream ends too soon")))
		return false
	}
	in.blocks = in.blocks[blockHeader+len(content):]
	if !verbatim {
		in.scratch = table.Sized(in.scratch, in.blockSize)
		n, err := in.Kind.DecompressUpTo(in.scratch, content)
		if err != nil {
			in.fail(damaged(err.Error()))
			return false
		}
		content = in.scratch[:n]
	} else if len(in.ready) == 0 {
		in.ready = content
		return true
	}
	if len(in.ready)+len(content) > mostAtOnce {
		in.fail(tooMuchAtOnce())
		return false
	}
	if in.checkLimit != nil {
		if err := in.checkLimit(int64(len(in.ready) + len(content))); err != nil {
			in.fail(err)
			return false
		}
	}
	if len(in.ready) == 0 || len(in.buffer) != len(in.ready) || &in.buffer[0] != &in.ready[0] {
		in.buffer = append(in.buffer[:0], in.ready...)
	}
	in.buffer = append(table.Grown(in.buffer, len(content)), content...)
	in.ready = in.buffer
	return true
}

// hasBytes reports whether any content is left.
func (in *input) hasBytes() bool {
	for len(in.ready) == 0 && len(in.blocks) > 0 {
		in.more()
	}
	return len(in.ready) > 0
}

func tooMuchAtOnce() error {
	return phrase.Errorf("a footer, dictionary or batch of rows in the ORC file passes the limit of %s", phrase.Bytes(mostAtOnce))
}

// take returns the next n bytes, which stay valid until the next call, or nil after a fault.
func (in *input) take(n int) []byte {
	for len(in.ready) < n {
		if !in.more() {
			return nil
		}
	}
	taken := in.ready[:n]
	in.ready = in.ready[n:]
	return taken
}

func (in *input) byte() byte {
	if b := in.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (in *input) uvarint() uint64 {
	for {
		v, n := binary.Uvarint(in.ready)
		if n > 0 {
			in.ready = in.ready[n:]
			return v
		}
		if n < 0 {
			in.fail(damaged(phrase.T("a number is too long")))
		}
		if !in.more() {
			return 0
		}
	}
}
