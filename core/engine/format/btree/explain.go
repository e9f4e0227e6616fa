package btree

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// blockPages is the most pages that one span lists. A longer run is cut into blocks.
const blockPages = 512

func fact[I ~int | ~uint32](name string, value I) source.Fact {
	return source.Fact{Name: name, Value: phrase.Count(int(value))}
}

func fixedChildren(spans ...source.Span) func() ([]source.Span, error) {
	return func() ([]source.Span, error) { return spans, nil }
}

// Explain implements source.Format.
func (f format) Explain(blob store.Blob) (source.Span, error) {
	root := source.NewSpan(source.SpanFile, phrase.T("clustered tree"), 0, blob.Size())
	r, err := f.open(store.Unmetered(blob))
	if err != nil {
		return root, err
	}
	header := source.NewSpan(source.SpanHeader, phrase.T("file header"), 0, int64(catalogueOffset)+int64(r.CatalogueBytes))
	header.Facts = []source.Fact{fact(phrase.T("rows"), r.Rows), fact(phrase.T("bytes per page"), r.PageBytes)}
	spans := withRest([]source.Span{header}, source.SpanUnused, phrase.T("free space"), r.offset(int(r.trees[0].FirstLeaf)))
	for _, t := range r.trees {
		span := t.explainRun(t.name(), int(t.FirstLeaf), int(t.Root)+1)
		span.Facts = []source.Fact{
			fact(phrase.T("levels"), t.Height),
			fact(phrase.T("leaves"), t.Leaves),
			fact(phrase.T("root page"), t.Root),
		}
		spans = append(spans, span)
	}
	root.Children = fixedChildren(withRest(spans, source.SpanBlock, phrase.T("records too long for a page"), blob.Size())...)
	return root, nil
}

// withRest adds a span for any bytes between the last span and end.
func withRest(spans []source.Span, kind source.SpanKind, label string, end int64) []source.Span {
	at := spans[len(spans)-1].End()
	if at < end {
		return append(spans, source.NewSpan(kind, label, at, end-at))
	}
	return spans
}

// explainRun describes the pages from first up to end.
func (t *tree) explainRun(label string, first, end int) source.Span {
	run := source.NewSpan(source.SpanBlock, label, t.offset(first), t.offset(end-first))
	run.Group = 0
	run.Children = func() ([]source.Span, error) {
		if end-first > blockPages {
			return t.explainBlocks(first, end), nil
		}
		return t.explainPages(first, end)
	}
	return run
}

func (t *tree) explainBlocks(first, end int) (spans []source.Span) {
	for at := first; at < end; at += blockPages {
		stop := min(at+blockPages, end)
		label := phrase.F("pages %s to %s", phrase.Count(at), phrase.Count(stop-1))
		spans = append(spans, t.explainRun(label, at, stop))
	}
	return spans
}

func (t *tree) explainPages(first, end int) (spans []source.Span, err error) {
	for at := first; at < end; at++ {
		span, err := t.explainPage(at)
		spans = append(spans, span)
		if err != nil {
			return spans, err
		}
	}
	return spans, nil
}

func (t *tree) explainPage(number int) (source.Span, error) {
	span := source.NewSpan(source.SpanIndex, phrase.F("page %s, inner", phrase.Count(number)), t.offset(number), int64(t.PageBytes))
	if err := t.load(number, number); err != nil {
		return span, err
	}
	p := t.pool[number]
	span.Group = 0
	span.Children = func() ([]source.Span, error) { return t.explainCells(p) }
	span.Facts = []source.Fact{fact(phrase.T("level"), p.level), fact(phrase.T("entries"), p.count)}
	if p.count > 0 && len(t.key) > 0 {
		key, err := t.keyOf(p, 0, len(t.key))
		if err != nil {
			return span, err
		}
		texts := make([]string, len(key))
		for i, value := range key {
			texts[i] = t.keySchema[i].Type.Format(value)
		}
		span.Facts = append(span.Facts, source.Fact{Name: phrase.T("first key"), Value: strings.Join(texts, ", ")})
	}
	if p.level > 0 {
		return span, nil
	}
	span.Kind = source.SpanPage
	span.Label = phrase.F("page %s, leaf", phrase.Count(number))
	if t.primary {
		span.Rows = source.RowRange{Start: int64(p.before), End: int64(p.before + p.count)}
	}
	span.Facts = append(span.Facts, fact(phrase.T("previous leaf"), p.prev), fact(phrase.T("next leaf"), p.next))
	var inline row.Rows
	for i := range p.count {
		if !p.inOverflow(i) {
			inline.Append(p.cell(i)[p.prefix:])
		}
	}
	sizes := make([]int64, len(t.columns))
	err := t.leaves.Load(inline)
	if err == nil {
		err = t.leaves.Measure(sizes)
	}
	span.ColumnBytes = make([]int64, len(t.Schema()))
	for i, column := range t.columns {
		span.ColumnBytes[column] = sizes[i]
	}
	return span, err
}

func (t *tree) explainCells(p *page) ([]source.Span, error) {
	start := t.offset(p.number)
	cells := start + pageHeaderBytes + int64(len(p.slots))
	header := source.NewSpan(source.SpanHeader, phrase.T("page header"), start, pageHeaderBytes)
	spans := withRest([]source.Span{header}, source.SpanField, phrase.T("slots"), cells)
	for i := range p.count {
		cell := source.NewSpan(source.SpanValues, phrase.F("entry %s", phrase.Count(i+1)), cells+int64(p.end(i-1)), int64(len(p.cell(i))))
		if t.primary && p.level == 0 {
			cell.Rows = source.RowRange{Start: int64(p.before + i), End: int64(p.before + i + 1)}
		}
		cell.Children = func() ([]source.Span, error) { return t.explainCell(p, i, cell.Offset) }
		spans = append(spans, cell)
	}
	return withRest(spans, source.SpanUnused, phrase.T("free space"), t.offset(p.number+1)), nil
}

func (t *tree) explainCell(p *page, i int, at int64) (spans []source.Span, err error) {
	number := func(label string, value, length int) {
		span := source.NewSpan(source.SpanField, label, at, int64(length))
		span.Facts = []source.Fact{fact(phrase.T("value"), value)}
		spans = append(spans, span)
		at = span.End()
	}
	if p.level > 0 {
		number(phrase.T("child page"), p.pointer(i), 4)
		number(phrase.T("entries before the child"), p.entriesBefore(i), 4)
	} else if !t.primary {
		number(phrase.T("row number"), p.pointer(i), 4)
	}
	schema := t.schema(p.level == 0)
	if p.inOverflow(i) {
		number(phrase.T("place of the long record"), int(t.overflowRange(p, i).Offset), pointerBytes)
	} else if len(schema) > 0 {
		var fields []source.Span
		fields, err = row.Explain(schema, p.cell(i)[p.prefix:], at)
		for _, field := range fields {
			if field.Column != source.None {
				field.Column = t.Schema().Index(schema[field.Column].Name)
			}
			spans = append(spans, field)
		}
	}
	return spans, err
}
