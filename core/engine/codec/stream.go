package codec

import (
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"github.com/scanlab/scanlab/core/engine/lean"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

const (
	snappyMagic = "\xff\x06\x00\x00sNaPpY"
	snappyChunk = 64 << 10
)

// DetectBytes is how much of a file Detect looks at.
const DetectBytes = len(snappyMagic)

// Detect returns the kind of the stream that begins with head, or None.
func Detect(head []byte) Kind {
	for kind, magic := range [...]string{Snappy: snappyMagic, Gzip: "\x1f\x8b\x08", Zstd: "\x28\xb5\x2f\xfd", LZ4: "\x04\x22\x4d\x18"} {
		if magic != "" && bytes.HasPrefix(head, []byte(magic)) {
			return Kind(kind)
		}
	}
	// pzstd begins with a skippable frame.
	if len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18" {
		return Zstd
	}
	return None
}

// NewWriter starts a stream. Close completes it, and leaves w open.
func (s Spec) NewWriter(w io.Writer) io.WriteCloser {
	switch s.Kind {
	case None:
		return &streamWriter{Writer: w}
	case Snappy:
		if lean.Build {
			panic(lean.Missing{})
		}
		return s2.NewWriter(w, s2.WriterSnappyCompat(), s2.WriterBetterCompression(), s2.WriterConcurrency(1))
	case Gzip, Deflate:
		d, release := s.deflater(w)
		return &streamWriter{d, func() error { defer release(); return d.Close() }}
	case Zstd:
		if lean.Build {
			panic(lean.Missing{})
		}
		strategy := zstdStrategy(s.Level)
		encoders := &zstdStreamEncoders[strategy]
		e := encoders.get(func() *zstd.Encoder { return newZstdEncoder(strategy, true) })
		e.Reset(w)
		return &streamWriter{e, func() error { defer encoders.put(e); defer e.Reset(nil); return e.Close() }}
	case LZ4:
		if lean.Build {
			panic(lean.Missing{})
		}
		z := lz4.NewWriter(w)
		must(0, z.Apply(lz4.BlockSizeOption(lz4.Block256Kb), lz4.CompressionLevelOption(lz4StreamLevel(s.Level))))
		return z
	}
	panic("codec: " + s.Kind.String() + " is only read")
}

// streamWriter finishes once, so that a second Close can't give a coder back twice.
type streamWriter struct {
	io.Writer
	finish func() error
}

func (w *streamWriter) Close() error {
	finish := w.finish
	if finish == nil {
		return nil
	}
	*w = streamWriter{}
	return finish()
}

// NewReader reads a stream, or several that were joined. Close leaves r open.
func (k Kind) NewReader(r io.Reader) (io.ReadCloser, error) {
	if k == None {
		return io.NopCloser(r), nil
	}
	s := &streamReader{kind: k, source: watched{Reader: r}}
	var err error
	switch k {
	case Snappy:
		if lean.Build {
			panic(lean.Missing{})
		}
		s.content = s2.NewReader(&s.source, s2.ReaderMaxBlockSize(snappyChunk))
	case Gzip:
		s.content, err = gzip.NewReader(&s.source)
	case Deflate:
		s.content = flate.NewReader(&s.source)
	case Zstd:
		d := zstdDecoders.get(newZstdDecoder)
		s.content, err = d, d.Reset(&s.source)
	case LZ4:
		if lean.Build {
			panic(lean.Missing{})
		}
		s.content = lz4.NewReader(&s.source)
	default:
		s.content = newBrotliReader(&s.source)
	}
	if err != nil {
		return nil, s.explain(err)
	}
	return s, nil
}

type streamReader struct {
	kind    Kind
	source  watched
	content io.Reader
}

func (s *streamReader) Read(p []byte) (int, error) {
	if s.content == nil {
		return 0, io.ErrClosedPipe
	}
	n, err := s.content.Read(p)
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	return n, s.explain(err)
}

// explain doesn't wrap the library's error: callers take io.ErrUnexpectedEOF for a short last read.
func (s *streamReader) explain(err error) error {
	switch {
	case s.source.failure != nil:
		return s.source.failure
	case errors.Is(err, zstd.ErrWindowSizeExceeded):
		return phrase.Errorf("the zstd stream needs more than 128 MiB of history; compress it again without --long")
	}
	return phrase.Errorf("the %s stream is cut off or damaged (%s)", s.kind, err.Error())
}

func (s *streamReader) Close() error {
	if d, ok := s.content.(*zstd.Decoder); ok && d.Reset(nil) == nil {
		zstdDecoders.put(d)
	}
	s.content = nil
	return nil
}

// watched remembers a failure to read, so that it isn't blamed on the stream.
type watched struct {
	io.Reader
	failure error
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.failure = err
	}
	return n, err
}
