package bplustree

import "slices"

// Room is ⌊capacity × fill⌋. The fill is taken to nine decimal places, so that 0.29 of 100 is 29 and not 28.
func Room(capacity int, fill float64) int {
	const scale = 1e9
	return int(int64(capacity) * int64(fill*scale+0.5) / scale)
}

// LevelPages returns the pages on each level of a B+ tree, the root's first:
// ⌈rows / perLeaf⌉ leaves, and above them a page for every fanOut below. fanOut is at least 2.
func LevelPages(rows, perLeaf, fanOut int64) []int64 {
	levels := []int64{max(1, ceilDiv(rows, perLeaf))}
	for pages := levels[0]; pages > 1; {
		pages = ceilDiv(pages, fanOut)
		levels = append(levels, pages)
	}
	slices.Reverse(levels)
	return levels
}

// ClassicLevelPages is LevelPages for a B-tree, whose inner pages hold rows too.
// A page has perPage rows and one more child, so a binary tree is the case of 1.
func ClassicLevelPages(rows, perPage int64) []int64 {
	// Every page but the last of its level hands the row after it to the level above.
	return LevelPages(rows+1, perPage+1, perPage+1)
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }
