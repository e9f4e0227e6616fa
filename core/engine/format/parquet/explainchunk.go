package parquet

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

func (f *file) pageSpans(chunk piece, c meta.Codec) ([]source.Span, error) {
	pages, err := f.listPages(chunk.group, chunk.leaf, chunk.Range)
	spans, number := make([]source.Span, len(pages)), 0
	for i := range pages {
		p := &pages[i]
		span := source.Span{Range: p.whole, Kind: source.SpanPage, Group: chunk.group, Column: chunk.leaf.column, Rows: p.rows}
		switch {
		case p.IsData():
			number++
			span.Label = phrase.F("page %s", phrase.Count(number))
			span.Facts = []source.Fact{fact(phrase.T("values"), phrase.Count(p.Entries))}
		case p.Type == meta.DictionaryPage:
			span.Kind, span.Label = source.SpanDictionary, phrase.T("dictionary page")
			span.Facts = []source.Fact{fact(phrase.T("entries"), phrase.Count(p.Entries))}
		default:
			span.Kind, span.Label = source.SpanUnused, phrase.T("page of another kind")
		}
		span.Facts = append(span.Facts, fact(phrase.T("page type"), p.Type.String()), fact(phrase.T("encoding"), p.Encoding.String()))
		span.Facts = append(span.Facts, sizeFacts(c, int64(p.Stored), int64(p.Uncompressed))...)
		span.Facts = append(span.Facts, f.statisticsFacts(chunk.leaf, &p.stats)...)
		span.Children = func() ([]source.Span, error) { return f.insidePage(chunk, c, *p) }
		spans[i] = span
	}
	return withGaps(spans, chunk.Range), err
}

// insidePage splits a page into its header and the sections that are not hidden by compression.
func (f *file) insidePage(chunk piece, c meta.Codec, p listedPage) (spans []source.Span, err error) {
	at := p.offset
	add := func(kind source.SpanKind, label string, length int, facts ...source.Fact) {
		if length > 0 {
			r := store.Range{Offset: at, Length: int64(length)}
			spans = append(spans, source.Span{
				Range:  r,
				Kind:   kind,
				Label:  label,
				Group:  chunk.group,
				Column: chunk.leaf.column,
				Facts:  facts,
			})
			at = r.End()
		}
	}
	add(source.SpanHeader, phrase.T("page header"), int(p.header.Length))
	spans[0].Children = f.thriftFields(p.header, "PageHeader", chunk.leaf.index)
	if err := f.readBody(&p); err != nil {
		return nil, err
	}
	s, damage := p.open(chunk.leaf, c, new([]byte))
	if damage != nil {
		add(source.SpanValues, phrase.T("unreadable body"), p.Stored, fact(phrase.T("why"), damage.Error()))
		return spans, nil
	}
	facts := []source.Fact{fact(phrase.T("encoding"), p.Encoding.String())}
	if p.Type == meta.DictionaryPage {
		facts = append(facts, firstEntries(chunk.leaf, s.values, p.Entries))
	} else if p.Encoding.IsDictionary() && len(s.values) > 0 {
		facts = append(facts, fact(phrase.T("bits per code"), phrase.Count(int(s.values[0]))))
	}
	compressed, label := c != meta.Uncompressed && !p.Raw, phrase.T("values")
	if compressed {
		label = phrase.T("compressed values")
		facts = append(facts, fact(phrase.T("values, uncompressed"), phrase.Bytes(len(s.values))))
	}
	levels := len(s.repetitions) + len(s.definitions)
	if compressed && p.Type == meta.DataPage && levels > 0 {
		label = phrase.T("compressed levels and values")
		facts = append(facts, fact(phrase.T("levels, uncompressed"), phrase.Bytes(levels)))
	} else {
		add(source.SpanValues, phrase.T("repetition levels"), len(s.repetitions))
		add(source.SpanValues, phrase.T("definition levels"), len(s.definitions))
	}
	add(source.SpanValues, label, int(p.whole.End()-at), facts...)
	return spans, nil
}
