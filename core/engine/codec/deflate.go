package codec

import (
	"bytes"
	"cmp"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"github.com/scanlab/scanlab/core/engine/lean"
)

// defaultGzipLevel is zlib's.
const defaultGzipLevel = 6

var (
	gzipWriters  [10]pool[gzip.Writer]
	flateWriters [10]pool[flate.Writer]
	inflaters    pool[inflater]
)

// deflater returns a writer of gzip or raw deflate, and the function that gives it back.
func (s Spec) deflater(w io.Writer) (io.WriteCloser, func()) {
	if lean.Build {
		panic(lean.Missing{})
	}
	level := cmp.Or(s.Level, defaultGzipLevel)
	if s.Kind == Deflate {
		f := flateWriters[level].get(func() *flate.Writer { return must(flate.NewWriter(nil, level)) })
		f.Reset(w)
		return f, func() { f.Reset(nil); flateWriters[level].put(f) }
	}
	g := gzipWriters[level].get(func() *gzip.Writer { return must(gzip.NewWriterLevel(nil, level)) })
	g.Reset(w)
	return g, func() { g.Reset(nil); gzipWriters[level].put(g) }
}

func (s Spec) deflate(dst, src []byte) []byte {
	// The library's level 8 is the first to search as zlib's 6 does, and pages are held against those of writers that use zlib.
	if level := cmp.Or(s.Level, defaultGzipLevel); level >= defaultGzipLevel {
		s.Level = max(level, 8)
	}
	out := bytes.NewBuffer(dst)
	w, release := s.deflater(out)
	defer release()
	must(w.Write(src))
	must(0, w.Close())
	return out.Bytes()
}

type inflater struct {
	src  bytes.Reader
	gzip gzip.Reader
	raw  io.Reader
}

func (k Kind) inflate(dst, src []byte) (int, error) {
	f := inflaters.get(zero)
	defer func() { f.src.Reset(nil); inflaters.put(f) }()
	f.src.Reset(src)
	if k == Gzip {
		if err := f.gzip.Reset(&f.src); err != nil {
			return 0, err
		}
		return drain(dst, &f.gzip)
	}
	if used, ok := f.raw.(flate.Resetter); ok {
		must(0, used.Reset(&f.src, nil))
	} else {
		f.raw = flate.NewReader(&f.src)
	}
	return drain(dst, f.raw)
}
