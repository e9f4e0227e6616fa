package text

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// mostBlocks is the most blocks on one level of the byte map. More are gathered into larger ones.
const mostBlocks = 128

// Explain implements source.Format. It reads the whole file, since nothing else says where rows are.
func (f *Format) Explain(blob store.Blob) (source.Span, error) {
	root := source.NewSpan(source.SpanFile, phrase.T("file"), 0, blob.Size())
	blocks, err := f.blocks(blob)
	if err != nil {
		return root, err
	}
	end := f.Start
	if len(blocks) > 0 {
		end = blocks[len(blocks)-1].End()
	}
	all := joinBlocks(blocks)
	root.Facts = []source.Fact{{Name: phrase.T("Rows"), Value: phrase.Count(all.Rows.End)}}
	var parts []source.Span
	switch {
	case !f.direct():
		parts = []source.Span{f.wrapped(all, end, blob.Size())}
	case len(blocks) == 0:
		parts = []source.Span{source.NewSpan(source.SpanHeader, phrase.T("header"), 0, blob.Size())}
	default:
		if start := blocks[0].Offset; start > 0 {
			parts = append(parts, source.NewSpan(source.SpanHeader, phrase.T("header"), 0, start))
		}
		parts = append(parts, gather(blocks)...)
		if end < blob.Size() {
			parts = append(parts, source.NewSpan(source.SpanUnused, phrase.T("after the last row"), end, blob.Size()-end))
		}
	}
	root.Children = func() ([]source.Span, error) { return parts, nil }
	return root, nil
}

// wrapped is the single span of a compressed or re-encoded file. Its columns share its bytes as they share its text.
func (f *Format) wrapped(all source.Span, textBytes, size int64) source.Span {
	all.Range, all.Children = store.Range{Length: size}, nil
	for i, n := range all.ColumnBytes {
		all.ColumnBytes[i] = int64(float64(n) / float64(textBytes) * float64(size))
	}
	if textBytes > 0 {
		all.Facts = []source.Fact{{Name: phrase.T("As UTF-8 text"), Value: phrase.Bytes(textBytes)}}
	}
	if f.Encoding != "" {
		all.Facts = append(all.Facts, source.Fact{Name: phrase.T("Encoding"), Value: f.Encoding})
	}
	if f.Codec != 0 {
		all.Label = phrase.F("%s, as one %s stream", all.Label, f.Codec)
		all.Facts = append(all.Facts, source.Fact{Name: phrase.T("Codec"), Value: f.Codec.String()})
	}
	return all
}

func rowsSpan(kind source.SpanKind, rows source.RowRange, start, end int64) source.Span {
	label := phrase.F("rows %s to %s", phrase.Count(rows.Start+1), phrase.Count(rows.End))
	switch rows.End - rows.Start {
	case 0:
		label = phrase.T("no rows")
	case 1:
		label = phrase.F("row %s", phrase.Count(rows.End))
	}
	s := source.NewSpan(kind, label, start, end-start)
	s.Group, s.Rows = 0, rows
	return s
}

// blocks returns a span for each batch. Small batches of a wide table share one, so that the spans stay smaller than the file.
func (f *Format) blocks(blob store.Blob) (blocks []source.Span, err error) {
	c, err := f.cursor(store.Unmetered(blob), nil)
	if err != nil {
		return nil, err
	}
	var fields []vector.Extent
	for at, row := c.window.Base, int64(0); err == nil; {
		var n int
		n, err = c.Next()
		if n == 0 {
			break
		}
		first, counts := row, []int64(nil)
		if last := len(blocks) - 1; last >= 0 && f.isSmall(blocks[last]) {
			at = blocks[last].Offset
			first = blocks[last].Rows.Start
			counts = blocks[last].ColumnBytes
			blocks = blocks[:last]
		}
		block := rowsSpan(source.SpanBlock, source.RowRange{Start: first, End: row + int64(n)}, at, c.window.offset(c.RowEnd(n-1)))
		block.ColumnBytes = counts
		if counts == nil {
			block.ColumnBytes = make([]int64, len(f.Schema))
		}
		for column := range f.Schema {
			fields = c.Fields(column, fields)
			for _, e := range fields {
				block.ColumnBytes[column] += int64(e.End - e.Start)
			}
		}
		block.Children = func() ([]source.Span, error) { return f.rows(blob, block) }
		blocks = append(blocks, block)
		at = block.End()
		row = block.Rows.End
	}
	return blocks, err
}

