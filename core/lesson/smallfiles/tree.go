package smallfiles

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/lesson/internal/inventory"
)

// A tree lists this many nodes at most, and this many children of one folder.
const (
	mostNodes    = 2500
	mostChildren = 150
)

// Node is a folder, a file, or several of them that the tree has no room to list.
type Node struct {
	Name string `json:"name"`
	// Files counts those under it, Opened those that the query opened, and Read those whose data it read.
	Files  int `json:"files"`
	Opened int `json:"opened"`
	Read   int `json:"read"`

	Bytes       int64 `json:"bytes"`
	FooterBytes int64 `json:"footerBytes"`
	// ReadData and ReadMetadata are the bytes that the query took from it.
	ReadData     int64 `json:"readData"`
	ReadMetadata int64 `json:"readMetadata"`
	// Reason says why a file was read or not, or why a whole folder was skipped.
	Reason   string  `json:"reason"`
	Children []*Node `json:"children,omitempty"`

	// first is the trace of the first file under it, which gives the reason.
	first *scan.FileTrace
}

// treeOf joins a dataset's inventory with the traces of one scan of it.
func treeOf(inv *inventory.Inventory, traces []scan.FileTrace) *Node {
	root := &Node{}
	for i, f := range inv.Files {
		leaf := fileNode(f, &traces[i])
		node := root
		node.add(leaf)
		// A folder's files are listed together, so only the last child can match.
		for name := range strings.SplitAfterSeq(f.Path, "/") {
			last := len(node.Children) - 1
			if last < 0 || node.Children[last].Name != name {
				node.Children = append(node.Children, &Node{Name: name})
			}
			node = node.Children[len(node.Children)-1]
			node.add(leaf)
		}
	}
	root.trim()
	return root
}

func fileNode(f *inventory.File, trace *scan.FileTrace) *Node {
	n := &Node{Files: 1, Bytes: f.Size, FooterBytes: f.Footer, first: trace}
	if trace.Read {
		n.Opened = 1
	}
	if slices.ContainsFunc(trace.Groups, func(g scan.GroupTrace) bool { return g.Read }) {
		n.Read = 1
	}
	for _, request := range trace.Log {
		if request.Class == store.Metadata {
			n.ReadMetadata += request.Length
		} else {
			n.ReadData += request.Length
		}
	}
	return n
}

func (n *Node) add(other *Node) {
	if n.first == nil {
		n.first = other.first
	}
	n.Files += other.Files
	n.Opened += other.Opened
	n.Read += other.Read
	n.Bytes += other.Bytes
	n.FooterBytes += other.FooterBytes
	n.ReadData += other.ReadData
	n.ReadMetadata += other.ReadMetadata
}

// trim cuts the tree down to mostNodes. It goes a level at a time, so that outer folders are kept before inner ones.
func (n *Node) trim() {
	room := mostNodes
	for level := []*Node{n}; len(level) > 0; {
		slices.SortStableFunc(level, byInterest)
		var next []*Node
		for _, node := range level {
			node.explain()
			node.keep(min(mostChildren, max(0, room)))
			room -= len(node.Children)
			next = append(next, node.Children...)
		}
		level = next
	}
}

// byInterest puts what was read first, and what was skipped last.
func byInterest(a, b *Node) int {
	interest := func(n *Node) int { return min(1, n.Read) + min(1, n.Opened) }
	return interest(b) - interest(a)
}

// keep folds all but the most interesting children into one.
func (n *Node) keep(most int) {
	if len(n.Children) <= most+1 {
		return
	}
	rest := &Node{}
	folded := map[*Node]bool{}
	for _, child := range slices.SortedStableFunc(slices.Values(n.Children), byInterest)[most:] {
		rest.add(child)
		folded[child] = true
	}
	rest.Name = phrase.F("%s more", phrase.Count(len(folded)))
	rest.first = nil
	n.Children = append(slices.DeleteFunc(n.Children, func(child *Node) bool { return folded[child] }), rest)
}

func (n *Node) explain() {
	trace := n.first
	switch {
	case trace == nil:
	case n.Opened == 0:
		n.Reason = trace.Reason()
	case n.Children == nil && len(trace.Groups) > 0:
		decisive := max(0, slices.IndexFunc(trace.Groups, func(g scan.GroupTrace) bool { return g.Read }))
		n.Reason = trace.Groups[decisive].Reason()
	}
}
