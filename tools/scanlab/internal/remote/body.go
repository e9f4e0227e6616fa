package remote

import (
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

var (
	errShortBody = temporaryError{errors.New("the response was cut short")}
	errLongBody  = temporaryError{errors.New("the response was longer than it claimed")}
)

// exactReader fails unless a body has just the length that it claims.
type exactReader struct {
	body io.Reader
	left int64
}

func (r *exactReader) Read(p []byte) (int, error) {
	n, err := r.body.Read(p)
	r.left -= int64(n)
	switch {
	case r.left < 0:
		return 0, errLongBody
	case r.left > 0 && errors.Is(err, io.EOF):
		return n, errShortBody
	}
	return n, err
}

// readExactly reads a body to its end.
func readExactly(body io.Reader, length int64) ([]byte, error) {
	exact := &exactReader{body, length}
	data := make([]byte, length)
	if _, err := io.ReadFull(exact, data); err != nil {
		return nil, err
	}
	_, err := io.Copy(io.Discard, exact)
	return data, err
}

// encodingOf returns a response's content encoding, or "" for none.
func encodingOf(response *http.Response) string {
	encoding := strings.ToLower(response.Header.Get("Content-Encoding"))
	encoding = strings.TrimPrefix(encoding, "x-")
	// Object stores repeat whatever an uploader put in this header, such as "utf-8" or "aws-chunked".
	if decoders[encoding] == nil {
		return ""
	}
	return encoding
}

var decoders = map[string]func(io.Reader) (io.Reader, error){
	"gzip":    func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
	"deflate": func(r io.Reader) (io.Reader, error) { return zlib.NewReader(r) },
	"br":      func(r io.Reader) (io.Reader, error) { return brotli.NewReader(r), nil },
	// With no concurrency the decoder starts no goroutine, and needs no Close.
	"zstd": func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
}

// decompress replaces a response's body with its decoded bytes.
func (f *file) decompress(response *http.Response) error {
	encoding := encodingOf(response)
	decoded, err := decoders[encoding](response.Body)
	if err != nil {
		return fmt.Errorf("the response of %s can't be decoded as %s: %w", f.name(), encoding, err)
	}
	response.Body = io.NopCloser(decoded)
	return nil
}
