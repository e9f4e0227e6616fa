package scan

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Decision is whether a unit was read, and why.
type Decision struct {
	Read bool
	why  func() string
}

// Reason says why, in words that can be checked against the unit's statistics.
func (d Decision) Reason() string { return d.why() }

// FileTrace records what a scan did with a file. Read says that it was opened.
type FileTrace struct {
	Decision
	Log    []store.Request
	Groups []GroupTrace
	// Columns gives the dataset's column for each of the file's, or -1.
	Columns []int
}

// GroupTrace records what a scan did with a row group.
type GroupTrace struct {
	Decision
	// Rows holds the rows that the page index left; nil for all.
	Rows  []source.RowRange
	Skips []RowSkip
	plan  *source.Plan
}

// RowSkip is a page that its own statistics ruled out.
type RowSkip struct {
	Rows   source.RowRange
	Column int // In the dataset's schema.
	why    func() string
}

// Reason says why.
func (s RowSkip) Reason() string { return s.why() }

var pastLimit = Decision{why: func() string { return phrase.T("the scan reached its LIMIT earlier") }}

// bounded reports whether the filter could rule out any unit.
func (s *scanner) bounded() bool { return len(s.predicate.Terms) > 0 || s.predicate.Op != source.And }

// decision gives a verdict its reason. unknown is the reason for a read where the evidence says nothing.
func (s *scanner) decision(v verdict, unknown func() string) Decision {
	switch {
	case v.why != nil:
		return Decision{!v.skip, v.why}
	case s.bounded():
		return Decision{true, unknown}
	case s.filtered:
		return Decision{true, func() string { return phrase.T("this filter sets no bounds on a column, so every row must be tested") }}
	}
	return Decision{true, func() string { return phrase.T("the query has no filter, so it needs every row") }}
}

func (s *scanner) whyOpened(file *source.File) func() string {
	return func() string {
		switch {
		case len(file.Folders) == 0:
			return phrase.T("the file must be opened to learn which rows it holds")
		case s.Profile.Off[Folders] || s.Profile.Off[Hidden] && file.Folders[0].Hidden:
			return phrase.T("this reader does not skip these folders by their names")
		}
		return phrase.T("its folder's name says nothing about the filter")
	}
}

func (f *openFile) whyRead() func() string {
	_, summarized := f.reader.(source.Summarizer)
	off := f.Profile.Off[Statistics]
	return func() string {
		switch {
		case !summarized:
			return phrase.T("this format keeps no statistics, so every row must be read to be tested")
		case off:
			return phrase.T("this reader does not use statistics")
		}
		return phrase.T("no statistics rule it out")
	}
}
