package api

import (
	"cmp"
	"fmt"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/typed"
	"github.com/scanlab/scanlab/core/lesson/explorer"
	"github.com/scanlab/scanlab/core/lesson/height"
)

const (
	mostStartKeys = 5_000_000
	mostEntries   = 4096
	mostPageBytes = 1 << 30
)

// TreesOperations returns the operations of this lesson.
func TreesOperations() []Operation {
	return []Operation{
		Define("btree", "Play actions on a B+ tree, and draw one step of the last", exploreTree),
		Define("keyOrders", "Compare the B+ trees that ascending and random keys leave", compareKeyOrders),
		Define("height", "Work out the levels of a B+ tree, a B-tree and a binary tree", calculateHeight),
	}
}

// TreeRequest asks for a B+ tree at one step of its history.
type TreeRequest struct {
	// Start is "orders", the default, for the ids of one day's orders; "empty"; or how many of the keys 10, 20, 30… to load.
	Start string `json:"start,omitempty"`
	explorer.TreeShape
	History
	explorer.Lens
}

func checkShape(s *explorer.TreeShape) error {
	s.Entries, s.Fill = cmp.Or(s.Entries, 8), cmp.Or(s.Fill, 1)
	if s.Fill < 0.5 || s.Fill > 1 {
		return InField("fill", phrase.Errorf("a page is loaded at least half full, so the fill must be from 0.5 to 1"))
	}
	err := cmp.Or(CheckRange("entries", s.Entries, bplustree.MinEntries, mostEntries), CheckRange("rowBytes", s.RowBytes, 0, 1<<16))
	if err == nil && s.PageBytes != 0 {
		return CheckRange("pageBytes", s.PageBytes, s.MinPageBytes(), 1<<20)
	}
	return err
}

func exploreTree(c *Call, r TreeRequest) (*explorer.TreeView, error) {
	r.Start, r.Width = cmp.Or(r.Start, "orders"), cmp.Or(r.Width, 120)
	if err := cmp.Or(checkShape(&r.TreeShape), CheckRange("width", r.Width, 10, 1000)); err != nil {
		return nil, err
	}
	e, err := replay(c, fmt.Sprintf("btree %q %v", r.Start, r.TreeShape), func() (*explorer.Explorer, error) {
		start, err := c.treeStart(r.Start)
		if err != nil {
			return nil, InField("start", err)
		}
		return explorer.New(start, r.TreeShape), nil
	}, r.History)
	if err != nil {
		return nil, err
	}
	return new(e.View(r.Lens)), nil
}

func (c *Call) treeStart(name string) (*explorer.Start, error) {
	return catalog.Cached(c.Job, "btree keys "+name, func() (*explorer.Start, int64, error) {
		if name == "orders" {
			orders, err := c.Table(catalog.Recipe{Input: "sample:orders/2026-09-14"})
			if err != nil {
				return nil, 0, err
			}
			return explorer.Orders(orders.View()), 16 * int64(orders.Len()), nil
		}
		n, err := typed.Count(name)
		if name != "empty" && (err != nil || n > mostStartKeys) {
			return nil, 0, phrase.Errorf("a tree starts as orders, as empty, or with a number of keys up to %s", phrase.Count(mostStartKeys))
		}
		return explorer.Spaced(int(n)), 16 * n, nil
	})
}

// KeyOrders compares trees of the same keys.
type KeyOrders struct {
	Orders []explorer.KeyOrder `json:"orders"`
}

func compareKeyOrders(_ *Call, shape explorer.TreeShape) (KeyOrders, error) {
	if err := checkShape(&shape); err != nil {
		return KeyOrders{}, err
	}
	return KeyOrders{explorer.CompareOrders(shape)}, nil
}

// HeightRequest describes a table. The defaults are 4,216,843 rows of 200 bytes, in 16,384-byte pages filled to 15/16, with 16-byte inner entries.
type HeightRequest struct {
	Rows      *int64 `json:"rows,omitempty"`
	PageBytes *int64 `json:"pageBytes,omitempty"`
	RowBytes  *int64 `json:"rowBytes,omitempty"`
	// KeyBytes is a whole inner entry: a key and a pointer.
	KeyBytes *int64   `json:"keyBytes,omitempty"`
	Fill     *float64 `json:"fill,omitempty"`
}

func calculateHeight(_ *Call, r HeightRequest) (*height.Heights, error) {
	rows := OrElse(r.Rows, 4_216_843)
	page := OrElse(r.PageBytes, 16384)
	row := OrElse(r.RowBytes, 200)
	key := OrElse(r.KeyBytes, 16)
	fill := OrElse(r.Fill, 15.0/16)
	if err := cmp.Or(CheckRange("rows", rows, 0, height.MaxRows), CheckRange("pageBytes", page, 2, mostPageBytes),
		CheckRange("rowBytes", row, 1, mostPageBytes), CheckRange("keyBytes", key, 1, mostPageBytes)); err != nil {
		return nil, err
	}
	if fill <= 0 || fill > 1 {
		return nil, InField("fill", phrase.Errorf("the fill is a fraction above 0 and up to 1, such as 0.9375"))
	}
	room := int64(bplustree.Room(int(page), fill))
	switch {
	case room < row:
		return nil, InField("rowBytes", phrase.Errorf("a row does not fit in the %s bytes of a page that are filled; shorten it, or enlarge the page", phrase.Count(room)))
	case room < 2*key:
		return nil, InField("keyBytes", phrase.Errorf("a tree can't branch unless two entries fit in the %s bytes of a page that are filled; shorten the entry, or enlarge the page", phrase.Count(room)))
	}
	return new(height.Of(rows, page, room/row, room/key)), nil
}
