package parquet

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

func (f *file) chunkFacts(l *leaf, c *meta.Chunk) []source.Fact {
	var encodings []string
	for e := range c.Encodings.All {
		encodings = append(encodings, e.String())
	}
	facts := []source.Fact{
		fact(phrase.T("type"), phrase.F("%s, stored as %s", l.typ, l.Physical)),
		fact(phrase.T("values"), phrase.Count(c.Entries)),
		fact(phrase.T("encodings"), strings.Join(encodings, ", ")),
	}
	facts = append(facts, sizeFacts(c.Codec, c.Stored, c.Uncompressed)...)
	if c.Entries > 0 {
		facts = append(facts, fact(phrase.T("bits a value"), phrase.F("%.2f", 8*float64(c.Stored)/float64(c.Entries))))
	}
	if c.DataPages > 0 {
		facts = append(facts, fact(phrase.T("data pages"), phrase.Count(c.DataPages)))
	}
	if c.CodedPages > 0 && c.CodedPages < c.DataPages {
		facts = append(facts, fact(phrase.T("dictionary fallback"), phrase.N(c.CodedPages, "after %s page", "after %s pages")))
	}
	if c.Encrypted {
		facts = append(facts, fact(phrase.T("encrypted"), phrase.T("yes")))
	}
	return append(facts, f.statisticsFacts(l, &c.Statistics)...)
}

func sizeFacts(c meta.Codec, stored, uncompressed int64) []source.Fact {
	facts := []source.Fact{fact(phrase.T("codec"), c.String())}
	if c == meta.Uncompressed || stored <= 0 || uncompressed < 0 {
		return facts
	}
	return append(facts, fact(phrase.T("uncompressed"), phrase.Bytes(uncompressed)),
		fact(phrase.T("ratio"), phrase.F("%.2f to 1", float64(uncompressed)/float64(stored))))
}

func (f *file) statisticsFacts(l *leaf, s *meta.Statistics) (facts []source.Fact) {
	low, high := s.Min, s.Max
	if low == nil && high == nil {
		low, high = s.OldMin, s.OldMax
	}
	trusted := f.trusted(l, s, meta.Absent-1)
	bound := func(name string, plain []byte, cut, used bool) {
		text := f.boundText(l, plain)
		switch {
		case text == "":
			return
		case !used:
			text = phrase.F("%s (not trusted, so never used to skip)", text)
		case cut:
			text = phrase.F("%s (cut short)", text)
		}
		facts = append(facts, fact(name, text))
	}
	bound(phrase.T("min"), low, s.MinCut, trusted.HasMin)
	bound(phrase.T("max"), high, s.MaxCut, trusted.HasMax)
	if s.Nulls >= 0 {
		facts = append(facts, fact(phrase.T("nulls"), phrase.Count(s.Nulls)))
	}
	if s.NaNs >= 0 {
		facts = append(facts, fact(phrase.T("NaNs"), phrase.Count(s.NaNs)))
	}
	return facts
}

// boundText shows a plain value, or returns "" for bytes that are none.
func (f *file) boundText(l *leaf, plain []byte) string {
	v, ok := l.value(plain, &f.scratch)
	switch {
	case !ok:
		return ""
	case l.typ.Lane() == table.BytesLane:
		return meta.Excerpt([]byte(v.Bytes))
	}
	return l.typ.Format(v)
}

// listedPage is a page of which only the header was read.
type listedPage struct {
	page
	header, whole store.Range
	stats         meta.Statistics
}

// listPages reads the page headers of a chunk, as far as they are sound.
func (f *file) listPages(group int, l *leaf, chunk store.Range) (pages []listedPage, err error) {
	const usualHeader, longestHeader = 256, 16 << 20
	row := int64(0)
	for at, window := chunk.Offset, int64(usualHeader); at < chunk.End(); {
		head, err := f.bytes.Read(store.Range{Offset: at, Length: min(window, chunk.End()-at)}, store.Metadata)
		if err != nil {
			return nil, err
		}
		p := listedPage{page: page{offset: at}, stats: meta.NoStatistics}
		size := int64(p.Decode(head, &p.stats))
		if size == 0 && window < min(longestHeader, chunk.End()-at) {
			window *= 16
			continue
		}
		p.header, p.whole = store.Range{Offset: at, Length: size}, store.Range{Offset: at, Length: size + int64(p.Stored)}
		p.end = p.whole.End()
		if size == 0 || p.end > chunk.End() {
			break
		}
		if p.IsData() && l.maxRepetition == 0 {
			p.rows = source.RowRange{Start: row, End: row + int64(p.Entries)}
		} else if p.Type == meta.DataPageV2 {
			p.rows = source.RowRange{Start: row, End: row + int64(p.Rows)}
		}
		pages = append(pages, p)
		at = p.whole.End()
		row = max(row, p.rows.End)
	}
	return pages, f.addIndexed(group, l, pages)
}

