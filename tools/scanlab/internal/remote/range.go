package remote

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

var errPreconditionFailed = errors.New("the precondition failed")

// fetch is a store.Fetch.
func (f *file) fetch(want store.Range) ([]byte, error) {
	if f.failure != nil {
		return nil, f.failure
	}
	data, err := f.fetchStart(want)
	// A server may send less of a range than was asked for.
	for err == nil && int64(len(data)) < want.Length {
		var more []byte
		done := int64(len(data))
		more, err = f.fetchStart(store.Range{Offset: want.Offset + done, Length: want.Length - done})
		if int64(len(more)) == f.version.size {
			return more, nil
		}
		data = append(data, more...)
	}
	f.failure = err
	return data, err
}

// fetchStart returns at least the first byte of a range, or else the whole file.
func (f *file) fetchStart(want store.Range) ([]byte, error) {
	read := func(response *http.Response) ([]byte, error) { return f.readRange(response, want) }
	header := rangeHeader(want)
	if !f.unconditional {
		f.version.addPrecondition(header)
	}
	data, err := request(f, header, read)
	if !errors.Is(err, errPreconditionFailed) {
		return data, err
	}
	// Either the file has changed, or the server compares tags wrongly. A plain request tells which.
	f.unconditional = true
	return request(f, rangeHeader(want), read)
}

func (f *file) readRange(response *http.Response, want store.Range) ([]byte, error) {
	switch {
	case response.StatusCode == http.StatusPreconditionFailed && !f.unconditional:
		return nil, errPreconditionFailed
	case response.StatusCode == http.StatusRequestedRangeNotSatisfiable:
		return nil, f.changedError()
	case response.StatusCode == http.StatusOK && !isPartial(response):
		return f.readIgnoredRange(response)
	case !isPartial(response):
		return nil, f.statusError(response)
	}
	contentRange := response.Header.Get("Content-Range")
	sent, size, ok := parseContentRange(contentRange)
	if !ok {
		size = unknownSize
	}
	if err := f.checkVersion(response, size); err != nil {
		return nil, err
	}
	if !ok || sent.Offset > want.Offset || sent.End() <= want.Offset {
		return nil, fmt.Errorf("%s sent the range %q where bytes %d-%d were asked for; download the file, and name the copy",
			f.name(), contentRange, want.Offset, want.End()-1)
	}
	body := &exactReader{response.Body, sent.Length}
	if _, err := io.CopyN(io.Discard, body, want.Offset-sent.Offset); err != nil {
		return nil, err
	}
	if sent.End() > want.End() {
		return readExactly(io.LimitReader(body, want.Length), want.Length)
	}
	return readExactly(body, sent.End()-want.Offset)
}

// readIgnoredRange reads the whole file from a server that sent a range before.
func (f *file) readIgnoredRange(response *http.Response) ([]byte, error) {
	size := int64(unknownSize)
	if encodingOf(response) == f.version.encoding {
		size = response.ContentLength
	}
	if err := f.checkVersion(response, size); err != nil {
		return nil, err
	}
	if f.version.size > f.Budget/2 {
		return nil, fmt.Errorf(
			"%s stopped sending ranges, and the whole file passes the memory budget; download it, and name the copy", f.name())
	}
	return readExactly(response.Body, f.version.size)
}

// checkVersion refuses a response of another version, and undoes any compression that the first response did not have.
func (f *file) checkVersion(response *http.Response, size int64) error {
	later := versionOf(response, size)
	if f.version.contradicts(later) || f.unconditional && !f.version.confirms(later) {
		return f.changedError()
	}
	if later.encoding == f.version.encoding {
		return nil
	}
	if f.version.encoding != "" {
		return f.changedError()
	}
	return f.decompress(response)
}

func (f *file) changedError() error {
	return fmt.Errorf("%s changed while it was being read; run the command again, or download the file if it keeps changing", f.name())
}

func rangeHeader(want store.Range) http.Header {
	return http.Header{"Range": {fmt.Sprintf("bytes=%d-%d", want.Offset, want.End()-1)}}
}

// isPartial allows for servers that send a range with the status 200.
func isPartial(response *http.Response) bool {
	hasRange := response.Header.Get("Content-Range") != ""
	return response.StatusCode == http.StatusPartialContent || response.StatusCode == http.StatusOK && hasRange
}

var contentRangeSyntax = phrase.Syntax(`^(?i:bytes)[ =](\d{1,18})-(\d{1,18})/(\d{1,18}|\*)$`)

// parseContentRange reads a header such as "bytes 0-99/1234".
func parseContentRange(header string) (sent store.Range, size int64, ok bool) {
	fields := contentRangeSyntax().FindStringSubmatch(header)
	if fields == nil {
		return sent, 0, false
	}
	// The pattern matches only numbers that fit in an int64.
	first, _ := strconv.ParseInt(fields[1], 10, 64)
	last, _ := strconv.ParseInt(fields[2], 10, 64)
	size, err := strconv.ParseInt(fields[3], 10, 64)
	if err != nil {
		size = unknownSize
	}
	sent = store.Range{Offset: first, Length: last - first + 1}
	return sent, size, first <= last && (size == unknownSize || last < size)
}
