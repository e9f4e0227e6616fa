// Package anatomy lets a reader walk the spans of one file, down to its bytes.
//
//	""      the file
//	"2"     ├─ row group 2
//	"2.0"   │   ├─ its first chunk
//	"2.0.1" │   │   ├─ a page      ◀── "@1234" finds the smallest part that holds a byte
//
// Parts open on demand, and long lists are folded into runs, so that a file of
// any size shows a few short lists.
package anatomy

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

const (
	// mostParts is the longest list of parts.
	mostParts = 100
	// keptSpans is how many opened spans a Tree holds before it forgets all but the file's own parts.
	keptSpans = 100_000
	// Size is about the most memory that a Tree's spans take.
	Size = 500 * keptSpans
)

// Tree is a file's spans, as far as they have been opened.
type Tree struct {
	file   source.File
	reader source.Reader
	root   *node
	opened int

	leaves  []string
	account *Account
	tooMany bool // A quick account was given up.
}

type node struct {
	source.Span
	at       string
	parent   *node
	children []*node
	// run marks a node that is not a span of the file, but holds several in a row to keep a list short.
	run     bool
	problem error // Why it could not be opened.
}

// Open reads what a file's format needs first, such as its footer.
func Open(file source.File) (*Tree, error) {
	reader, err := file.Format.Open(store.Unmetered(file.Blob))
	if err != nil {
		return nil, err
	}
	root, err := file.Format.Explain(file.Blob)
	return &Tree{file: file, reader: reader, root: &node{Span: root}}, err
}

// Schema returns the file's columns.
func (t *Tree) Schema() types.Schema { return t.reader.Schema() }

// Groups counts the file's row groups.
func (t *Tree) Groups() int { return len(t.reader.Groups()) }

// open returns a node's parts. A part that is damaged has none, and the rest of the file can still be seen.
func (t *Tree) open(n *node) []*node {
	if n.children != nil || n.Children == nil || n.problem != nil {
		return n.children
	}
	var spans []source.Span
	spans, n.problem = n.Children()
	if n.problem != nil {
		return nil
	}
	t.opened += len(spans)
	if t.opened > keptSpans && n != t.root {
		for _, part := range t.root.children {
			part.children = nil
		}
		t.opened = 0
	}
	n.children = fold(spans)
	for i, child := range n.children {
		child.parent = n
		child.at = strings.TrimPrefix(n.at+"."+strconv.Itoa(i), ".")
	}
	return n.children
}

// fold gathers long stretches of one kind into runs. If that leaves too many nodes, it gathers all spans into runs.
func fold(spans []source.Span) (nodes []*node) {
	for rest := spans; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Kind == rest[0].Kind {
			n++
		}
		if len(spans) > mostParts && n > mostParts/4 {
			nodes = append(nodes, runs(rest[:n])...)
		} else {
			nodes = append(nodes, nodesOf(rest[:n])...)
		}
		rest = rest[n:]
	}
	if len(nodes) > mostParts {
		return runs(spans)
	}
	return nodes
}

func nodesOf(spans []source.Span) []*node {
	nodes := make([]*node, len(spans))
	for i, s := range spans {
		nodes[i] = &node{Span: s}
	}
	return nodes
}

// runs gathers spans by tens, hundreds or thousands.
func runs(spans []source.Span) (nodes []*node) {
	size := 10
	for len(spans) > size*mostParts/2 {
		size *= 10
	}
	for run := range slices.Chunk(spans, size) {
		first, last := run[0], run[len(run)-1]
		if len(run) == 1 {
			return append(nodes, &node{Span: first})
		}
		s := source.NewSpan(first.Kind, phrase.F("%s … %s", first.Label, last.Label), first.Offset, last.End()-first.Offset)
		if !slices.ContainsFunc(run, func(s source.Span) bool { return s.Group != first.Group }) {
			s.Group = first.Group
		}
		if !slices.ContainsFunc(run, func(s source.Span) bool { return s.Column != first.Column }) {
			s.Column = first.Column
		}
		s.Facts = []source.Fact{{Name: phrase.T("parts"), Value: phrase.Count(len(run))}}
		s.Children = func() ([]source.Span, error) { return run, nil }
		nodes = append(nodes, &node{Span: s, run: true})
	}
	return nodes
}

// find returns the part at a path. A path may lead too far after the layout changes, and then it stops at the last part there is.
func (t *Tree) find(at string) (*node, error) {
	n := t.root
	if offset, isByte := strings.CutPrefix(at, "@"); isByte {
		offset, err := parseOffset(offset)
		if err != nil || offset < 0 || offset >= n.Length {
			return nil, phrase.Errorf("the file's offsets range from 0 to %s; choose one of them", phrase.Count(n.Length-1))
		}
		return t.holding(store.Range{Offset: offset, Length: 1}), nil
	}
	for _, step := range strings.FieldsFunc(at, func(r rune) bool { return r == '.' }) {
		i, err := strconv.Atoi(step)
		if err != nil || i < 0 {
			return nil, phrase.Errorf("%q is not a part; write positions from 0, such as 1.0.2, or a byte's offset, such as @1024", at)
		}
		parts := t.open(n)
		if i >= len(parts) {
			break
		}
		n = parts[i]
	}
	return n, nil
}

// parseOffset also reads 1,024 and 0x400.
func parseOffset(text string) (int64, error) {
	if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
		return strconv.ParseInt(digits, 16, 64)
	}
	return strconv.ParseInt(strings.ReplaceAll(text, ",", ""), 10, 64)
}

// holding returns the smallest part that holds a range.
func (t *Tree) holding(r store.Range) *node {
	for n := t.root; ; {
		parts := t.open(n)
		i := sort.Search(len(parts), func(i int) bool { return parts[i].End() > r.Offset })
		if i == len(parts) || parts[i].Offset > r.Offset || parts[i].End() < r.End() {
			return n
		}
		n = parts[i]
	}
}

// holdsRows is true of the kinds that lead to values, and false of metadata.
func holdsRows(kind source.SpanKind) bool {
	switch kind {
	case source.SpanFile, source.SpanGroup, source.SpanChunk, source.SpanBlock, source.SpanPage, source.SpanDictionary, source.SpanValues:
		return true
	}
	return false
}
