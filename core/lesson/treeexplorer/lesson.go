// Package treeexplorer is the lesson on B+ trees. It replays actions on a tree,
// narrates each step, and draws the part of the tree that the step concerns.
package treeexplorer

import (
	"cmp"
	"fmt"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

// Operations returns the operations of this lesson.
func Operations() []api.Operation {
	return []api.Operation{
		api.Define("btree", "Play actions on a B+ tree, and draw one step of the last", explore),
		api.Define("keyOrders", "Compare the B+ trees that ascending and random keys leave", compareKeyOrders),
	}
}

// Request asks for a B+ tree at one step of its history.
type Request struct {
	// Start is "orders", the default, for the ids of one day's orders; "empty"; or how many of the keys 10, 20, 30… to load.
	Start string `json:"start,omitempty"`
	Shape
	history.History
	Viewport
}

func explore(c *api.Call, r Request) (*View, error) {
	r.Start = cmp.Or(r.Start, "orders")
	r.Width = cmp.Or(r.Width, 120)
	shape, err := r.withDefaults()
	if err != nil {
		return nil, err
	}
	if err := api.CheckRange("width", r.Width, 10, 1000); err != nil {
		return nil, err
	}
	load := func() (*explorer, error) {
		start, err := loadStart(c, r.Start)
		if err != nil {
			return nil, api.InField("start", err)
		}
		return newExplorer(start, shape), nil
	}
	e, err := history.Replay(c, fmt.Sprintf("btree %q %v", r.Start, shape), load, r.History)
	if err != nil {
		return nil, err
	}
	return new(e.view(r.Viewport)), nil
}
