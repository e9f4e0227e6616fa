package segments

import (
	"io"
	"sort"

	"github.com/scanlab/scanlab/core/engine/encoding/frame"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/vector"
)

const maxFrameBytes = 256 << 20

// column is where a column lies, and how far it has been read.
type column struct {
	extents []extent
	length  int64
	index   store.Range
	starts  []int64 // Of each block, and then the stream's end.

	// One request stays open while an extent is read in order.
	request *store.Stream
	at, end int64 // Where it is in the stream, and where its extent ends.

	block, rest []byte
	frame       header
	decoder     frame.Decoder
	plain       []byte
	whole       vector.Vector
}

// extent is a part of a stream that lies in one piece in the file.
type extent struct {
	store.Range
	start int64 // In the stream.
}

// header is a frame's header, and what the frame stores.
type header struct {
	rows, size int64
	stored     []byte
}

func firstFrame(src []byte) (h header, rest []byte, err error) {
	var stored int64
	rest, ok := readNumbers(src, &h.rows, &stored, &h.size)
	if !ok || h.rows == 0 || h.rows > vector.BatchRows || stored > int64(len(rest)) || h.size > maxFrameBytes {
		return h, nil, damaged(phrase.T("a frame doesn't fit in its block"))
	}
	h.stored = rest[:stored]
	return h, rest[stored:], nil
}

// cursor reads one block, a frame at a time.
type cursor struct {
	*reader
	wanted []int
	left   int64
}

func (r *reader) Scan(request source.Request) (source.Cursor, error) {
	err := r.readIndexes(request.Columns...)
	for i := 0; i < len(request.Columns) && err == nil; i++ {
		err = r.readBlock(&r.columns[request.Columns[i]], request.Group)
	}
	return &cursor{r, request.Columns, r.rowsIn(request.Group)}, err
}

func (r *reader) readBlock(c *column, block int) (err error) {
	start, size := c.starts[block], c.starts[block+1]-c.starts[block]
	if size > store.MaxRequest {
		return phrase.Errorf("one read of %s is past the limit of %s", phrase.Bytes(size), phrase.Bytes(store.MaxRequest))
	}
	c.block = kernels.Sized(c.block, int(size))
	c.rest = c.block
	for unread := c.block; len(unread) > 0 && err == nil; {
		if start != c.at || c.at == c.end {
			e := c.extents[sort.Search(len(c.extents), func(i int) bool { return c.extents[i].start > start })-1]
			c.end = e.start + e.Length
			rest := store.Range{Offset: e.Offset + start - e.start, Length: c.end - start}
			if c.request, err = r.bytes.Stream(rest, store.Data); err != nil {
				return err
			}
		}
		n := min(int64(len(unread)), c.end-start)
		_, err = io.ReadFull(c.request, unread[:n])
		unread = unread[n:]
		start += n
		c.at = start
	}
	return err
}

func (c *cursor) Next() (_ int, err error) {
	n := min(c.left, vector.BatchRows)
	for k := 0; k < len(c.wanted) && n > 0; k++ {
		column := &c.columns[c.wanted[k]]
		if column.frame, column.rest, err = firstFrame(column.rest); err != nil {
			return 0, err
		}
		if column.frame.rows > n || k > 0 && column.frame.rows != n {
			return 0, damaged(phrase.T("its columns have frames of different rows"))
		}
		n = column.frame.rows
	}
	c.left -= n
	return int(n), nil
}

func (c *cursor) Read(i int, rows []uint32, dst *vector.Vector) error {
	column := &c.columns[i]
	h, all := column.frame, dst
	if h.size > 0 {
		if !c.codec.CanHold(int64(len(h.stored)), h.size) {
			return damaged(phrase.T("a frame doesn't fit in its block"))
		}
		column.plain = kernels.Sized(column.plain, int(h.size))
		if err := c.codec.Decompress(column.plain, h.stored); err != nil {
			return damaged(err.Error())
		}
		h.stored = column.plain
	}
	if rows != nil {
		all = &column.whole
	}
	if _, err := column.decoder.Read(all, c.schema[i].Type, int(h.rows), h.stored); err != nil {
		return phrase.Errorf("column %q: %w", c.schema[i].Name, err)
	}
	if rows != nil {
		dst.Take(all, rows)
	}
	return nil
}

func (*cursor) Pages() int { return 0 }
