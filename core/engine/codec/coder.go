package codec

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/part"
)

// Coder holds the functions of one kind. A nil one is absent from this binary.
type Coder struct {
	// Compress appends src to dst as one block.
	Compress func(dst, src []byte, level int) []byte
	// Decompress puts a block's content at the start of dst, and returns its size.
	Decompress func(dst, src []byte) (int, error)
	// NewWriter starts a stream. The writer is closed once.
	NewWriter func(w io.Writer, level int) io.WriteCloser
	// NewReader reads a stream. The reader is closed at most once.
	NewReader func(r io.Reader) (io.ReadCloser, error)
}

// coders starts with what every binary has: enough to read the usual Parquet and CSV files, and to write Snappy.
var coders = [kindCount]Coder{
	None: {
		Compress:   func(dst, src []byte, _ int) []byte { return append(dst, src...) },
		Decompress: copyBlock,
		NewWriter:  func(w io.Writer, _ int) io.WriteCloser { return plainWriter{w} },
	},
	Snappy: {
		Compress:   func(dst, src []byte, _ int) []byte { return compressSnappy(dst, src) },
		Decompress: decompressSnappy,
	},
	Gzip: {Decompress: decompressGzip, NewReader: newGzipReader},
	Zstd: {Decompress: decompressZstd, NewReader: newZstdReader},
}

// Install adds functions to those that the kinds have. Call it before any other use of the engine.
func Install(more map[Kind]Coder) {
	for kind, added := range more {
		coder := &coders[kind]
		if added.Compress != nil {
			coder.Compress = added.Compress
		}
		if added.Decompress != nil {
			coder.Decompress = added.Decompress
		}
		if added.NewWriter != nil {
			coder.NewWriter = added.NewWriter
		}
		if added.NewReader != nil {
			coder.NewReader = added.NewReader
		}
	}
}

// CheckWriter returns part.ErrAbsent unless this binary can write the kind: as a stream, or else as blocks.
// Compress and NewWriter have no error to return, so ask before either is used.
func (k Kind) CheckWriter(stream bool) error {
	if stream && coders[k].NewWriter == nil || !stream && coders[k].Compress == nil {
		return part.Absent(k.String())
	}
	return nil
}

func copyBlock(dst, src []byte) (int, error) {
	if len(src) > len(dst) {
		return 0, errTooLong
	}
	return copy(dst, src), nil
}

type plainWriter struct{ io.Writer }

func (plainWriter) Close() error { return nil }
