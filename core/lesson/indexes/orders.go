package indexes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

const (
	oneWeek    = "sample:orders/2026-09-07..2026-09-13"
	allOrders  = "sample:orders"
	maxIndexes = 6
)

// IndexedOrders is the orders sample as a clustered tree.
type IndexedOrders struct {
	// All takes every order, in place of one week's.
	All bool `json:"all,omitempty"`
	// Key is the primary key's columns, as in "dt, store_id". The default is order_id.
	Key string `json:"key,omitempty"`
	// Indexes has the columns of each secondary index.
	Indexes []string `json:"indexes,omitempty"`
}

// orders is the lab's table, and the layout that a request asks for.
type orders struct {
	*table.Table
	call  *api.Call
	input string
	spec  *layout.Spec
}

func openOrders(c *api.Call, r IndexedOrders) (o *orders, err error) {
	o = &orders{call: c, input: oneWeek}
	if r.All {
		o.input = allOrders
	}
	if o.Table, err = loadOrders(c, o.input); err != nil {
		return nil, api.InField("all", err)
	}
	key, err := parseColumns(cmp.Or(r.Key, "order_id"), o.Schema)
	if err != nil {
		return nil, api.InField("key", err)
	}
	o.spec, err = treeLayout(key, r.Indexes, o.Schema)
	return o, api.InField("indexes", err)
}

func treeLayout(key string, indexes []string, schema types.Schema) (*layout.Spec, error) {
	if len(indexes) > maxIndexes {
		return nil, phrase.Errorf("at most %d indexes fit here", maxIndexes)
	}
	line := []string{"btree key=" + key}
	for _, index := range indexes {
		columns, err := parseColumns(index, schema)
		if err != nil {
			return nil, err
		}
		if slices.Contains(line, "index="+columns) {
			return nil, phrase.Errorf("there is already an index on %s", columns)
		}
		line = append(line, "index="+columns)
	}
	return layout.Parse(strings.Join(line, " "), schema)
}

func loadOrders(c *api.Call, input string) (*table.Table, error) {
	return catalog.Cached(c.Job, "index lab "+input, func() (*table.Table, int64, error) {
		sample, err := c.Table(catalog.Recipe{Input: input})
		if err != nil {
			return nil, 0, err
		}
		t, err := withCardNumbers(sample)
		if err != nil {
			return nil, 0, err
		}
		return t, t.Size(), nil
	})
}

// withCardNumbers adds the column card_no: the digits of user_id. It is text that looks like a number.
func withCardNumbers(orders *table.Table) (*table.Table, error) {
	schema := append(slices.Clone(orders.Schema), types.Field{Name: "card_no", Type: types.Of(types.Text)})
	builder := table.NewBuilder(schema, orders.Len())
	batch := vector.NewBatch(len(schema))
	users, cards := batch[schema.Index("user_id")], batch[len(schema)-1]
	var flat vector.Vector
	for part := range orders.View().Batches(vector.BatchRows) {
		part.ReadAll(batch[:len(schema)-1])
		ids := users.Flat(&flat)
		cards.Reset(ids.Type, ids.Len)
		for i := range ids.Len {
			cards.SetBytes(i, ids.Bytes(i)[1:])
		}
		if err := builder.Append(batch); err != nil {
			return nil, err
		}
	}
	return builder.Table(), nil
}

// build writes the orders in a layout.
func (o *orders) build(spec *layout.Spec) (*source.Dataset, error) {
	return catalog.Cached(o.call.Job, fmt.Sprint("index lab ", o.input, " ", spec), func() (*source.Dataset, int64, error) {
		data, err := layout.Build(o.View(), spec, o.call.Budget(), o.call.Step(phrase.F("Writing %s", spec)))
		if err != nil {
			return nil, 0, api.InField("indexes", err)
		}
		return data, data.Size(), nil
	})
}
