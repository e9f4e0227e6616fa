package heap

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// maxChildren is the most pages, or runs of pages, that a span lists.
const maxChildren = 100

func (format) Explain(blob store.Blob) (source.Span, error) {
	f, err := open(store.Unmetered(blob))
	if err != nil {
		return source.Span{}, err
	}
	root := source.NewSpan(source.SpanFile, phrase.T("heap file"), 0, blob.Size())
	root.Facts = []source.Fact{countFact(phrase.T("rows"), f.rows), countFact(phrase.T("pages"), f.pages)}
	root.Children = func() ([]source.Span, error) {
		pages, err := f.measurePages()
		return slices.Concat([]source.Span{f.headerSpan()}, f.outline(pages), []source.Span{f.trailerSpan()}), err
	}
	return root, nil
}

func countFact[I int | int64](name string, n I) source.Fact {
	return source.Fact{Name: name, Value: phrase.Count(n)}
}

// spanList lays spans end to end.
type spanList struct {
	spans []source.Span
	at    int64
}

// add appends a span, unless it is empty. What it returns is valid until the next call.
func (t *spanList) add(kind source.SpanKind, label string, length int, facts ...source.Fact) *source.Span {
	span := source.NewSpan(kind, label, t.at, int64(length))
	span.Facts, t.at = facts, span.End()
	if length == 0 {
		return &span
	}
	t.spans = append(t.spans, span)
	return &t.spans[len(t.spans)-1]
}

func (t *spanList) field(label string, length int, value string) {
	t.add(source.SpanField, label, length, source.Fact{Name: phrase.T("value"), Value: value})
}

func (t *spanList) children() ([]source.Span, error) { return t.spans, nil }

func (f *file) headerSpan() source.Span {
	var fields spanList
	schemaBytes := int(f.body.Offset) - fixedHeaderBytes
	fields.field(phrase.T("magic bytes"), len(magic), magic[:len(magic)-1])
	fields.field(phrase.T("page size"), 4, phrase.Count(f.pageBytes))
	fields.field(phrase.T("codec"), 1, f.codec.String())
	fields.field(phrase.T("schema length"), 4, phrase.Count(schemaBytes))
	columns := make([]source.Fact, len(f.schema))
	for c, column := range f.schema {
		columns[c] = source.Fact{Name: column.Name, Value: column.Type.String()}
	}
	fields.add(source.SpanField, phrase.T("schema"), schemaBytes, columns...)
	span := source.NewSpan(source.SpanHeader, phrase.T("header"), 0, f.body.Offset)
	span.Children = fields.children
	return span
}

func (f *file) trailerSpan() source.Span {
	fields := spanList{at: f.body.End()}
	fields.field(phrase.T("rows"), 8, phrase.Count(f.rows))
	fields.field(phrase.T("pages"), 4, phrase.Count(f.pages))
	fields.field(phrase.T("magic bytes"), len(endMagic), endMagic)
	span := source.NewSpan(source.SpanFooter, phrase.T("trailer"), f.body.End(), int64(trailerBytes))
	span.Children = fields.children
	return span
}

// outline returns a span for each page, or for each run where there are many.
func (f *file) outline(pages []pageInfo) []source.Span {
	step := 1
	for len(pages) > step*maxChildren {
		step *= 10
	}
	var spans []source.Span
	for run := range slices.Chunk(pages, step) {
		first, last := run[0], run[len(run)-1]
		span := source.NewSpan(source.SpanPage, phrase.F("page %s", phrase.Count(first.number+1)), first.Offset, last.End()-first.Offset)
		span.Group = 0
		span.Rows = source.RowRange{Start: first.rows.Start, End: last.rows.End}
		span.ColumnBytes = make([]int64, len(f.schema))
		span.Facts = []source.Fact{countFact(phrase.T("rows"), last.rows.End-first.rows.Start)}
		span.Children = func() ([]source.Span, error) { return f.explainPage(first) }
		if len(run) > 1 {
			span.Kind = source.SpanBlock
			span.Label = phrase.F("pages %s to %s", phrase.Count(first.number+1), phrase.Count(last.number+1))
			span.Children = func() ([]source.Span, error) { return f.outline(run), nil }
		}
		for _, p := range run {
			for column, size := range p.columns {
				span.ColumnBytes[column] += size
			}
		}
		spans = append(spans, span)
	}
	return spans
}

func (f *file) explainPage(s pageInfo) ([]source.Span, error) {
	parts := spanList{at: s.Offset}
	if f.codec != codec.None {
		stored := int(s.Length) - storedSizeBytes
		parts.field(phrase.T("stored size"), storedSizeBytes, phrase.Count(stored))
		uncompressed := countFact(phrase.T("bytes before compression"), f.pageBytes)
		parts.add(source.SpanValues, phrase.F("page compressed with %s", f.codec), stored, uncompressed)
		return parts.spans, nil
	}
	p := make(page, f.pageBytes)
	reader, err := f.pagesFrom(s.number, s.Offset)
	if err == nil {
		err = reader.read(p)
	}
	if err != nil {
		return nil, err
	}
	if p.kind() == overflow {
		rest := countFact(phrase.T("bytes of the row from here on"), p.rest())
		parts.add(source.SpanHeader, phrase.T("overflow page header"), pageHeaderBytes, rest)
		parts.add(source.SpanValues, phrase.F("part of row %s", phrase.Count(s.rows.End)), len(p.piece()))
		parts.add(source.SpanUnused, phrase.T("free space"), int(s.End()-parts.at))
		return parts.spans, nil
	}
	rows, ok := p.appendRows(nil, 0)
	if !ok {
		return nil, damaged(s.number)
	}
	return f.explainSlotted(s, row.Rows{Data: p, Extents: rows}), nil
}

func (f *file) explainSlotted(s pageInfo, rows row.Rows) []source.Span {
	parts := spanList{at: s.Offset}
	lowest := vector.Extent{Start: uint32(f.pageBytes)}
	parts.add(source.SpanHeader, phrase.T("page header"), pageHeaderBytes, countFact(phrase.T("slots"), rows.Len()))
	slots := spanList{at: parts.at}
	for i, e := range rows.Extents {
		lowest = e
		slots.add(source.SpanField, phrase.F("slot %s", phrase.Count(i+1)), slotBytes,
			countFact(phrase.T("offset in the page"), int(e.Start)), countFact(phrase.T("length"), int(e.End-e.Start)))
	}
	parts.add(source.SpanIndex, phrase.T("slots"), rows.Len()*slotBytes).Children = slots.children
	parts.add(source.SpanUnused, phrase.T("free space"), int(lowest.Start)-slotAt(rows.Len()))
	for i := range slices.Backward(rows.Extents) {
		number := s.rows.Start + int64(i)
		offset := parts.at
		span := parts.add(source.SpanValues, phrase.F("row %s", phrase.Count(number+1)), len(rows.At(i)), countFact(phrase.T("slot"), i+1))
		span.Group, span.Rows = 0, source.RowRange{Start: number, End: number + 1}
		span.Children = func() ([]source.Span, error) { return row.Explain(f.schema, rows.At(i), offset) }
	}
	return parts.spans
}
