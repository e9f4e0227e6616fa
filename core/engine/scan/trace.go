package scan

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Tally counts the units read, of those there are.
type Tally struct{ Read, Total int }

// Cost is what a scan read.
type Cost struct {
	DataBytes, MetadataBytes, Requests int64
	RowsExamined                       int64
	// FilesOpened also counts the files of which only metadata was read, which Files.Read does not.
	FilesOpened          int
	Files, Groups, Pages Tally
	// Used says which mechanisms saved a read.
	Used [mechanisms]bool
	// Stopped says that a LIMIT ended the scan.
	Stopped bool
	// Plan is that of the first file read, where its format plans.
	Plan *source.Plan
}

// Bytes is all the bytes read.
func (c Cost) Bytes() int64 { return c.DataBytes + c.MetadataBytes }

// Summary says in one sentence what was read of the bytes stored, and what saved the rest.
func (c Cost) Summary(stored int64) string {
	text := phrase.F("The query read %s of %s", phrase.Bytes(c.Bytes()), phrase.Bytes(stored))
	if c.Bytes() == stored {
		text = phrase.F("The query read all %s", phrase.Bytes(stored))
	}
	switch {
	case c.Groups.Total > c.Files.Total:
		text = phrase.F("%s, from %s of %s row groups", text, phrase.Count(c.Groups.Read), phrase.Count(c.Groups.Total))
	case c.Files.Total > 1:
		text = phrase.F("%s, from %s of %s files", text, phrase.Count(c.Files.Read), phrase.Count(c.Files.Total))
	}
	if c.Plan != nil && c.Files.Total == 1 {
		return phrase.F("%s: %s.", text, c.Plan.Summary)
	}
	var savers []string
	for _, saver := range []struct {
		used bool
		name string
	}{
		{c.Used[Columns], phrase.T("column pruning")}, {c.Used[Folders] || c.Used[Hidden], phrase.T("folder names")},
		{c.Used[Statistics], phrase.T("statistics")}, {c.Used[Bloom], phrase.T("Bloom filters")},
		{c.Used[PageIndex], phrase.T("the page index")}, {c.Stopped, phrase.T("the LIMIT")},
	} {
		if saver.used {
			savers = append(savers, saver.name)
		}
	}
	if last := len(savers) - 1; last > 0 {
		savers = []string{phrase.F("%s and %s", strings.Join(savers[:last], phrase.T(", ")), savers[last])}
	}
	if len(savers) == 0 || c.Bytes() >= stored {
		return phrase.F("%s.", text)
	}
	return phrase.F("%s; %s saved the rest.", text, savers[0])
}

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

// decision words a verdict. unknown is the reason for a read where the evidence says nothing.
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