func (f *file) readBody(p *listedPage) (err error) {
	p.body, err = f.bytes.Read(store.Range{Offset: p.header.End(), Length: int64(p.Stored)}, store.Metadata)
	return err
}

// addIndexed gives pages the rows and the statistics that the page index has for them.
func (f *file) addIndexed(group int, l *leaf, pages []listedPage) (err error) {
	if err := f.locate(group, l); err != nil {
		return err
	}
	locations := f.locations[l.index]
	var bounds []meta.Bounds
	if index := f.footer.Chunk(group, l.index).ColumnIndex; f.holds(index) {
		var data []byte
		data, err = f.bytes.Read(index, store.Metadata)
		bounds = meta.ReadColumnIndex(data, len(locations))
	}
	for i, at := 0, 0; i < len(pages) && at < len(locations); i++ {
		if pages[i].offset != locations[at].Offset {
			continue
		}
		pages[i].rows = f.rowsOf(group, locations, at)
		if bounds != nil && !bounds[at].AllNulls {
			pages[i].stats = bounds[at].Statistics
		} else if bounds != nil {
			pages[i].stats.Nulls = bounds[at].Nulls
		}
		at++
	}
	return err
}

func (f *file) pageSpans(chunk piece, c meta.Codec) ([]source.Span, error) {
	pages, err := f.listPages(chunk.group, chunk.leaf, chunk.Range)
	spans, number := make([]source.Span, len(pages)), 0
	for i := range pages {
		p := &pages[i]
		span := source.Span{Range: p.whole, Kind: source.SpanPage, Group: chunk.group, Column: chunk.leaf.column, Rows: p.rows}
		switch {
		case p.IsData():
			number++
			span.Label, span.Facts = phrase.F("page %s", phrase.Count(number)), []source.Fact{fact(phrase.T("values"), phrase.Count(p.Entries))}
		case p.Type == meta.DictionaryPage:
			span.Kind, span.Label = source.SpanDictionary, phrase.T("dictionary page")
			span.Facts = []source.Fact{fact(phrase.T("entries"), phrase.Count(p.Entries))}
		default:
			span.Kind, span.Label = source.SpanUnused, phrase.T("page of another kind")
		}
		span.Facts = append(span.Facts, fact(phrase.T("page type"), p.Type.String()), fact(phrase.T("encoding"), p.Encoding.String()))
		span.Facts = append(append(span.Facts, sizeFacts(c, int64(p.Stored), int64(p.Uncompressed))...), f.statisticsFacts(chunk.leaf, &p.stats)...)
		span.Children = func() ([]source.Span, error) { return f.insidePage(chunk, c, *p) }
		spans[i] = span
	}
	return filled(spans, chunk.Range), err
}

// insidePage parts a page into its header and the sections that are not hidden by compression.
func (f *file) insidePage(chunk piece, c meta.Codec, p listedPage) (spans []source.Span, err error) {
	at := p.offset
	add := func(kind source.SpanKind, label string, length int, facts ...source.Fact) {
		if length > 0 {
			r := store.Range{Offset: at, Length: int64(length)}
			spans, at = append(spans, source.Span{Range: r, Kind: kind, Label: label, Group: chunk.group, Column: chunk.leaf.column, Facts: facts}), r.End()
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
		facts = append(facts, fact(phrase.T("bits a code"), phrase.Count(int(s.values[0]))))
	}
	compressed, label := c != meta.Uncompressed && !p.Raw, phrase.T("values")
	if compressed {
		label, facts = phrase.T("compressed values"), append(facts, fact(phrase.T("values, uncompressed"), phrase.Bytes(len(s.values))))
	}
	if levels := len(s.repetitions) + len(s.definitions); compressed && p.Type == meta.DataPage && levels > 0 {
		label, facts = phrase.T("compressed levels and values"), append(facts, fact(phrase.T("levels, uncompressed"), phrase.Bytes(levels)))
	} else {
		add(source.SpanValues, phrase.T("repetition levels"), len(s.repetitions))
		add(source.SpanValues, phrase.T("definition levels"), len(s.definitions))
	}
	add(source.SpanValues, label, int(p.whole.End()-at), facts...)
	return spans, nil
}

func firstEntries(l *leaf, plain []byte, entries int) source.Fact {
	const most = 12
	var values pageValues
	var first table.Vector
	var texts []string
	if n := min(most, entries); values.open(l, meta.Plain, plain, n) == nil && values.read(n, nil, &first) == nil {
		for i := range n {
			texts = append(texts, l.typ.Format(first.Value(i)))
			if l.typ.Lane() == table.BytesLane {
				texts[i] = meta.Excerpt(first.Bytes(i))
			}
		}
	}
	if entries > len(texts) {
		texts = append(texts, "…")
	}
	return fact(phrase.T("entries"), strings.Join(texts, ", "))
}
