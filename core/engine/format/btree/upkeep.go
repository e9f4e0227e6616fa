package btree

import (
	"math/rand/v2"
	"slices"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Upkeep is what one tree costs as the table changes. Every figure is counted on the tree itself.
type Upkeep struct {
	Name string `json:"name"`
	// Bytes is its size after the inserts.
	Bytes int64 `json:"bytes"`
	// Changes is how many rows were inserted, and how many were updated.
	Changes int `json:"changes"`
	// InsertWrites is the pages changed for each insert, splits included.
	InsertWrites float64 `json:"insertWrites"`
	// InsertPages is the different pages that all the inserts changed, which a checkpoint would then write.
	InsertPages int `json:"insertPages"`
	// UpdateWrites is the pages changed for each update.
	UpdateWrites float64 `json:"updateWrites"`
}

// MeasureUpkeep loads each tree without the table's last rows and inserts those.
// It then updates a column in as many rows. Wherever that column is part of a key,
// the entry moves to the place of another, drawn at random.
func MeasureUpkeep(rows table.View, o source.Options, changes, updated int) ([]Upkeep, error) {
	all, err := drafts(shapesOf(rows.Schema, o), rows, o.PageBytes)
	if err != nil {
		return nil, err
	}
	n, costs := rows.Len(), make([]Upkeep, len(all))
	changes = min(changes, n)
	for i, d := range all {
		// Entry e has the key 2e, which leaves 2e+1 free for one that moves next to it.
		loaded, late := make([]uint32, 0, n), make([]uint32, changes)
		for entry, arrival := range d.order {
			if !d.primary {
				arrival = all[0].order[arrival]
			}
			at := int(arrival) - (n - changes)
			if at >= 0 {
				late[at] = uint32(2 * entry)
			} else {
				loaded = append(loaded, uint32(2*entry))
			}
		}
		config := d.config()
		config.Weight = func(key uint32, leaf bool) int { return d.weight(key/2, leaf) }
		costs[i] = d.replay(bplustree.Load(config, loaded, Fill), late, slices.Contains(d.key, updated))
	}
	return costs, nil
}

func (d *draft) replay(tree *bplustree.Tree[uint32], inserts []uint32, moves bool) Upkeep {
	dirty := map[bplustree.PageID]bool{}
	tree.Wrote = func(id bplustree.PageID) { dirty[id] = true }
	for _, key := range inserts {
		tree.Insert(key)
	}
	writesPerChange := func() float64 {
		writes := tree.Counts.Writes
		tree.Counts.Writes = 0
		return float64(writes) / float64(max(1, len(inserts)))
	}
	cost := Upkeep{Name: d.name(), Changes: len(inserts), InsertWrites: writesPerChange(), InsertPages: len(dirty)}
	cost.Bytes = int64(tree.Pages()) * int64(d.capacity+pageHeaderBytes)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range inserts {
		key := uint32(2 * (i * len(d.order) / len(inserts)))
		if moves {
			tree.Delete(key)
			tree.Insert(uint32(2*random.IntN(len(d.order)) + 1))
		} else if d.primary {
			tree.Insert(key)
		}
	}
	cost.UpdateWrites = writesPerChange()
	return cost
}
