package treeexplorer

import (
	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/typed"
	"github.com/scanlab/scanlab/core/engine/vector"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

const (
	maxStartKeys = 5_000_000
	// keyBytes is the memory that one history.Key takes.
	keyBytes = 16
)

// startKeys is the keys that a tree is loaded with.
type startKeys struct {
	keys []history.Key
	// codes counts the orders that have each pickup code. It is nil unless the keys are order ids.
	codes map[string]int
}

func loadStart(c *api.Call, name string) (*startKeys, error) {
	return catalog.Cached(c.Job, "btree keys "+name, func() (*startKeys, int64, error) {
		switch name {
		case "empty":
			return &startKeys{}, 0, nil
		case "orders":
			orders, err := c.Table(catalog.Recipe{Input: "sample:orders/2026-09-14"})
			if err != nil {
				return nil, 0, err
			}
			return orderIDs(orders.View()), keyBytes * int64(orders.Len()), nil
		}
		n, err := typed.Count(name)
		if err != nil || n > maxStartKeys {
			return nil, 0, phrase.Errorf("a tree starts as orders, as empty, or with a number of keys up to %s", phrase.Count(maxStartKeys))
		}
		return &startKeys{keys: spacedKeys(int(n))}, keyBytes * n, nil
	})
}

// spacedKeys returns 10, 20, 30 and so on, which leaves room between them.
func spacedKeys(n int) []history.Key {
	keys := make([]history.Key, n)
	for i := range keys {
		keys[i] = history.Number(float64(10 * (i + 1)))
	}
	return keys
}

// orderIDs takes its keys from orders that are sorted by id.
func orderIDs(orders table.View) *startKeys {
	var ids, codes vector.Vector
	orders.Read(orders.Schema.Index("order_id"), &ids)
	orders.Read(orders.Schema.Index("pickup_code"), &codes)
	start := &startKeys{codes: map[string]int{}}
	for i, id := range ids.Ints {
		start.keys = append(start.keys, history.Number(float64(id)))
		start.codes[codes.Value(i).Bytes]++
	}
	return start
}
