package segments

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
)

func newWriter(w io.Writer, schema types.Schema, o source.Options) (source.Writer, error) {
	return &writer{out: w, store: NewStore(schema, Slots, o.Codec)}, nil
}

// writer appends all its rows at once, which gives the largest frames.
type writer struct {
	out   io.Writer
	store *Store
	rows  []table.View
}

func (w *writer) Write(rows table.View) error {
	w.rows = append(w.rows, rows)
	return nil
}

func (w *writer) Close() (source.Units, error) {
	s := w.store
	err := s.Append(w.rows...)
	if err == nil {
		_, err = s.WriteTo(w.out)
	}
	return source.Units{Rows: s.Rows, Groups: s.Blocks()}, err
}
