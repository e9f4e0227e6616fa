package store

import (
	"io"
	"slices"
)

// OverBudget is the error for work that needs more memory than it may take.
type OverBudget struct {
	Message string
	// Fits is about the share of the rows that would fit.
	Fits float64
}

func (e *OverBudget) Error() string { return e.Message }

const (
	blockBytes = 1 << 20
	// joinedBlocks is the size up to which a file is worth copying into one piece, which is read without copying.
	joinedBlocks = 32
)

// Buffer collects a file in blocks, so that growing never copies what it holds.
type Buffer struct {
	blocks [][]byte
	size   int64
}

// Write implements io.Writer. It never fails.
func (b *Buffer) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		at := int(b.size / blockBytes)
		if at == len(b.blocks) {
			b.blocks = append(b.blocks, make([]byte, 0, min(at, 1)*blockBytes))
		}
		n := min(len(rest), blockBytes-len(b.blocks[at]))
		b.blocks[at] = append(b.blocks[at], rest[:n]...)
		rest = rest[n:]
		b.size += int64(n)
	}
	return len(p), nil
}

// Take returns what was written, and empties the buffer.
func (b *Buffer) Take() Blob {
	if b.size > joinedBlocks*blockBytes {
		taken := *b
		*b = Buffer{}
		return &taken
	}
	joined := slices.Concat(b.blocks...)
	for i := range b.blocks {
		b.blocks[i] = b.blocks[i][:0]
	}
	b.size = 0
	return Bytes(joined)
}

// Size is the bytes written.
func (b *Buffer) Size() int64 { return b.size }

// ReadAt implements io.ReaderAt.
func (b *Buffer) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= b.size {
			return n, io.EOF
		}
		n += copy(p[n:], b.blocks[at/blockBytes][at%blockBytes:])
	}
	return n, nil
}
