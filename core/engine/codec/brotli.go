//go:build !lean

package codec

import (
	"bytes"
	"io"

	// This library only decodes. andybalholm/brotli brings net/http with it, and
	// adds 714 KB to the gzipped download where this adds 108 KB.
	"github.com/dsnet/compress/brotli"
)

var brotliReaders pool[brotli.Reader]

func newBrotliReader(r io.Reader) *brotli.Reader { return must(brotli.NewReader(r, nil)) }

func decompressBrotli(dst, src []byte) (int, error) {
	r := brotliReaders.get(zero)
	defer func() { must(0, r.Reset(bytes.NewReader(nil))); brotliReaders.put(r) }()
	must(0, r.Reset(bytes.NewReader(src)))
	return drain(dst, r)
}
