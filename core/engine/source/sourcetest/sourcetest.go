// Package sourcetest checks that a format keeps the contract of package source.
package sourcetest

import (
	"fmt"
	"math/rand/v2"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Read returns every row of a file.
func Read(format source.Format, blob store.Blob) (*table.Table, error) {
	t, _, err := read(format, blob, func(int) []uint32 { return nil })
	return t, err
}

// read returns the rows that choose picks from each batch, and their positions in the file.
func read(format source.Format, blob store.Blob, choose func(n int) []uint32) (*table.Table, []uint32, error) {
	r, err := format.Open(store.Unmetered(blob))
	if err != nil {
		return nil, nil, err
	}
	b, batch := table.NewBuilder(r.Schema(), 0), vector.NewBatch(len(r.Schema()))
	request := source.Request{}
	positions := []uint32{}
	at := uint32(0)
	for c := range batch {
		request.Columns = append(request.Columns, c)
	}
	for request.Group = range r.Groups() {
		cursor, err := r.Scan(request)
		for err == nil {
			var n int
			n, err = cursor.Next()
			if n == 0 || err != nil {
				break
			}
			rows := choose(n)
			for _, row := range rows {
				positions = append(positions, at+row)
			}
			at += uint32(n)
			if rows == nil || len(rows) > 0 {
				err = appendBatch(b, cursor, rows, batch)
			}
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return b.Table(), positions, nil
}

func appendBatch(b *table.Builder, cursor source.Cursor, rows []uint32, batch []*vector.Vector) error {
	for c, dst := range batch {
		if err := cursor.Read(c, rows, dst); err != nil {
			return err
		}
	}
	return b.Append(batch)
}

// Check reports how a file fails to hold want: read whole, read with rows and
// batches left out, or explained with a gap.
func Check(format source.Format, blob store.Blob, want table.View) error {
	got, err := Read(format, blob)
	if err != nil {
		return err
	}
	if diff := tabletest.Diff(got.View(), want); diff != "" {
		return fmt.Errorf("read whole: %s", diff)
	}
	random := rand.New(rand.NewPCG(uint64(blob.Size()), 0))
	got, positions, err := read(format, blob, func(n int) []uint32 {
		rows, share := []uint32{}, []float64{0, 0.02, 0.5, 0.95}[random.IntN(4)]
		for i := range n {
			if random.Float64() < share {
				rows = append(rows, uint32(i))
			}
		}
		return rows
	})
	if err != nil {
		return err
	}
	if diff := tabletest.Diff(got.View(), want.Take(positions)); diff != "" {
		return fmt.Errorf("read in part: %s", diff)
	}
	return CheckSpans(format, blob)
}

// CheckSpans reports a gap or an overlap anywhere in a file's tree of spans.
func CheckSpans(format source.Format, blob store.Blob) error {
	root, err := format.Explain(blob)
	if err != nil {
		return err
	}
	return covers([]source.Span{root}, store.Range{Length: blob.Size()})
}

func covers(spans []source.Span, whole store.Range) error {
	at := whole.Offset
	for _, s := range spans {
		if s.Offset != at || s.Length < 0 {
			return fmt.Errorf("%s has %d bytes at %d, want it at %d", s.Label, s.Length, s.Offset, at)
		}
		at = s.End()
		if s.Children == nil {
			continue
		}
		children, err := s.Children()
		if err == nil {
			err = covers(children, s.Range)
		}
		if err != nil {
			return fmt.Errorf("in %s: %w", s.Label, err)
		}
	}
	if at != whole.End() {
		return fmt.Errorf("the spans end at %d, want %d", at, whole.End())
	}
	return nil
}
