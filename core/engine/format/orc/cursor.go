package orc

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// cursor reads some ranges of a stripe's rows. A column is decoded only up to the last batch that asked for it.
type cursor struct {
	*reader
	wanted    []source.RowRange
	starts    []int64 // The row at which the streams of each range start.
	pages     int
	current   int   // The range that is being read.
	at, until int64 // The rows of the current batch.
}

// Scan reads the streams that hold the rows, seeking by the row index.
func (r *reader) Scan(request source.Request) (source.Cursor, error) {
	c := &cursor{reader: r, wanted: request.Rows}
	if c.wanted == nil {
		c.wanted = []source.RowRange{{End: r.stripes[request.Group].rows}}
	}
	if len(request.Columns) == 0 {
		return c, nil
	}
	if err := r.enter(request.Group); err != nil {
		return nil, err
	}
	s := r.stripe
	root := r.columns[0]
	if root.kind == kindStruct && s.has(root, presentStream) && !r.statsAmong(r.statistics, root, r.rows).NoNulls {
		return nil, phrase.Errorf("the ORC file has rows that are null as a whole, which a table can't hold")
	}
	var decoders []*decoder
	var columns []*column
	for _, i := range request.Columns {
		if r.decoders[i] == nil {
			r.decoders[i] = newDecoder(r.top[i])
		}
		decoders = r.decoders[i].appendAll(decoders)
		r.top[i].walk(func(c *column) { columns = append(columns, c) })
	}
	seeks := request.Rows != nil && !slices.ContainsFunc(columns, func(c *column) bool { return !s.indexed(c) })
	if seeks {
		if err := s.readIndexes(columns...); err != nil {
			return nil, err
		}
	}
	strides := c.strideRanges(seeks)
	c.pages *= len(request.Columns)
	return c, c.fetch(decoders, strides)
}

// strideRange is the strides from first up to end.
type strideRange struct{ first, end int }

// strideRanges returns the strides that hold each range of rows, and counts them.
func (c *cursor) strideRanges(seeks bool) (runs []strideRange) {
	counted := 0
	for _, rows := range c.wanted {
		first, end := 0, c.strides(c.stripe.stripeInfo)
		if seeks {
			first, end = int(rows.Start/c.stride), int((rows.End+c.stride-1)/c.stride)
		}
		runs = append(runs, strideRange{first, end})
		c.starts = append(c.starts, int64(first)*c.stride)
		c.pages += end - max(first, counted)
		counted = end
	}
	return runs
}

// fetch reads all that the decoders need in one go, so that neighbouring streams share a request.
func (c *cursor) fetch(decoders []*decoder, strides []strideRange) error {
	var ranges []store.Range
	var places []*[]byte
	s := c.stripe
	for _, d := range decoders {
		parts := s.parts(d.column)
		if err := d.enter(s, parts, len(strides)); err != nil {
			return err
		}
		for k, run := range strides {
			for i, part := range parts {
				piece := &d.pieces[k*len(parts)+i]
				var at store.Range
				at, piece.start = s.byteRange(d.column, i, part.kind, run.first, run.end)
				ranges = append(ranges, at)
				places = append(places, &piece.stored)
			}
		}
		if s.usesDictionary(d.column) {
			ranges = append(ranges, s.streams[streamID{d.id, dictionaryStream}], s.streams[streamID{d.id, lengthStream}])
			places = append(places, &d.dictionaryData, &d.dictionaryLengths)
		}
	}
	stored, err := c.bytes.ReadAll(ranges, store.Data)
	for i := range stored {
		*places[i] = stored[i]
	}
	return err
}

func (c *cursor) Next() (int, error) {
	for ; c.current < len(c.wanted); c.current++ {
		if rows := c.wanted[c.current]; c.until < rows.End {
			c.at = max(c.until, rows.Start)
			c.until = min(c.at+vector.BatchRows, rows.End)
			return int(c.until - c.at), nil
		}
	}
	return 0, nil
}

func (c *cursor) Read(column int, rows []uint32, dst *vector.Vector) error {
	d := c.decoders[column]
	if d.rowRange != c.current {
		d.seek(c.current)
		d.row = c.starts[c.current]
	}
	var err error
	for ; d.row < c.at && err == nil; d.row += int64(d.whole.Len) {
		err = d.read(int(min(c.at-d.row, vector.BatchRows)), &d.whole)
	}
	d.row = c.until
	switch {
	case err != nil:
	case rows == nil:
		err = d.read(int(c.until-c.at), dst)
	default:
		err = d.read(int(c.until-c.at), &d.whole)
		if err == nil {
			dst.Take(&d.whole, rows)
		}
	}
	if err == nil && c.until == c.stripe.stripeInfo.rows {
		err = d.checkFullyRead()
	}
	if err != nil {
		return phrase.Errorf("column %q of stripe %d: %w", d.Name, c.stripe.number+1, err)
	}
	return nil
}

func (c *cursor) Pages() int { return c.pages }
