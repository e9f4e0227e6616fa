package orc

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// input yields a stream's content, and opens each block only when it is reached.
// After an error it yields nothing, and keeps the error.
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
	if c.compressed() {
		in.blocks, in.ready = stored, nil
	}
}

func (in *input) fail(err error) {
	in.blocks, in.ready = nil, nil
	if in.err == nil {
		in.err = err
	}
}

// readBlock adds the next block's content to what is ready.
func (in *input) readBlock() bool {
	content, verbatim, ok := firstBlock(in.blocks)
	if !ok {
		in.fail(damaged(phrase.T("a stream ends too soon")))
		return false
	}
	in.blocks = in.blocks[blockHeader+len(content):]
	if !verbatim {
		in.scratch = kernels.Sized(in.scratch, in.blockSize)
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
	if len(in.ready)+len(content) > maxDecompressed {
		in.fail(errTooLarge())
		return false
	}
	if in.checkLimit != nil {
		if err := in.checkLimit(int64(len(in.ready) + len(content))); err != nil {
			in.fail(err)
			return false
		}
	}
	readyIsBuffer := len(in.ready) > 0 && len(in.buffer) == len(in.ready) && &in.buffer[0] == &in.ready[0]
	if !readyIsBuffer {
		in.buffer = append(in.buffer[:0], in.ready...)
	}
	in.buffer = append(kernels.Grown(in.buffer, len(content)), content...)
	in.ready = in.buffer
	return true
}

// hasBytes reports whether any content is left.
func (in *input) hasBytes() bool {
	for len(in.ready) == 0 && len(in.blocks) > 0 {
		in.readBlock()
	}
	return len(in.ready) > 0
}

func errTooLarge() error {
	return phrase.Errorf("a footer, dictionary or batch of rows in the ORC file passes the limit of %s", phrase.Bytes(maxDecompressed))
}

// take returns the next n bytes, which stay valid until the next call, or nil after an error.
func (in *input) take(n int) []byte {
	for len(in.ready) < n {
		if !in.readBlock() {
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
		if !in.readBlock() {
			return 0
		}
	}
}
