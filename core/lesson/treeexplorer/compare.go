package treeexplorer

import (
	"math/rand/v2"
	"slices"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/internal/history"
)

const comparedKeys = 10_000

// KeyOrders compares trees of the same keys.
type KeyOrders struct {
	Orders []KeyOrder `json:"orders"`
}

// KeyOrder is the tree that one order of the keys leaves.
type KeyOrder struct {
	Name   string  `json:"name"`
	Keys   int     `json:"keys"`
	Height int     `json:"height"`
	Leaves int     `json:"leaves"`
	Fill   float64 `json:"fill"`
	Splits int     `json:"splits"`
}

// compareKeyOrders inserts the same keys into empty trees: ascending with each kind of split, and at random.
func compareKeyOrders(_ *api.Call, shape Shape) (KeyOrders, error) {
	shape, err := shape.withDefaults()
	if err != nil {
		return KeyOrders{}, err
	}
	ascending := spacedKeys(comparedKeys)
	shuffled := slices.Clone(ascending)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	halving, packing := shape, shape
	halving.Pack = false
	packing.Pack = true
	return KeyOrders{[]KeyOrder{
		insertAll(phrase.T("Ascending, split in the middle"), halving, ascending),
		insertAll(phrase.T("Ascending, split at the end"), packing, ascending),
		insertAll(phrase.T("Random"), halving, shuffled),
	}}, nil
}

func insertAll(name string, shape Shape, keys []history.Key) KeyOrder {
	t := bplustree.New(shape.config())
	for _, key := range keys {
		t.Insert(key)
	}
	leaves := t.Levels()[t.Height()-1]
	return KeyOrder{
		Name:   name,
		Keys:   len(keys),
		Height: t.Height(),
		Leaves: len(leaves),
		Fill:   fill(t, leaves),
		Splits: t.Counts.Splits,
	}
}
