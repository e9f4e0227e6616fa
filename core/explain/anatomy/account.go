package anatomy

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

// Account says what every byte of a file is used for.
type Account struct {
	// Columns holds the bytes of each column's values, with the page headers and dictionaries among them.
	Columns []int64 `json:"columns"`
	// Framing is what lies among whole rows: separators, keys, slots, page headers and free space.
	Framing int64 `json:"framing"`
	// Metadata is headers and footers. Indexes is indexes and Bloom filters. Unused is bytes that nothing points to.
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

// accountBuilder adds up spans into an Account.
type accountBuilder struct {
	*Account
	// examples holds the span that each of the Account's paths will lead to.
	examples map[*string]source.Span
}

func newAccountBuilder(columns int) accountBuilder {
	account := &Account{
		Columns:   make([]int64, columns),
		Encodings: slices.Repeat([][]string{{}}, columns),
		Paths:     Paths{Columns: make([]string, columns)},
	}
	return accountBuilder{account, map[*string]source.Span{}}
}

// quickSpans is how many spans a quick account may open.
const quickSpans = 5000

// Account opens every row group. If it must be quick and they are too many, it returns nil.
func (t *Tree) Account(quick bool) (*Account, error) {
	if t.account != nil || quick && t.tooMany {
		return t.account, nil
	}
	a, opened := newAccountBuilder(len(t.Schema())), 0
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

// outline returns a node's span. A run may be of several kinds, so it is given as a block, which is always opened.
func (n *node) outline() source.Span {
	s := n.Span
	if n.run {
		s.Kind, s.Column = source.SpanBlock, source.None
	}
	return s
}

// add counts a span, or reports that it must be opened.
func (a accountBuilder) add(s source.Span) bool {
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
			a.Columns[column] += bytes
			a.Framing -= bytes
		}
	default:
		return false
	}
	return true
}

// offer keeps, as a path's example, the largest span of the earliest row group.
func (a accountBuilder) offer(path *string, s source.Span) {
	kept, found := a.examples[path]
	if s.Length > 0 && (!found || s.Group < kept.Group || s.Group == kept.Group && s.Length > kept.Length) {
		a.examples[path] = s
	}
}

// addEncodings notes the encodings that the facts of a column's span name.
func (a accountBuilder) addEncodings(s source.Span) {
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
