package parquet

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/bloom"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Explain returns the span of the whole file.
func (format Format) Explain(blob store.Blob) (source.Span, error) {
	f, err := format.open(store.Unmetered(blob))
	if err != nil {
		return source.Span{}, err
	}
	root := source.NewSpan(source.SpanFile, phrase.T("Parquet file"), 0, blob.Size())
	root.Facts, root.Children = f.fileFacts(), f.fileSpans
	return root, nil
}

// piece is something that the footer points to. A large file has too many to make a span of each at once.
type piece struct {
	store.Range
	kind        source.SpanKind
	offsetIndex bool // For a page index: it is the offset index, not the column index.
	group       int
	leaf        *leaf
}

// sharesSpanWith reports whether two pieces are of one kind and, if they are chunks, of one row group.
func (p piece) sharesSpanWith(other piece) bool {
	return p.kind == other.kind && p.offsetIndex == other.offsetIndex && (p.kind != source.SpanChunk || p.group == other.group)
}

// pieces lists all pieces in the file's order. Any that overlaps the one before, or the footer, is cut to fit.
func (f *file) pieces() ([]piece, error) {
	all := make([]piece, 0, len(f.groups)*len(f.root.leaves))
	for group := range f.groups {
		for _, l := range f.root.leaves {
			c := f.footer.Chunk(group, l.index)
			filter, _, err := f.findBloom(&c)
			if err != nil {
				return nil, err
			}
			for _, p := range [...]piece{
				{c.Range(), source.SpanChunk, false, group, l},
				{filter, source.SpanBloom, false, group, l},
				{c.ColumnIndex, source.SpanIndex, false, group, l},
				{c.OffsetIndex, source.SpanIndex, true, group, l},
			} {
				if p.Offset > 0 && p.Length > 0 && len(c.FilePath) == 0 {
					all = append(all, p)
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b piece) int { return cmp.Compare(a.Offset, b.Offset) })
	kept, at := all[:0], int64(len(magic))
	for _, p := range all {
		p.Length = min(p.Length, f.footerRange.Offset-p.Offset)
		if p.Offset >= at && p.Length > 0 {
			kept = append(kept, p)
			at = p.End()
		}
	}
	return kept, nil
}

func (f *file) fileSpans() ([]source.Span, error) {
	pieces, err := f.pieces()
	spans := []source.Span{source.NewSpan(source.SpanHeader, phrase.T("magic bytes, PAR1"), 0, int64(len(magic)))}
	for len(pieces) > 0 {
		first, n := pieces[0], 1
		for n < len(pieces) && pieces[n].sharesSpanWith(first) {
			n++
		}
		spans = append(spans, f.runSpan(pieces[:n]))
		pieces = pieces[n:]
	}
	footer := source.NewSpan(source.SpanFooter, phrase.T("footer"), f.footerRange.Offset, f.footerRange.Length)
	footer.Children = f.thriftFields(footer.Range, "FileMetaData", source.None)
	tail := source.NewSpan(source.SpanFooter, phrase.T("footer length and PAR1"), footer.End(), tailBytes)
	tail.Facts = []source.Fact{fact(phrase.T("footer length"), phrase.Count(footer.Length))}
	return withGaps(append(spans, footer, tail), store.Range{Length: f.bytes.Size()}), err
}

// runSpan returns the span of neighbouring pieces of one kind.
func (f *file) runSpan(run []piece) source.Span {
	first := run[0]
	span := source.NewSpan(first.kind, phrase.T("column indexes"), first.Offset, run[len(run)-1].End()-first.Offset)
	if first.group == run[len(run)-1].group && first.kind != source.SpanIndex {
		span.Group = first.group
	}
	switch {
	case first.kind == source.SpanChunk:
		span.Kind, span.Label = source.SpanGroup, phrase.F("row group %s", phrase.Count(first.group+1))
		span.Rows.End, span.Facts = f.groups[first.group].Rows, f.groupFacts(first.group)
	case first.kind == source.SpanBloom:
		span.Label = phrase.T("Bloom filters")
	case first.offsetIndex:
		span.Label = phrase.T("offset indexes")
	}
	span.Children = func() ([]source.Span, error) {
		spans := make([]source.Span, len(run))
		for i, p := range run {
			spans[i] = f.pieceSpan(p)
		}
		return withGaps(spans, span.Range), nil
	}
	return span
}

func (f *file) pieceSpan(p piece) source.Span {
	span := source.Span{Range: p.Range, Kind: p.kind, Group: p.group, Column: p.leaf.column}
	group := phrase.Count(p.group + 1)
	switch {
	case p.kind == source.SpanChunk:
		c := f.footer.Chunk(p.group, p.leaf.index)
		span.Label = p.leaf.String()
		span.Rows.End = f.groups[p.group].Rows
		span.Facts = f.chunkFacts(p.leaf, &c)
		if !c.Encrypted {
			span.Children = func() ([]source.Span, error) { return f.pageSpans(p, c.Codec) }
		}
	case p.kind == source.SpanBloom:
		span.Label = phrase.F("Bloom filter of %s, row group %s", p.leaf, group)
		span.Children = func() ([]source.Span, error) { return f.bloomSpans(p) }
	case p.offsetIndex:
		span.Label = phrase.F("offset index of %s, row group %s", p.leaf, group)
		span.Children = f.thriftFields(p.Range, "OffsetIndex", p.leaf.index)
	default:
		span.Label = phrase.F("column index of %s, row group %s", p.leaf, group)
		span.Children = f.thriftFields(p.Range, "ColumnIndex", p.leaf.index)
	}
	return span
}

func (f *file) bloomSpans(p piece) ([]source.Span, error) {
	data, err := f.bytes.Read(p.Range, store.Metadata)
	size, _, _ := meta.ReadBloomHeader(data)
	header := source.NewSpan(source.SpanField, phrase.T("filter header"), p.Offset, int64(size))
	header.Children = f.thriftFields(header.Range, "BloomFilterHeader", p.leaf.index)
	if size == len(data) {
		return []source.Span{header}, err
	}
	bits := source.NewSpan(source.SpanField, phrase.T("filter bits"), header.End(), p.End()-header.End())
	bits.Facts = []source.Fact{
		fact(phrase.T("blocks"), phrase.Count(bits.Length/bloom.BlockBytes)),
		fact(phrase.T("bits set"), phrase.F("%.1f%%", 100*bloom.Filter(data[size:]).Fill())),
	}
	return []source.Span{header, bits}, err
}

// thriftFields returns the children of a span that holds a Thrift struct about this leaf, or about none.
func (f *file) thriftFields(r store.Range, structName string, leaf int) func() ([]source.Span, error) {
	known := func(leaf int) bool { return leaf >= 0 && leaf < len(f.root.leaves) }
	return func() ([]source.Span, error) {
		data, err := f.bytes.Read(r, store.Metadata)
		return meta.Fields{
			Data:   data,
			Offset: r.Offset,
			Leaf:   leaf,
			Name: func(leaf int) string {
				if !known(leaf) {
					return ""
				}
				return f.root.leaves[leaf].String()
			},
			Bound: func(leaf int, plain []byte) string {
				if !known(leaf) {
					return ""
				}
				return f.boundText(f.root.leaves[leaf], plain)
			},
		}.Of(structName), err
	}
}

// withGaps returns spans, which are in order, and a span for each part of whole that they leave out.
func withGaps(spans []source.Span, whole store.Range) []source.Span {
	all, at := make([]source.Span, 0, len(spans)), whole.Offset
	gap := func(end int64) {
		if end > at {
			all = append(all, source.NewSpan(source.SpanUnused, phrase.T("bytes that nothing points to"), at, end-at))
		}
	}
	for _, s := range spans {
		gap(s.Offset)
		all = append(all, s)
		at = s.End()
	}
	gap(whole.End())
	return all
}
