// Package lsm is the lesson on LSM trees. It replays actions on a levelled LSM tree,
// a tiered one and a B+ tree, and counts what each writes, reads and keeps.
//
// All three log every write. The B+ tree writes out its changed pages whenever
// the LSM trees flush, so that all three buffer the same number of writes.
package lsm

import (
	"cmp"
	"fmt"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
	"github.com/scanlab/scanlab/core/lesson/lsm/lsmtree"
)

const (
	maxMemtable  = 4096
	maxRatio     = 10
	maxBloomBits = 32
)

// Operations returns the operations of this lesson.
func Operations() []api.Operation {
	return []api.Operation{api.Define("lsm", "Play actions on LSM trees and a B+ tree, and count their amplification", replay)}
}

// Request asks for an LSM tree at one step of its history.
type Request struct {
	// Memtable is the writes between flushes, by default 4.
	Memtable int `json:"memtable,omitempty"`
	// Ratio is how many times larger each level is than the one above, by default 3.
	Ratio int `json:"ratio,omitempty"`
	// Entries is the entries per page, by default 4.
	Entries int  `json:"entries,omitempty"`
	Tiered  bool `json:"tiered,omitempty"`
	// Bloom is the bits per key of a file's filter, by default 10. 0 means no filters.
	Bloom *int `json:"bloom,omitempty"`
	history.History
}

func replay(c *api.Call, r Request) (*View, error) {
	config := lsmtree.Config{
		Memtable:    cmp.Or(r.Memtable, 4),
		Ratio:       cmp.Or(r.Ratio, 3),
		PageEntries: cmp.Or(r.Entries, 4),
		Tiered:      r.Tiered,
		BloomBits:   api.OrElse(r.Bloom, 10),
	}
	err := cmp.Or(
		api.CheckRange("memtable", config.Memtable, 2, maxMemtable),
		api.CheckRange("ratio", config.Ratio, 2, maxRatio),
		api.CheckRange("entries", config.PageEntries, bplustree.MinEntries, history.MaxPageEntries),
		api.CheckRange("bloom", config.BloomBits, 0, maxBloomBits),
	)
	if err != nil {
		return nil, err
	}
	start := func() (*lab, error) { return newLab(config), nil }
	l, err := history.Replay(c, fmt.Sprint("lsm ", config), start, r.History)
	if err != nil {
		return nil, err
	}
	return new(l.view()), nil
}
