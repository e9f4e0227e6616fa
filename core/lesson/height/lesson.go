// Package height is the lesson on how tall a tree is. It uses arithmetic alone, and pages have no header here.
package height

import (
	"cmp"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

const (
	// maxRows keeps every count exact in a JavaScript number.
	maxRows      = 1_000_000_000_000_000
	maxPageBytes = 1 << 30
)

// Operations returns the operations of this lesson.
func Operations() []api.Operation {
	return []api.Operation{api.Define("height", "Work out the levels of a B+ tree, a B-tree and a binary tree", calculate)}
}

// Request describes a table. The defaults are 4,216,843 rows of 200 bytes,
// in 16,384-byte pages filled to 15/16, with 16-byte inner entries.
type Request struct {
	Rows      *int64 `json:"rows,omitempty"`
	PageBytes *int64 `json:"pageBytes,omitempty"`
	RowBytes  *int64 `json:"rowBytes,omitempty"`
	// KeyBytes is a whole inner entry: a key and a pointer.
	KeyBytes *int64   `json:"keyBytes,omitempty"`
	Fill     *float64 `json:"fill,omitempty"`
}

func calculate(_ *api.Call, r Request) (*Heights, error) {
	rows := api.OrElse(r.Rows, 4_216_843)
	pageBytes := api.OrElse(r.PageBytes, 16384)
	rowBytes := api.OrElse(r.RowBytes, 200)
	keyBytes := api.OrElse(r.KeyBytes, 16)
	fill := api.OrElse(r.Fill, 15.0/16)
	err := cmp.Or(
		api.CheckRange("rows", rows, 0, maxRows),
		api.CheckRange("pageBytes", pageBytes, 2, maxPageBytes),
		api.CheckRange("rowBytes", rowBytes, 1, maxPageBytes),
		api.CheckRange("keyBytes", keyBytes, 1, maxPageBytes),
	)
	if err != nil {
		return nil, err
	}
	if fill <= 0 || fill > 1 {
		return nil, api.InField("fill", phrase.Errorf("the fill is a fraction above 0 and up to 1, such as 0.9375"))
	}
	room := int64(bplustree.Room(int(pageBytes), fill))
	switch {
	case room < rowBytes:
		return nil, api.InField("rowBytes", phrase.Errorf(
			"a row does not fit in the %s bytes of a page that are filled; shorten it, or enlarge the page", phrase.Count(room)))
	case room < 2*keyBytes:
		return nil, api.InField("keyBytes", phrase.Errorf("a tree can't branch unless two entries fit in the %s bytes of a page "+
			"that are filled; shorten the entry, or enlarge the page", phrase.Count(room)))
	}
	return heightsOf(rows, pageBytes, room/rowBytes, room/keyBytes), nil
}
