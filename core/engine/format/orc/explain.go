package orc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

func fact(name, value string) source.Fact { return source.Fact{Name: name, Value: value} }

func spanAt(kind source.SpanKind, label string, at store.Range) source.Span {
	return source.NewSpan(kind, label, at.Offset, at.Length)
}

// childSpan returns a leaf of the same group and column as its parent.
func childSpan(parent source.Span, kind source.SpanKind, label string, offset, length int64) source.Span {
	s := source.NewSpan(kind, label, offset, length)
	s.Group, s.Column = parent.Group, parent.Column
	return s
}

// withPadding drops the spans that are empty, and marks as unused what the rest leave of the whole.
func withPadding(whole source.Span, spans []source.Span) (all []source.Span) {
	at := whole.Offset
	for _, s := range append(spans, source.NewSpan(source.SpanUnused, "", whole.End(), 0)) {
		if s.Offset > at {
			all = append(all, childSpan(whole, source.SpanUnused, phrase.T("padding"), at, s.Offset-at))
		}
		at = s.End()
		if s.Length > 0 {
			all = append(all, s)
		}
	}
	return all
}

// Explain returns the span of the whole file.
func (format Format) Explain(blob store.Blob) (source.Span, error) {
	root := source.NewSpan(source.SpanFile, phrase.T("ORC file"), 0, blob.Size())
	f, err := format.open(store.Unmetered(blob))
	if err != nil {
		return root, err
	}
	root.Facts = []source.Fact{
		fact(phrase.T("rows"), phrase.Count(f.rows)),
		fact(phrase.T("stripes"), phrase.Count(len(f.stripes))),
		fact(phrase.T("codec"), f.codecName()),
		fact(phrase.T("written by"), f.writerName()),
	}
	root.Children = func() ([]source.Span, error) {
		spans := []source.Span{source.NewSpan(source.SpanHeader, phrase.T("magic bytes"), 0, int64(len(magic)))}
		for i, info := range f.stripes {
			s := source.NewSpan(source.SpanGroup, phrase.F("stripe %d", i+1), info.offset, info.footerRange().End()-info.offset)
			s.Group, s.Rows = i, source.RowRange{End: info.rows}
			s.Facts = []source.Fact{
				fact(phrase.T("rows"), phrase.Count(info.rows)),
				fact(phrase.T("index data"), phrase.Bytes(info.index)),
				fact(phrase.T("row data"), phrase.Bytes(info.data)),
			}
			s.Children = func() ([]source.Span, error) { return f.explainStripe(s) }
			spans = append(spans, s)
		}
		return withPadding(root, append(spans, f.explainTail()...)), nil
	}
	return root, nil
}

func (f *file) codecName() string {
	return [...]string{"none", "zlib", "snappy", "lzo", "lz4", "zstd", "brotli"}[slices.Index(codecs, f.Kind)]
}

func (f *file) writerName() string {
	names := []string{"ORC Java", "ORC C++", "Presto", "Scritchley Go", "Trino", "cuDF"}
	if f.writer < int64(len(names)) {
		return strings.TrimSpace(names[f.writer] + " " + f.software)
	}
	return f.software
}

// The names of the fields that a span opens into.
var (
	postscriptFields = map[int]string{
		postscriptFooterLength:   "footerLength",
		postscriptCompression:    "compression",
		postscriptBlockSize:      "compressionBlockSize",
		postscriptVersion:        "version",
		postscriptMetadataLength: "metadataLength",
		postscriptWriterVersion:  "writerVersion",
		postscriptMagic:          "magic",
	}
	footerFields = map[int]string{
		footerHeaderLength:    "headerLength",
		footerContentLength:   "contentLength",
		footerStripes:         "stripes",
		footerTypes:           "types",
		footerMetadata:        "metadata",
		footerNumberOfRows:    "numberOfRows",
		footerStatistics:      "statistics",
		footerRowIndexStride:  "rowIndexStride",
		footerWriter:          "writer",
		footerCalendar:        "calendar",
		footerSoftwareVersion: "softwareVersion",
	}
	stripeFooterFields = map[int]string{
		stripeFooterStreams:  "streams",
		stripeFooterColumns:  "columns",
		stripeFooterTimezone: "writerTimezone",
	}
	metadataFields   = map[int]string{metadataStripeStats: "stripeStats"}
	rowIndexFields   = map[int]string{rowIndexEntries: "entry"}
	bloomIndexFields = map[int]string{bloomIndexFilters: "bloomFilter"}
)

func (f *file) explainTail() []source.Span {
	metadata := f.explainMessage(spanAt(source.SpanIndex, phrase.T("stripe statistics"), f.metadata), metadataFields)
	footer := f.explainMessage(spanAt(source.SpanFooter, phrase.T("file footer"), f.footer), footerFields)
	footer.Facts = []source.Fact{fact(phrase.T("rows per stride"), phrase.Count(f.stride))}
	for _, c := range f.top {
		if f.rows > 0 && c.id < len(f.statistics) {
			stats := inOneLine(f.statsFacts(f.statistics[c.id], c, f.rows))
			footer.Facts = append(footer.Facts, fact(c.Name, kindNames[c.kind]+"; "+stats))
		}
	}
	plain := &file{bytes: f.bytes}
	postscript := plain.explainMessage(spanAt(source.SpanFooter, phrase.T("postscript"), f.postscript), postscriptFields)
	postscript.Facts = []source.Fact{
		fact(phrase.T("codec"), f.codecName()),
		fact(phrase.T("compression block"), phrase.Bytes(f.blockSize)),
		fact(phrase.T("footer length"), phrase.Count(f.footer.Length)),
	}
	last := source.NewSpan(source.SpanFooter, phrase.T("postscript length"), f.postscript.End(), 1)
	last.Facts = []source.Fact{fact(phrase.T("value"), phrase.Count(f.postscript.Length))}
	return []source.Span{metadata, footer, postscript, last}
}

