package anatomy

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Account shares out every byte of a file.
type Account struct {
	// Columns holds the bytes of each column's values, with the page headers and dictionaries among them.
	Columns []int64 `json:"columns"`
	// Framing is what lies among whole rows: separators, keys, slots, page headers and free space.
	Framing int64 `json:"framing"`
	// Metadata is headers and footers, Indexes is indexes and Bloom filters, and nothing points to Unused.
	Metadata int64 `json:"metadata"`
	Indexes  int64 `json:"indexes"`
	Unused   int64 `json:"unused"`
	// Encodings lists the encodings of each column, where its format has any.
	Encodings [][]string `json:"encodings"`
	Paths     Paths      `json:"paths"`
}

// Paths leads from each share of an Account to a part that holds some of it. A path is empty where no part holds only that share.
type Paths struct {
	Columns  []string `json:"columns"`
	Metadata string   `json:"metadata"`
	Indexes  string   `json:"indexes"`
	Unused   string   `json:"unused"`
}

// tally is an Account in the making.
type tally struct {
	*Account
	// examples holds the span that each of the Account's paths will lead to.
	examples map[*string]source.Span
}

func newTally(columns int) tally {
	account := &Account{
		Columns:   make([]int64, columns),
		Encodings: slices.Repeat([][]string{{}}, columns),
		Paths:     Paths{Columns: make([]string, columns)},
	}
	return tally{account, map[*string]source.Span{}}
}

// quickSpans is how many spans a quick account may open.
const quickSpans = 5000

// Schema returns the file's columns.
func (t *Tree) Schema() table.Schema { return t.reader.Schema() }

// Groups counts the file's row groups.
func (t *Tree) Groups() int { return len(t.reader.Groups()) }

// Account opens every row group. If it must be quick and they are too many, it returns nil.
func (t *Tree) Account(quick bool) (*Account, error) {
	if t.account != nil || quick && t.tooMany {
		return t.account, nil
	}
	a, opened := newTally(len(t.Schema())), 0
	var pending []source.Span
	for _, n := range t.open(t.root) {
		pending = append(pending, n.outline())
	}
	if len(pending) == 0 {
		pending = append(pending, t.root.Span)
	}
	for len(pending) > 0 {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if a.add(s) {
			continue
		}
		children, err := s.Children()
		if err != nil {
			return nil, err
		}
		opened += len(children)
		if quick && opened > quickSpans {
			t.tooMany = true
			return nil, nil
		}
		pending = append(pending, children...)
	}
	for path, example := range a.examples {
		*path = t.holding(example.Range).at
	}
	t.account = a.Account
	return t.account, nil
}

// outline returns a node's span. A run may be of several kinds, so it passes for a block, which is always looked into.
func (n *node) outline() source.Span {
	s := n.Span
	if n.run {
		s.Kind, s.Column = source.SpanBlock, source.None
	}
	return s
}

// add counts a span, or reports that it must be opened.
func (a tally) add(s source.Span) bool {
	switch {
	case s.Kind == source.SpanIndex, s.Kind == source.SpanBloom:
		a.Indexes += s.Length
		a.offer(&a.Paths.Indexes, s)
	case s.Kind == source.SpanUnused:
		a.Unused += s.Length
		a.offer(&a.Paths.Unused, s)
	case !holdsRows(s.Kind):
		a.Metadata += s.Length
		a.offer(&a.Paths.Metadata, s)
	case s.Column >= 0 && s.Column < len(a.Columns):
		a.Columns[s.Column] += s.Length
		a.offer(&a.Paths.Columns[s.Column], s)
		a.addEncodings(s)
	case s.ColumnBytes != nil || s.Children == nil:
		a.Framing += s.Length
		for column, bytes := range s.ColumnBytes[:min(len(a.Columns), len(s.ColumnBytes))] {
			a.Columns[column], a.Framing = a.Columns[column]+bytes, a.Framing-bytes
		}
	default:
		return false
	}
	return true
}

// offer keeps, as a path's example, the largest span of the earliest row group.
func (a tally) offer(path *string, s source.Span) {
	kept, found := a.examples[path]
	if s.Length > 0 && (!found || s.Group < kept.Group || s.Group == kept.Group && s.Length > kept.Length) {
		a.examples[path] = s
	}
}

// addEncodings notes the encodings that the facts of a column's span name.
func (a tally) addEncodings(s source.Span) {
	for _, fact := range s.Facts {
		if fact.Name != phrase.T("encoding") && fact.Name != phrase.T("encodings") {
			continue
		}
		for name := range strings.SplitSeq(fact.Value, ", ") {
			at, found := slices.BinarySearch(a.Encodings[s.Column], name)
			if !found && name != "" {
				a.Encodings[s.Column] = slices.Insert(a.Encodings[s.Column], at, name)
			}
		}
	}
}
