// Package hashindex is the lesson on hash indexes. It replays actions on a hash index,
// and on a B+ tree with pages of the same size.
package hashindex

import (
	"cmp"
	"fmt"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

const maxPageEntries = 64

// Operations returns the operations of this lesson.
func Operations() []api.Operation {
	return []api.Operation{api.Define("hash", "Play actions on a hash index and a B+ tree", replay)}
}

// Request asks for a hash index at the end of its history.
type Request struct {
	// Entries is the entries per page, by default 4.
	Entries int `json:"entries,omitempty"`
	history.History
}

func replay(c *api.Call, r Request) (*View, error) {
	entries := cmp.Or(r.Entries, 4)
	if err := api.CheckRange("entries", entries, bplustree.MinEntries, maxPageEntries); err != nil {
		return nil, err
	}
	start := func() (*lab, error) { return newLab(entries), nil }
	l, err := history.Replay(c, fmt.Sprint("hash ", entries), start, r.History)
	if err != nil {
		return nil, err
	}
	return new(l.view()), nil
}
