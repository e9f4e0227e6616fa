package codec

import (
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

const snappyMagic = "\xff\x06\x00\x00sNaPpY"

// DetectBytes is how much of a file Detect looks at.
const DetectBytes = len(snappyMagic)

// streamMagic holds the bytes that a stream of each kind begins with.
var streamMagic = [...]string{Snappy: snappyMagic, Gzip: "\x1f\x8b\x08", Zstd: "\x28\xb5\x2f\xfd", LZ4: "\x04\x22\x4d\x18"}

// Detect returns the kind of the stream that begins with head, or None.
func Detect(head []byte) Kind {
	for kind, magic := range streamMagic {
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

// NewWriter starts a stream. Close completes it, and leaves w open. See CheckWriter.
func (s Spec) NewWriter(w io.Writer) io.WriteCloser {
	return &streamWriter{coders[s.Kind].NewWriter(w, s.Level)}
}

// streamWriter closes its encoder once, so that a second Close can't give it back to a pool twice.
type streamWriter struct{ encoder io.WriteCloser }

func (w *streamWriter) Write(p []byte) (int, error) {
	if w.encoder == nil {
		return 0, io.ErrClosedPipe
	}
	return w.encoder.Write(p)
}

func (w *streamWriter) Close() error {
	encoder := w.encoder
	if encoder == nil {
		return nil
	}
	w.encoder = nil
	return encoder.Close()
}

// NewReader reads a stream, or several that were joined. Close leaves r open.
func (k Kind) NewReader(r io.Reader) (io.ReadCloser, error) {
	if k == None {
		return io.NopCloser(r), nil
	}
	newDecoder := coders[k].NewReader
	if newDecoder == nil {
		return nil, part.Absent(k.String())
	}
	s := &streamReader{kind: k, source: watchedReader{Reader: r}}
	decoder, err := newDecoder(&s.source)
	if err != nil {
		return nil, s.explain(err)
	}
	s.decoder = decoder
	return s, nil
}

type streamReader struct {
	kind    Kind
	source  watchedReader
	decoder io.ReadCloser
}

func (s *streamReader) Read(p []byte) (int, error) {
	if s.decoder == nil {
		return 0, io.ErrClosedPipe
	}
	n, err := s.decoder.Read(p)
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
	decoder := s.decoder
	if decoder == nil {
		return nil
	}
	s.decoder = nil
	return decoder.Close()
}

// watchedReader remembers a failure to read, so that it isn't blamed on the stream.
type watchedReader struct {
	io.Reader
	failure error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.failure = err
	}
	return n, err
}