// isSmall reports whether a block should also take in the next batch.
func (f *Format) isSmall(block source.Span) bool {
	const leastBytesPerColumn = 256
	return block.Length < leastBytesPerColumn*int64(len(f.Schema)) && block.Rows.End-block.Rows.Start < vector.BatchRows
}

func joinBlocks(blocks []source.Span) source.Span {
	if len(blocks) == 0 {
		return rowsSpan(source.SpanBlock, source.RowRange{}, 0, 0)
	}
	first, last := blocks[0], blocks[len(blocks)-1]
	s := rowsSpan(source.SpanBlock, source.RowRange{Start: first.Rows.Start, End: last.Rows.End}, first.Offset, last.End())
	s.ColumnBytes = make([]int64, len(first.ColumnBytes))
	for _, b := range blocks {
		for i, n := range b.ColumnBytes {
			s.ColumnBytes[i] += n
		}
	}
	s.Children = func() ([]source.Span, error) { return gather(blocks), nil }
	return s
}

func gather(blocks []source.Span) []source.Span {
	if len(blocks) <= mostBlocks {
		return blocks
	}
	var larger []source.Span
	for run := range slices.Chunk(blocks, (len(blocks)+mostBlocks-1)/mostBlocks) {
		larger = append(larger, joinBlocks(run))
	}
	return larger
}

// reread returns the records of a span of whole rows.
func (f *Format) reread(blob store.Blob, s source.Span) (*Window, Records, error) {
	r := store.Unmetered(blob)
	data, err := r.Read(s.Range, store.Metadata)
	w := WindowOn(data, s.Offset, r, f.Wrapping)
	return w, f.Syntax.Records(w, nil), err
}

func (f *Format) rows(blob store.Blob, block source.Span) (rows []source.Span, err error) {
	const mostCounts = 1 << 20
	w, records, err := f.reread(blob, block)
	counted := (block.Rows.End-block.Rows.Start)*int64(len(f.Schema)) <= mostCounts
	for at, next := block.Offset, block.Rows.Start; err == nil; {
		var n int
		n, err = records.Next()
		if n == 0 {
			break
		}
		for i := range n {
			row := rowsSpan(source.SpanValues, source.RowRange{Start: next, End: next + 1}, at, w.offset(records.RowEnd(i)))
			if counted {
				row.ColumnBytes = make([]int64, len(f.Schema))
			}
			row.Children = func() ([]source.Span, error) { return f.fields(blob, row) }
			rows = append(rows, row)
			at = row.End()
			next++
		}
		var fields []vector.Extent
		for column := 0; counted && column < len(f.Schema); column++ {
			fields = records.Fields(column, fields)
			for i, e := range fields {
				rows[len(rows)-n+i].ColumnBytes[column] = int64(e.End - e.Start)
			}
		}
	}
	return rows, err
}

func (f *Format) fields(blob store.Blob, row source.Span) ([]source.Span, error) {
	w, records, err := f.reread(blob, row)
	if err == nil {
		_, err = records.Next()
	}
	if err != nil {
		return nil, err
	}
	var values, spans []source.Span
	for column, field := range f.Schema {
		for _, e := range records.Fields(column, nil) {
			if e.End > e.Start {
				s := source.NewSpan(source.SpanValues, field.Name, w.Base+int64(e.Start), int64(e.End-e.Start))
				s.Group = 0
				s.Column = column
				s.Rows = row.Rows
				s.Facts = []source.Fact{
					{Name: phrase.T("Written as"), Value: infer.Excerpt(w.Data[e.Start:e.End])},
					{Name: phrase.T("Type"), Value: field.Type.String()},
				}
				values = append(values, s)
			}
		}
	}
	slices.SortFunc(values, func(a, b source.Span) int { return cmp.Compare(a.Offset, b.Offset) })
	at := row.Offset
	syntaxUpTo := func(end int64) {
		if end > at {
			s := source.NewSpan(source.SpanField, phrase.T("syntax"), at, end-at)
			s.Facts = []source.Fact{{Name: phrase.T("Written as"), Value: phrase.F("%q", infer.Excerpt(w.Data[at-w.Base:end-w.Base]))}}
			spans = append(spans, s)
		}
	}
	for _, s := range values {
		syntaxUpTo(s.Offset)
		spans, at = append(spans, s), s.End()
	}
	syntaxUpTo(row.End())
	return spans, nil
}
