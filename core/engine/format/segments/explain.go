package segments

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

func count(name string, n int64) source.Fact { return source.Fact{Name: name, Value: phrase.Count(n)} }

func columnSpan(kind source.SpanKind, label string, column int, at store.Range) source.Span {
	s := source.NewSpan(kind, label, at.Offset, at.Length)
	s.Column = column
	return s
}

// Explain returns the span of the whole file.
func (Format) Explain(blob store.Blob) (source.Span, error) {
	root := source.NewSpan(source.SpanFile, phrase.T("segments file"), 0, blob.Size())
	r, err := open(store.Unmetered(blob))
	if err != nil {
		return root, err
	}
	root.Facts = []source.Fact{
		count(phrase.T("rows"), r.rows),
		count(phrase.T("slots in use"), int64(r.blocks())),
		count(phrase.T("rows per block"), r.blockRows),
		{Name: phrase.T("codec"), Value: r.codec.String()},
	}
	root.Children = func() ([]source.Span, error) {
		spans := []source.Span{source.NewSpan(source.SpanHeader, phrase.T("magic bytes"), 0, int64(len(magic)))}
		for k, p := range r.parts {
			if end := spans[len(spans)-1].End(); p.offset > end {
				spans = append(spans, source.NewSpan(source.SpanUnused, phrase.T("an earlier index and footer"), end, p.offset-end))
			}
			for i, f := range r.schema {
				e := r.columns[i].extents[k]
				stream := columnSpan(source.SpanChunk, f.Name, i, e.Range)
				stream.Facts = []source.Fact{{Name: phrase.T("type"), Value: f.Type.String()}}
				stream.Children = func() ([]source.Span, error) { return r.explainBlocks(i, e) }
				spans = append(spans, stream)
			}
		}
		for i, f := range r.schema {
			index := columnSpan(source.SpanIndex, phrase.F("%s: slots", f.Name), i, r.columns[i].index)
			index.Children = func() ([]source.Span, error) { return r.explainSlots(i) }
			spans = append(spans, index)
		}
		footer := source.NewSpan(source.SpanFooter, phrase.T("footer"), r.footer.Offset, r.footer.Length)
		footer.Facts = root.Facts
		spans = append(spans, footer, source.NewSpan(source.SpanFooter, phrase.T("footer length and magic bytes"), r.footer.End(), trailer))
		rest := r.unfinished()
		if rest.Length > 0 {
			spans = append(spans, source.NewSpan(source.SpanUnused, phrase.T("an unfinished append"), rest.Offset, rest.Length))
		}
		return spans, nil
	}
	return root, nil
}

func (r *reader) explainSlots(i int) (spans []source.Span, err error) {
	if err := r.readIndexes(i); err != nil {
		return nil, err
	}
	c := &r.columns[i]
	for k := range r.blocks() {
		at := store.Range{Offset: c.index.Offset + slotBytes*int64(k), Length: slotBytes}
		slot := columnSpan(source.SpanField, phrase.F("slot %d", k+1), i, at)
		slot.Facts = []source.Fact{
			count(phrase.T("first row"), int64(k)*r.blockRows+1),
			count(phrase.T("offset in the stream"), c.starts[k]),
		}
		spans = append(spans, slot)
	}
	return spans, nil
}

// explainBlocks lists the blocks of an extent. The first and the last may go on in another.
func (r *reader) explainBlocks(i int, e extent) (spans []source.Span, err error) {
	if err := r.readIndexes(i); err != nil {
		return nil, err
	}
	c := &r.columns[i]
	for k := range r.blocks() {
		start, end := max(c.starts[k], e.start), min(c.starts[k+1], e.start+e.Length)
		if start >= end {
			continue
		}
		at := store.Range{Offset: e.Offset + start - e.start, Length: end - start}
		block := columnSpan(source.SpanPage, phrase.F("block %d", k+1), i, at)
		block.Group, block.Rows = k, source.RowRange{End: r.rowsIn(k)}
		block.Facts = []source.Fact{count(phrase.T("first row"), int64(k)*r.blockRows+1), count(phrase.T("rows"), r.rowsIn(k))}
		block.Children = func() ([]source.Span, error) { return r.explainFrames(block) }
		spans = append(spans, block)
	}
	return spans, nil
}

func (r *reader) explainFrames(block source.Span) (spans []source.Span, err error) {
	rest, err := r.bytes.Read(block.Range, store.Metadata)
	for len(rest) > 0 && err == nil {
		at := block.End() - int64(len(rest))
		var h header
		h, rest, err = firstFrame(rest)
		values := store.Range{Offset: block.End() - int64(len(rest)+len(h.stored)), Length: int64(len(h.stored))}
		head := columnSpan(source.SpanHeader, phrase.T("frame header"), block.Column, store.Range{Offset: at, Length: values.Offset - at})
		head.Facts = []source.Fact{count(phrase.T("rows"), h.rows)}
		if h.size > 0 {
			head.Facts = append(head.Facts, source.Fact{Name: phrase.T("before compression"), Value: phrase.Bytes(h.size)})
		}
		spans = append(spans, head, columnSpan(source.SpanValues, phrase.T("values"), block.Column, values))
	}
	return spans, err
}
