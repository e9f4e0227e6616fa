package orc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// explainStream describes a stream of row data, which opens into its strides.
func (s *stripe) explainStream(span source.Span, c *column, kind streamKind) source.Span {
	e, parts := s.encodings[c.id], s.parts(c)
	span.Facts = []source.Fact{fact(phrase.T("type"), kindNames[c.kind]), fact(phrase.T("encoding"), e.String())}
	at := slices.IndexFunc(parts, func(p part) bool { return p.kind == kind })
	if at < 0 {
		span.Kind = source.SpanDictionary
		span.Facts = append(span.Facts, fact(phrase.T("entries"), phrase.Count(e.entries)))
		if kind == lengthStream {
			return s.explainValues(span, unsignedRuns, e.version2)
		}
		return s.explainValues(span, plainBytes, false)
	}
	span.Rows = source.RowRange{End: s.stripeInfo.rows}
	span.Children = func() (pages []source.Span, err error) {
		if err := s.readIndexes(c); err != nil {
			return nil, err
		}
		for _, page := range s.explainStrides(span, c, at) {
			pages = append(pages, s.explainValues(page, parts[at].coding, e.version2))
		}
		return withPadding(span, pages), nil
	}
	return span
}

// explainStrides cuts the stream of a column's i-th part wherever the row index has an offset.
// Strides that start in one block, or in one run, make one page.
func (s *stripe) explainStrides(stream source.Span, c *column, i int) (pages []source.Span) {
	index, strides := s.indexes[c.id], s.strides(s.stripeInfo)
	for first, offset := 0, int64(0); first < strides; {
		end, stop := strides, stream.Length
		if index != nil {
			for end = first + 1; end < strides && index[end].positions[i].offset <= offset; {
				end++
			}
		}
		if end < strides {
			stop = index[end].positions[i].offset
		}
		page := childSpan(stream, source.SpanPage, phrase.F("strides %d to %d", first+1, end), stream.Offset+offset, stop-offset)
		page.Rows = s.strideRows(first, end)
		if end == first+1 {
			page.Label = phrase.F("stride %d", end)
		}
		rows := phrase.F("%s to %s", phrase.Count(page.Rows.Start+1), phrase.Count(page.Rows.End))
		page.Facts = []source.Fact{fact(phrase.T("rows"), rows)}
		if index != nil && end == first+1 {
			page.Facts = append(page.Facts, s.statsFacts(index[first].statistics, c, page.Rows.End-page.Rows.Start)...)
		}
		if first > 0 && !index[first].positions[i].startsFresh() {
			page.Rows.Start -= s.stride // It also holds the end of the stride before.
		}
		pages = append(pages, page)
		first = end
		offset = stop
	}
	return pages
}

// explainValues opens a span into its blocks or, without a codec, its runs.
func (s *stripe) explainValues(span source.Span, c coding, version2 bool) source.Span {
	if c == plainBytes && !s.compressed() {
		return span
	}
	span.Children = func() ([]source.Span, error) {
		stored, err := s.bytes.Read(span.Range, store.Metadata)
		if s.compressed() {
			return s.explainBlocks(span, stored, source.SpanValues), err
		}
		return explainRuns(span, stored, c, version2), err
	}
	return span
}

func explainRuns(whole source.Span, content []byte, c coding, version2 bool) (spans []source.Span) {
	const maxRuns, shown = 2000, 8
	s := &stream{coding: c, version2: version2}
	s.reset(new(compression), content)
	at := whole.Offset
	for len(s.ready) > 0 && len(spans) < maxRuns {
		header := s.ready[0]
		values := s.run[:s.nextRun(s.run[:])]
		if s.err != nil {
			break
		}
		text := strings.Trim(fmt.Sprint(values[:min(shown, len(values))]), "[]")
		if len(values) > shown {
			text += " …"
		}
		run := childSpan(whole, source.SpanValues, s.formName(header), at, whole.End()-int64(len(s.ready))-at)
		run.Facts = []source.Fact{fact(phrase.T("length"), phrase.Count(len(values))), fact(phrase.T("values"), text)}
		spans = append(spans, run)
		at = run.End()
	}
	return withPadding(whole, append(spans, childSpan(whole, source.SpanValues, phrase.T("further runs"), at, whole.End()-at)))
}

func (s *stream) formName(header byte) string {
	if s.coding < unsignedRuns || !s.version2 {
		return []string{phrase.T("run"), phrase.T("literals")}[header>>7]
	}
	return []string{phrase.T("short repeat"), phrase.T("direct run"), phrase.T("patched-base run"), phrase.T("delta run")}[header>>6]
}
