package anatomy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Followed says how one value is stored in a file.
type Followed struct {
	source.Trail
	// Column is the column, or the leaf of a nested one, that was followed.
	Column string `json:"column"`
	// At is the path of the part where the trail ends.
	At string `json:"at"`
}

// Leaves names the columns whose values can be followed.
func (t *Tree) Leaves() (_ []string, err error) {
	if t.leaves != nil {
		return t.leaves, nil
	}
	if follower, ok := t.file.Format.(source.Follower); ok {
		t.leaves, err = follower.Leaves(t.file.Blob)
	} else {
		t.leaves = t.Schema().Names()
	}
	return t.leaves, err
}

// Follow traces a value, given its group and its place there from 0.
// A nested column stands for its first leaf, and "" for the first column.
func (t *Tree) Follow(group int, column string, row int64) (*Followed, error) {
	leaves, err := t.Leaves()
	if err != nil {
		return nil, err
	}
	leaf := slices.Index(leaves, column)
	if leaf < 0 {
		leaf = slices.IndexFunc(leaves, func(name string) bool { return column == "" || strings.HasPrefix(name, column+".") })
	}
	if leaf < 0 {
		named := make(types.Schema, len(leaves))
		for i, name := range leaves {
			named[i].Name = name
		}
		if leaf, err = named.Find(column); err != nil {
			return nil, err
		}
	}
	var trail *source.Trail
	follower, ok := t.file.Format.(source.Follower)
	switch {
	case group < 0 || group >= t.Groups():
		err = phrase.Errorf("the file has %s; choose one of them", phrase.N(t.Groups(), "%s row group", "%s row groups"))
	case ok:
		trail, err = follower.Follow(t.file.Blob, group, leaf, row)
	default:
		trail, err = t.followSpans(place{group, leaf, row})
	}
	if err != nil {
		return nil, err
	}
	return &Followed{*trail, leaves[leaf], t.holding(trail.Page).at}, nil
}

// place is where a value is in a table's terms.
type place struct {
	group, column int
	row           int64
}

// followSpans finds a value by reading it, and its bytes by what the spans say of their rows and columns.
func (t *Tree) followSpans(p place) (*source.Trail, error) {
	trail := &source.Trail{Entries: t.reader.Groups()[p.group].Rows, Page: t.root.Range, Steps: []source.TrailStep{}}
	if trail.Entries < 0 {
		trail.Entries = t.file.Units.Rows
	}
	if p.row < 0 || p.row >= trail.Entries {
		return nil, phrase.Errorf("this row group has %s; choose one of them", phrase.N(trail.Entries, "%s row", "%s rows"))
	}
	var err error
	if trail.Value, err = t.value(p); err != nil {
		return nil, err
	}
	last := t.root
	for found := t.partsHolding(last, p); len(found) > 0; found = t.partsHolding(last, p) {
		if len(found) > 1 {
			for _, n := range found {
				text := phrase.F("Part of it may be in “%s”, which takes %s.", n.Label, phrase.Bytes(n.Length))
				trail.Steps = append(trail.Steps, t.step(n, text))
			}
			trail.Page = found[len(found)-1].Range
			return trail, nil
		}
		last = found[0]
		trail.Page = last.Range
		size, start := phrase.Bytes(last.Length), phrase.Count(last.Offset)
		text := phrase.F("It is in “%s”, which takes %s and starts at byte %s.", last.Label, size, start)
		trail.Steps = append(trail.Steps, t.step(last, text))
	}
	return trail, nil
}

// partsHolding returns the parts that hold a place, looking through runs and blocks that don't say what they hold.
func (t *Tree) partsHolding(n *node, p place) (found []*node) {
	const most = 8
	for _, part := range t.open(n) {
		hasRows := part.Rows.End > part.Rows.Start
		otherGroup := part.Group >= 0 && part.Group != p.group
		otherColumn := part.Column >= 0 && part.Column != p.column
		otherRows := hasRows && (p.row < part.Rows.Start || p.row >= part.Rows.End)
		isMetadata := !holdsRows(part.Kind) && !part.run
		switch {
		case otherGroup, otherColumn, otherRows, isMetadata:
			continue
		case part.run, part.Kind == source.SpanBlock && !hasRows && part.Column < 0:
			// A part that names the row settles it, and the rest need not be opened.
			found = append(found, t.partsHolding(part, p)...)
			if len(found) == 1 && found[0].Rows.End > 0 {
				return found
			}
		case hasRows, part.Column >= 0, part.Kind == source.SpanGroup:
			found = append(found, part)
		}
	}
	return found[:min(most, len(found))]
}

func (t *Tree) step(n *node, text string) source.TrailStep {
	const shown = 32
	s := source.TrailStep{Stage: "page", Text: text}
	if n.Children == nil && n.Length <= shown {
		data, _ := store.Unmetered(t.file.Blob).Read(n.Range, store.Metadata) // The value has just been read from there.
		s.Bits = []source.TrailBits{{Meaning: n.Label, Digits: fmt.Sprintf("% X", data), Length: 8 * len(data), InFile: n.Range}}
	}
	return s
}

func (t *Tree) value(p place) (string, error) {
	// A separate reader is used, so that the data that it reads is freed afterwards.
	reader, err := t.file.Format.Open(store.Unmetered(t.file.Blob))
	if err != nil {
		return "", err
	}
	cursor, err := reader.Scan(source.Request{Group: p.group, Columns: []int{p.column}})
	if err != nil {
		return "", err
	}
	for row := p.row; ; {
		rows, err := cursor.Next()
		if err != nil {
			return "", err
		}
		if rows == 0 {
			return "", phrase.Errorf("the row group has fewer rows than the file says")
		}
		if row >= int64(rows) {
			row -= int64(rows)
			continue
		}
		var v vector.Vector
		if err := cursor.Read(p.column, []uint32{uint32(row)}, &v); err != nil {
			return "", err
		}
		return v.Type.Format(v.Value(0)), nil
	}
}
