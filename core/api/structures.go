package api

import (
	"cmp"
	"fmt"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/lesson/bloomlab"
	"github.com/scanlab/scanlab/core/lesson/hashlab"
	"github.com/scanlab/scanlab/core/lesson/lsmlab"
	"github.com/scanlab/scanlab/core/lsm"
)

// StructuresOperations returns the operations of this lesson.
func StructuresOperations() []Operation {
	return []Operation{
		Define("lsm", "Play actions on LSM trees and a B+ tree, and count their amplification", playLsm),
		Define("hash", "Play actions on a hash index and a B+ tree", playHash),
		Define("bloom", "Probe a Bloom filter, and measure its false positives", probeBloom),
	}
}

// LsmRequest asks for an LSM tree at one step of its history.
type LsmRequest struct {
	// Memtable is the writes between flushes, by default 4.
	Memtable int `json:"memtable,omitempty"`
	// Ratio is that of each level's size to the one above, by default 3.
	Ratio int `json:"ratio,omitempty"`
	// Entries is those of a page, by default 4.
	Entries int  `json:"entries,omitempty"`
	Tiered  bool `json:"tiered,omitempty"`
	// Bloom is the bits for each key of a file's filter, by default 10. 0 means no filters.
	Bloom *int `json:"bloom,omitempty"`
	History
}

func playLsm(c *Call, r LsmRequest) (*lsmlab.LsmView, error) {
	config := lsm.Config{Memtable: cmp.Or(r.Memtable, 4), Ratio: cmp.Or(r.Ratio, 3), PageEntries: cmp.Or(r.Entries, 4), Tiered: r.Tiered, BloomBits: OrElse(r.Bloom, 10)}
	if err := cmp.Or(CheckRange("memtable", config.Memtable, 2, mostEntries), CheckRange("ratio", config.Ratio, 2, 10),
		CheckRange("entries", config.PageEntries, bplustree.MinEntries, mostEntries), CheckRange("bloom", config.BloomBits, 0, bloomlab.MaxBits)); err != nil {
		return nil, err
	}
	lab, err := replay(c, fmt.Sprint("lsm ", config), func() (*lsmlab.Lab, error) { return lsmlab.New(config), nil }, r.History)
	if err != nil {
		return nil, err
	}
	return new(lab.View()), nil
}

// HashRequest asks for a hash index at the end of its history.
type HashRequest struct {
	// Entries is those of a page, by default 4.
	Entries int `json:"entries,omitempty"`
	History
}

func playHash(c *Call, r HashRequest) (*hashlab.HashView, error) {
	entries := cmp.Or(r.Entries, 4)
	if err := CheckRange("entries", entries, bplustree.MinEntries, 64); err != nil {
		return nil, err
	}
	lab, err := replay(c, fmt.Sprint("hash ", entries), func() (*hashlab.Lab, error) { return hashlab.New(entries), nil }, r.History)
	if err != nil {
		return nil, err
	}
	return new(lab.View()), nil
}

// BloomRequest fills a filter with the numbers from 1 to Keys, by default 100, and asks it for Probe.
type BloomRequest struct {
	Keys *int `json:"keys,omitempty"`
	// Bits is those for each key, by default 10.
	Bits  *int  `json:"bits,omitempty"`
	Probe int64 `json:"probe,omitempty"`
}

func probeBloom(c *Call, r BloomRequest) (*bloomlab.BloomView, error) {
	keys, bits := OrElse(r.Keys, 100), OrElse(r.Bits, 10)
	if err := cmp.Or(CheckRange("keys", keys, 1, bloomlab.MaxKeys), CheckRange("bits", bits, 1, bloomlab.MaxBits)); err != nil {
		return nil, err
	}
	lab, err := catalog.Cached(c.Job, fmt.Sprint("bloom ", keys), func() (*bloomlab.Lab, int64, error) {
		lab := bloomlab.New(keys)
		return lab, lab.Size(), nil
	})
	if err != nil {
		return nil, err
	}
	return new(lab.Probe(bits, r.Probe)), nil
}
