package source

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/store"
)

// SpanKind says what a span of bytes is.
type SpanKind string

// The kinds of span. The byte map opens a file down to its pages and blocks; the
// kinds from SpanHeader on are metadata unless they lie inside one of those.
const (
	SpanFile       SpanKind = "file"
	SpanGroup      SpanKind = "group"
	SpanChunk      SpanKind = "chunk"
	SpanPage       SpanKind = "page"       // A data page, of one column or of whole rows.
	SpanDictionary SpanKind = "dictionary" // A dictionary page.
	SpanBlock      SpanKind = "block"      // A stretch of whole rows, or a run of pages.
	SpanValues     SpanKind = "values"     // Levels, values or rows inside a page.
	SpanHeader     SpanKind = "header"     // Magic bytes, or the header of a file or page.
	SpanFooter     SpanKind = "footer"
	SpanIndex      SpanKind = "index"
	SpanBloom      SpanKind = "bloom"
	SpanField      SpanKind = "field" // Part of a header, footer or index.
	SpanUnused     SpanKind = "unused"
)

// None is the Group or Column of a span that belongs to no single one.
const None = -1

// Span is a labelled stretch of a file. Its children, if any, cover it in order with no gap.
type Span struct {
	store.Range
	Kind  SpanKind
	Label string // Such as "row group 3"; users count from 1.

	Group  int      // From 0, or None.
	Column int      // In the file's schema, or None.
	Rows   RowRange // The rows of its group that it holds; zero where unknown.

	// ColumnBytes shares a span of whole rows among the file's columns. What is
	// left over is separators, headers and free space.
	ColumnBytes []int64
	Facts       []Fact

	// Children is nil for a leaf. It reads on demand, so that large files open quickly.
	Children func() ([]Span, error)
}

// Fact is a named detail of a span, ready to show.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// NewSpan returns a leaf that belongs to no group or column.
func NewSpan(kind SpanKind, label string, offset, length int64) Span {
	return Span{
		Range:  store.Range{Offset: offset, Length: length},
		Kind:   kind,
		Label:  label,
		Group:  None,
		Column: None,
	}
}

// IsContainer reports whether the span is a file, a group, a chunk or a block that has children.
func (s Span) IsContainer() bool {
	switch s.Kind {
	case SpanFile, SpanGroup, SpanChunk, SpanBlock:
		return s.Children != nil
	}
	return false
}

// Find lists the outermost spans of these kinds, in order. It looks only into containers.
func (s Span) Find(kinds ...SpanKind) (found []Span, err error) {
	if slices.Contains(kinds, s.Kind) {
		return []Span{s}, nil
	}
	if !s.IsContainer() {
		return nil, nil
	}
	children, err := s.Children()
	for i := 0; i < len(children) && err == nil; i++ {
		var inside []Span
		inside, err = children[i].Find(kinds...)
		found = append(found, inside...)
	}
	return found, err
}
