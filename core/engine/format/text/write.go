package text

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Style is how a format writes its rows.
type Style struct {
	// Header, if set, returns what comes before the rows. It is shown the first of them, if there are any.
	Header  func(first table.View) []byte
	Columns []ColumnStyle
	Null    string
	RowEnd  string
	// NullRow, if set, returns the text for a row of nulls. While it returns "", it is called again with the next rows.
	NullRow func(rows table.View) string
	// OpenEnded, if set, is asked at the end whether the last row goes without its line break.
	OpenEnded func() bool
}

// ColumnStyle is how a format writes one column.
type ColumnStyle struct {
	Before string
	Append Appender
	// Marked, if set, writes the first values that are not null, with marks that keep their type. Append takes over once it is done.
	Marked func(dst []byte, v *vector.Vector, i int) (_ []byte, done bool)
}

type writer struct {
	Style
	out     io.WriteCloser
	buffer  []byte
	rows    int64
	nullRow string
	lastRow int // Where it starts in the buffer.
	batch   []*vector.Vector
	// entries holds each column's dictionary as it is written, so that repeated text is escaped once.
	entries []writtenDictionary
}

type writtenDictionary struct {
	of   *vector.Vector
	text []byte
	ends []uint32 // Entry i is text[ends[i]:ends[i+1]].
}

// NewWriter returns a writer of rows in a style.
func NewWriter(w io.Writer, compression codec.Spec, style Style) source.Writer {
	n := len(style.Columns)
	return &writer{Style: style, out: compression.NewWriter(w), batch: vector.NewBatch(n), entries: make([]writtenDictionary, n)}
}

func (w *writer) begin(first table.View) {
	if w.Header != nil {
		w.buffer, w.Header = w.Header(first), nil
	}
}

func (w *writer) Write(rows table.View) error {
	w.begin(rows)
	if w.nullRow == "" && w.NullRow != nil {
		w.nullRow = w.NullRow(rows)
	}
	for batch := range rows.Batches(vector.BatchRows / 4) {
		batch.ReadAll(w.batch)
		for column, v := range w.batch {
			if v.Dict != nil && v.Dict != w.entries[column].of && v.Dict.Len <= rows.Len() {
				w.writeDictionary(column, v.Dict)
			}
		}
		for i := range batch.Len() {
			// The last row stays in the buffer, for Close to see.
			if len(w.buffer) >= windowBytes {
				if err := w.flush(); err != nil {
					return err
				}
			}
			w.lastRow = len(w.buffer)
			w.appendRow(i)
		}
	}
	w.rows += int64(rows.Len())
	return nil
}

func (w *writer) writeDictionary(column int, dict *vector.Vector) {
	d := &w.entries[column]
	d.of = dict
	d.text = d.text[:0]
	d.ends = append(d.ends[:0], 0)
	for i := range dict.Len {
		if !dict.IsNull(i) {
			d.text = w.Columns[column].Append(d.text, dict, i)
		}
		d.ends = append(d.ends, uint32(len(d.text)))
	}
}

func (w *writer) appendRow(row int) {
	out, nulls := w.buffer, 0
	for column, v := range w.batch {
		style := &w.Columns[column]
		d := &w.entries[column]
		i := row
		if len(style.Before) == 1 {
			out = append(out, style.Before[0])
		} else {
			out = append(out, style.Before...)
		}
		if v.Dict != nil {
			v, i = v.Dict, int(v.Codes[row])
		}
		switch {
		case len(v.Nulls) > 0 && v.Nulls[i]:
			out, nulls = append(out, w.Null...), nulls+1
		case style.Marked != nil:
			var done bool
			out, done = style.Marked(out, v, i)
			if done {
				style.Marked = nil
			}
		case v == d.of:
			out = append(out, d.text[d.ends[i]:d.ends[i+1]]...)
		default:
			out = style.Append(out, v, i)
		}
	}
	if nulls == len(w.batch) && w.nullRow != "" {
		out = append(out[:len(w.buffer)], w.nullRow...)
	}
	out = append(out, w.RowEnd...)
	w.buffer = out
}

func (w *writer) flush() error {
	_, err := w.out.Write(w.buffer)
	w.buffer = w.buffer[:0]
	return err
}

func (w *writer) Close() (source.Units, error) {
	w.begin(table.View{})
	// An empty row is nothing but its line break.
	if w.OpenEnded != nil && w.OpenEnded() && len(w.buffer)-w.lastRow > len(w.RowEnd) {
		w.buffer = w.buffer[:len(w.buffer)-len(w.RowEnd)]
	}
	if err := w.flush(); err != nil {
		return source.Units{}, err
	}
	return source.Units{Rows: w.rows, Groups: 1}, w.out.Close()
}

// Appender writes row i of a flat vector, which is not null.
type Appender func(dst []byte, v *vector.Vector, i int) []byte

// Plain returns the Appender for a type's usual text.
func Plain(t types.Type) Appender {
	switch {
	case t.HasDate():
		return (&dateWriter{clock: types.Type{Kind: types.Time, Scale: t.Scale}}).append
	case t.Lane() == types.IntLane:
		return func(dst []byte, v *vector.Vector, i int) []byte { return t.AppendInt(dst, v.Ints[i]) }
	}
	return func(dst []byte, v *vector.Vector, i int) []byte { return v.AppendText(dst, i) }
}

// dateWriter writes dates and timestamps. It caches the last date's text, since neighbouring rows mostly share one.
type dateWriter struct {
	clock types.Type
	day   int64
	date  []byte
}

func (s *dateWriter) append(dst []byte, v *vector.Vector, i int) []byte {
	perDay := v.Type.PerDay()
	day := kernels.FloorDiv(v.Ints[i], perDay)
	if day != s.day || s.date == nil {
		s.day, s.date = day, types.Of(types.Date).AppendInt(s.date[:0], day)
	}
	dst = append(dst, s.date...)
	if perDay == 1 {
		return dst
	}
	return s.clock.AppendInt(append(dst, ' '), v.Ints[i]-day*perDay)
}