func inOneLine(facts []source.Fact) string {
	texts := make([]string, len(facts))
	for i, f := range facts {
		texts[i] = f.Name + " " + f.Value
	}
	return strings.Join(texts, ", ")
}

// explainMessage opens a span into its fields or, where a codec hides them, its blocks.
func (f *file) explainMessage(s source.Span, names map[int]string) source.Span {
	s.Children = func() (spans []source.Span, err error) {
		stored, err := f.bytes.Read(s.Range, store.Metadata)
		if f.compressed() {
			return f.explainBlocks(s, stored, source.SpanField), err
		}
		var p parser
		at := s.Offset
		for field := range p.fields(stored) {
			name, known := names[int(field.number)]
			if !known {
				name = phrase.F("field %d", field.number)
			}
			child := childSpan(s, source.SpanField, name, at, int64(field.size))
			if field.data == nil {
				child.Facts = []source.Fact{fact(phrase.T("value"), fmt.Sprint(field.value))}
			}
			spans = append(spans, child)
			at = child.End()
		}
		return withPadding(s, spans), err
	}
	return s
}

func (f *file) explainBlocks(s source.Span, stored []byte, kind source.SpanKind) (spans []source.Span) {
	for at := s.Offset; ; {
		block, verbatim, ok := firstBlock(stored)
		if !ok {
			return withPadding(s, spans)
		}
		header := childSpan(s, source.SpanHeader, phrase.T("block header"), at, blockHeader)
		header.Facts = []source.Fact{fact(phrase.T("length"), phrase.Count(len(block)))}
		body := childSpan(s, kind, phrase.T("block, stored as it is"), header.End(), int64(len(block)))
		if content, err := f.content(stored[:blockHeader+len(block)]); err == nil && !verbatim {
			body.Label = phrase.F("block, compressed with %s", f.codecName())
			body.Facts = []source.Fact{fact(phrase.T("before compression"), phrase.Bytes(len(content)))}
		}
		spans = append(spans, header, body)
		at = body.End()
		stored = stored[blockHeader+len(block):]
	}
}

// paths returns, by id, each column's dotted name and the field of the schema that it belongs to.
func (f *file) paths() (names []string, fields []int) {
	names, fields = make([]string, len(f.columns)), make([]int, len(f.columns))
	names[0], fields[0] = phrase.T("all columns"), source.None
	for i, top := range f.top {
		names[top.id] = top.Name
		top.walk(func(c *column) {
			fields[c.id] = i
			for _, child := range c.children {
				names[child.id] = names[c.id] + "." + child.Name
			}
		})
	}
	return names, fields
}

func (f *file) explainStripe(whole source.Span) (spans []source.Span, err error) {
	s, err := f.readStripe(whole.Group)
	if err != nil {
		return nil, err
	}
	names, fields := f.paths()
	for _, id := range s.order {
		c, at := f.columns[id.column], s.streams[id]
		span := childSpan(whole, source.SpanChunk, phrase.F("%s: %s stream", names[c.id], streamNames[id.kind]), at.Offset, at.Length)
		span.Column = fields[c.id]
		switch id.kind {
		case rowIndexStream:
			span.Kind, span.Label = source.SpanIndex, phrase.F("%s: row index", names[c.id])
			span = f.explainMessage(span, rowIndexFields)
		case bloomStream, oldBloomStream:
			span.Kind, span.Label = source.SpanBloom, phrase.F("%s: Bloom filters", names[c.id])
			span = f.explainMessage(span, bloomIndexFields)
		default:
			span = s.explainStream(span, c, id.kind)
		}
		spans = append(spans, span)
	}
	footer := childSpan(whole, source.SpanFooter, phrase.T("stripe footer"), s.footerRange().Offset, s.stripeInfo.footer)
	footer.Facts = []source.Fact{fact(phrase.T("streams"), phrase.Count(len(s.order))), fact(phrase.T("time zone"), s.zone)}
	return withPadding(whole, append(spans, f.explainMessage(footer, stripeFooterFields))), nil
}

// statsFacts describes a column's statistics for a span.
func (f *file) statsFacts(m message, c *column, rows int64) (facts []source.Fact) {
	if s := parseStats(m); s.values >= 0 {
		facts = append(facts, fact(phrase.T("values"), phrase.Count(s.values)))
		facts = append(facts, fact(phrase.T("has nulls"), strconv.FormatBool(s.hasNull)))
	}
	stats := f.stats(m, c, rows)
	if stats.HasMin {
		facts = append(facts, fact(phrase.T("min"), c.Type.Format(stats.Min)))
	}
	if stats.HasMax {
		facts = append(facts, fact(phrase.T("max"), c.Type.Format(stats.Max)))
	}
	return facts
}
