package parquet

import (
	"io"
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/store"
)

// maxReadAtOnce is the most of a row group that is read at once. Past it, the large
// chunks of flat columns are streamed, so that a group of any size fits in memory.
const maxReadAtOnce = 32 << 20

// pageStream feeds a chunkReader a block at a time. Each run of neighbouring pages is still one request.
type pageStream struct {
	bytes   *store.Reader
	block   int64
	ahead   []pageRun // The runs not yet begun.
	entries int64     // In the chunk.

	pages  pageRun // The run that was begun last.
	run    *store.Stream
	unread int64  // Of the run.
	data   []byte // The start of a page that the last block cut.
	at     pagePosition
}

// newPageStream returns nil for pages that are too few to be worth streaming, among this many chunks.
func newPageStream(bytes *store.Reader, parts []pageRun, entries int64, readAtOnce int64, chunks int) *pageStream {
	s := &pageStream{bytes: bytes, entries: entries, block: max(1, readAtOnce>>10, readAtOnce/8/int64(chunks))}
	for _, part := range parts {
		if last := len(s.ahead) - 1; last >= 0 && s.ahead[last].End() == part.Offset {
			s.ahead[last].Length += part.Length
			s.ahead[last].endRow = part.endRow
		} else {
			s.ahead = append(s.ahead, part)
		}
	}
	if totalLength(parts) <= 2*s.block {
		return nil
	}
	return s
}

func totalLength(parts []pageRun) (total int64) {
	for _, part := range parts {
		total += min(part.Length, store.MaxRequest)
	}
	return total
}

// fill drops the pages that were already used, and reads more until it holds all rows before end.
func (r *chunkReader) fill(end int64) error {
	s := r.stream
	if s == nil {
		return nil
	}
	r.pages, r.current = slices.Delete(r.pages, 0, r.current), 0
	for len(r.pages) == 0 || r.pages[len(r.pages)-1].rows.End < end {
		more, err := s.readBlock()
		if !more || err != nil {
			return r.pageError(s.at.offset, err)
		}
		s.data = r.addPages(s.data, &s.at)
		if s.unread > 0 && s.at.entries > 0 {
			continue
		}
		// Where the count of entries ran out before the bytes, what follows may be the header of a page too many.
		const headerBytes = 256
		if err := s.read(min(s.unread, headerBytes)); err != nil {
			return err
		}
		if err := r.checkRun(s.pages, s.at, s.data); err != nil {
			return err
		}
	}
	return nil
}

// readBlock adds a block to s.data, or more where a page needs it.
func (s *pageStream) readBlock() (more bool, err error) {
	if s.unread == 0 || s.at.entries <= 0 {
		if len(s.ahead) == 0 {
			return false, nil
		}
		s.pages, s.ahead = s.ahead[0], s.ahead[1:]
		s.unread, s.data = s.pages.Length, nil
		s.at = s.pages.start(s.entries)
		if s.run, err = s.bytes.Stream(s.pages.Range, store.Data); err != nil {
			return false, err
		}
	}
	var header meta.PageHeader
	had, size := len(s.data), 2*len(s.data)
	if headerBytes := header.Decode(s.data, nil); headerBytes > 0 {
		size = headerBytes + header.Stored
	}
	if size > MaxPageBytes {
		return false, errLargePage(size)
	}
	return true, s.read(min(s.unread, max(s.block, int64(size-had))))
}

// read adds n bytes of the run to s.data, in new memory because earlier pages may still be in use.
func (s *pageStream) read(n int64) error {
	had := len(s.data)
	s.data = append(make([]byte, 0, had+int(n)), s.data...)[:had+int(n)]
	s.unread -= n
	_, err := io.ReadFull(s.run, s.data[had:])
	return err
}
