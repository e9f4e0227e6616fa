package indexes

import (
	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/format/btree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

const upkeepChanges = 1000

// UpkeepRequest inserts the last thousand orders, and updates a column of a thousand.
type UpkeepRequest struct {
	IndexedOrders
	Updated string `json:"updated"`
}

// Upkeep has the table's own tree, then each index.
type Upkeep struct {
	Trees   []btree.Upkeep `json:"trees"`
	Total   btree.Upkeep   `json:"total"`
	Summary string         `json:"summary"`
}

func measureUpkeep(c *api.Call, r UpkeepRequest) (*Upkeep, error) {
	o, err := openOrders(c, r.IndexedOrders)
	if err != nil {
		return nil, err
	}
	updated, err := o.Schema.Find(r.Updated)
	if err != nil {
		return nil, api.InField("updated", err)
	}
	options := source.Options{PageBytes: btree.Definition.PageBytes, Key: o.spec.Key, Indexes: o.spec.Indexes}
	trees, err := btree.MeasureUpkeep(o.View(), options, upkeepChanges, updated)
	if err != nil {
		return nil, err
	}
	u := &Upkeep{Trees: trees, Total: btree.Upkeep{Changes: trees[0].Changes}}
	for _, tree := range trees {
		u.Total.Bytes += tree.Bytes
		u.Total.InsertPages += tree.InsertPages
		u.Total.InsertWrites += tree.InsertWrites
		u.Total.UpdateWrites += tree.UpdateWrites
	}
	u.Summary = u.summary(o.Schema[updated].Name)
	return u, nil
}

// summary says what the indexes add to the table's own tree.
func (u *Upkeep) summary(updated string) string {
	alone := u.Trees[0]
	if len(u.Trees) == 1 {
		return phrase.F("With no secondary index, an insert writes %.1f pages, and an update of %s writes %.1f.",
			alone.InsertWrites, updated, alone.UpdateWrites)
	}
	growth := float64(u.Total.Bytes-alone.Bytes) / float64(alone.Bytes)
	return phrase.F("With %s, the table takes %s more space. "+
		"An insert writes %.1f pages in place of %.1f, and an update of %s writes %.1f in place of %.1f.",
		phrase.N(len(u.Trees)-1, "%s index", "%s indexes"), phrase.Percent(growth),
		u.Total.InsertWrites, alone.InsertWrites, updated, u.Total.UpdateWrites, alone.UpdateWrites)
}
