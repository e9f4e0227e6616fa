package height

import (
	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Heights sets three trees of the same rows side by side. Every figure is modelled.
type Heights struct {
	RowsPerLeaf int64 `json:"rowsPerLeaf"`
	FanOut      int64 `json:"fanOut"`
	// BPlus, Classic and Binary hold the pages or nodes on each level, the root's first.
	// Classic is a B-tree, whose inner pages hold rows too.
	BPlus   []int64 `json:"bPlus"`
	Classic []int64 `json:"classic"`
	Binary  []int64 `json:"binary"`
	// LeafBytes is what a full scan of the B+ tree reads, and UpperBytes the size of its other levels.
	LeafBytes  float64 `json:"leafBytes"`
	UpperBytes float64 `json:"upperBytes"`
	// Holds is the most rows of a B+ tree of each height, from 1 to one more than this tree's.
	Holds   []float64 `json:"holds"`
	Summary string    `json:"summary"`
}

// heightsOf needs a leaf to hold at least one row, and an inner page two entries.
func heightsOf(rows, pageBytes, perLeaf, fanOut int64) *Heights {
	h := &Heights{
		RowsPerLeaf: perLeaf,
		FanOut:      fanOut,
		BPlus:       bplustree.LevelPages(rows, perLeaf, fanOut),
		Classic:     bplustree.ClassicLevelPages(rows, perLeaf),
		Binary:      bplustree.ClassicLevelPages(rows, 1),
		Holds:       []float64{float64(perLeaf)},
	}
	for level, pages := range h.BPlus {
		size := float64(pages) * float64(pageBytes)
		if level == len(h.BPlus)-1 {
			h.LeafBytes = size
		} else {
			h.UpperBytes += size
		}
		h.Holds = append(h.Holds, h.Holds[level]*float64(fanOut))
	}
	h.Summary = phrase.F("A B+ tree of %s has %s, so a lookup reads %s. A binary tree needs %s.",
		phrase.N(rows, "%s row", "%s rows"),
		phrase.N(len(h.BPlus), "%s level", "%s levels"),
		phrase.N(len(h.BPlus), "%s page", "%s pages"),
		phrase.N(len(h.Binary), "%s level", "%s levels"))
	return h
}
