// Package indexlab holds the experiments on indexes over the orders sample.
package indexlab

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/btree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/typed"
)

// The inputs that the lab offers.
const (
	Week      = "sample:orders/2026-09-07..2026-09-13"
	AllOrders = "sample:orders"
)

// DefaultKey is the primary key unless another is chosen.
const DefaultKey = "order_id"

// Table returns the orders with one more column, card_no: the digits of user_id. It is text that looks like a number.
func Table(orders *table.Table) (*table.Table, error) {
	schema := append(slices.Clone(orders.Schema), table.Field{Name: "card_no", Type: table.Of(table.Text)})
	b, batch := table.NewBuilder(schema, orders.Len()), table.NewBatch(len(schema))
	users, cards := batch[schema.Index("user_id")], batch[len(schema)-1]
	var flat table.Vector
	for part := range orders.View().Batches(table.BatchRows) {
		part.ReadAll(batch[:len(schema)-1])
		ids := users.Flat(&flat)
		cards.Reset(ids.Type, ids.Len)
		for i := range ids.Len {
			cards.SetBytes(i, ids.Bytes(i)[1:])
		}
		if err := b.Append(batch); err != nil {
			return nil, err
		}
	}
	return b.Table(), nil
}

// SumUpkeep adds up the table's tree and its indexes, and says what the indexes add.
func SumUpkeep(trees []btree.Upkeep, updated string) (total btree.Upkeep, summary string) {
	for _, tree := range trees {
		total.Bytes = total.Bytes + tree.Bytes
		total.InsertPages = total.InsertPages + tree.InsertPages
		total.Changes = tree.Changes
		total.InsertWrites, total.UpdateWrites = total.InsertWrites+tree.InsertWrites, total.UpdateWrites+tree.UpdateWrites
	}
	rows := trees[0]
	if len(trees) == 1 {
		return total, phrase.F("With no secondary index, an insert writes %.1f pages, and an update of %s writes %.1f.", rows.InsertWrites, updated, rows.UpdateWrites)
	}
	return total, phrase.F("With %s, the table takes %s more space. An insert writes %.1f pages in place of %.1f, and an update of %s writes %.1f in place of %.1f.",
		phrase.N(len(trees)-1, "%s index", "%s indexes"), phrase.Percent(float64(total.Bytes-rows.Bytes)/float64(rows.Bytes)),
		total.InsertWrites, rows.InsertWrites, updated, total.UpdateWrites, rows.UpdateWrites)
}

// Columns reads a list of columns, such as "city, dt", and returns it as a layout line spells it.
func Columns(list string, schema table.Schema) (string, error) {
	items, err := typed.Items(list)
	if err != nil {
		return "", err
	}
	if len(items) == 0 {
		return "", phrase.Errorf("name a column or several, such as city, dt")
	}
	var names []string
	for _, name := range items {
		column, err := schema.Find(name)
		if err != nil {
			return "", err
		}
		name = sql.Name(schema[column].Name)
		if slices.Contains(names, name) {
			return "", phrase.Errorf("a key names each column once, but this has %s twice", name)
		}
		names = append(names, name)
	}
	return strings.Join(names, ","), nil
}
