package treeexplorer

import (
	"cmp"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

const (
	// pointerBytes is a child's page number in an inner entry.
	pointerBytes = 4
	maxRowBytes  = 1 << 16
	maxPageBytes = 1 << 20
)

// Shape says how pages fill and split.
type Shape struct {
	// Entries is the keys in a leaf, and the children of an inner page. The default is 8.
	Entries int `json:"entries,omitempty"`
	// PageBytes, if set, sizes pages by bytes instead. A leaf's entry is then its key and RowBytes more.
	PageBytes int `json:"pageBytes,omitempty"`
	RowBytes  int `json:"rowBytes,omitempty"`
	// Fill is the share of each page that the first keys are loaded to. The default is 1.
	Fill float64 `json:"fill,omitempty"`
	// Pack splits the last page at its end, so that ascending keys leave full pages.
	Pack bool `json:"pack,omitempty"`
	// Repeats lets a key be inserted more than once.
	Repeats bool `json:"repeats,omitempty"`
}

// withDefaults fills in the defaults, and checks the result.
func (s Shape) withDefaults() (Shape, error) {
	s.Entries = cmp.Or(s.Entries, 8)
	s.Fill = cmp.Or(s.Fill, 1)
	if s.Fill < 0.5 || s.Fill > 1 {
		return s, api.InField("fill", phrase.Errorf("a page is loaded at least half full, so the fill must be from 0.5 to 1"))
	}
	err := cmp.Or(
		api.CheckRange("entries", s.Entries, bplustree.MinEntries, history.MaxPageEntries),
		api.CheckRange("rowBytes", s.RowBytes, 0, maxRowBytes),
	)
	if err != nil || s.PageBytes == 0 {
		return s, err
	}
	longestEntry := history.CopyBytes + history.MaxKeyBytes + max(s.RowBytes, pointerBytes)
	return s, api.CheckRange("pageBytes", s.PageBytes, bplustree.MinEntries*longestEntry, maxPageBytes)
}

func (s Shape) config() bplustree.Config[history.Key] {
	c := bplustree.Config[history.Key]{Compare: history.Compare, Capacity: s.Entries, PackAscending: s.Pack}
	if s.PageBytes > 0 {
		c.Capacity = s.PageBytes
		c.Weight = s.entryBytes
	}
	return c
}

func (s Shape) entryBytes(key history.Key, leaf bool) int {
	if leaf {
		return key.Size() + s.RowBytes
	}
	return key.Size() + pointerBytes
}
