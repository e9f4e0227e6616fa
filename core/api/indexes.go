package api

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/format/btree"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/indexlab"
)

const (
	mostLabIndexes = 6
	labAnswerRows  = 8
	upkeepChanges  = 1000
)

// IndexesOperations returns the operations of this lesson.
func IndexesOperations() []Operation {
	return []Operation{
		Define("indexLab", "List the columns and the presets of the index lab", describeIndexLab),
		Define("indexes", "Plan and run a query on the orders, with some indexes", runIndexLab),
		Define("indexSweep", "Widen a range until an index loses to a full scan and to Parquet", sweepIndex),
		Define("indexUpkeep", "Count the page writes that each index adds to inserts and updates", measureUpkeep),
	}
}

// IndexedOrders is the orders sample as a clustered tree.
type IndexedOrders struct {
	// All takes every order, in place of one week's.
	All bool `json:"all,omitempty"`
	// Key is the primary key's columns, as in "dt, store_id". The default is order_id.
	Key string `json:"key,omitempty"`
	// Indexes has the columns of each secondary index.
	Indexes []string `json:"indexes,omitempty"`
}

// IndexLabRequest runs a query.
type IndexLabRequest struct {
	IndexedOrders
	SQL string `json:"sql"`
	// Force overrules the planner with a position in Plan.paths, up to that of the last index.
	Force *int `json:"force,omitempty"`
}

// IndexLabResult is a query's answer and plan, with the same query's cost by a full scan.
type IndexLabResult struct {
	QueryResult
	FullScan indexlab.PathCosts `json:"fullScan"`
}

// orders is the lab's table, and a layout of it.
type orders struct {
	*Call
	*table.Table
	input string
	spec  *layout.Spec
}

func (c *Call) orders(r IndexedOrders) (o orders, err error) {
	o.Call, o.input = c, indexlab.Week
	if r.All {
		o.input = indexlab.AllOrders
	}
	o.Table, err = catalog.Cached(c.Job, "index lab "+o.input, func() (*table.Table, int64, error) {
		t, err := c.Table(catalog.Recipe{Input: o.input})
		if err == nil {
			t, err = indexlab.Table(t)
		}
		if err != nil {
			return nil, 0, err
		}
		return t, t.Size(), nil
	})
	if err != nil {
		return o, InField("all", err)
	}
	key, err := indexlab.Columns(cmp.Or(r.Key, indexlab.DefaultKey), o.Schema)
	if err != nil {
		return o, InField("key", err)
	}
	if len(r.Indexes) > mostLabIndexes {
		return o, InField("indexes", phrase.Errorf("at most %d indexes fit here", mostLabIndexes))
	}
	line := []string{"btree key=" + key}
	for _, index := range r.Indexes {
		if index, err = indexlab.Columns(index, o.Schema); err != nil {
			return o, InField("indexes", err)
		} else if slices.Contains(line, "index="+index) {
			return o, InField("indexes", phrase.Errorf("there is already an index on %s", index))
		}
		line = append(line, "index="+index)
	}
	o.spec, err = layout.Parse(strings.Join(line, " "), o.Schema)
	return o, InField("indexes", err)
}

func (o orders) stored(spec *layout.Spec) (*source.Dataset, error) {
	return catalog.Cached(o.Job, fmt.Sprint("index lab ", o.input, " ", spec), func() (*source.Dataset, int64, error) {
		data, err := layout.Build(o.View(), spec, o.Budget(), o.Step(phrase.F("Writing %s", spec)))
		if err != nil {
			return nil, 0, InField("indexes", err)
		}
		return data, data.Size(), nil
	})
}

func describeIndexLab(c *Call, _ struct{}) (*indexlab.IndexLab, error) {
	o, err := c.orders(IndexedOrders{})
	if err != nil {
		return nil, err
	}
	return &indexlab.IndexLab{Columns: o.Schema.Names(), Presets: indexlab.Presets()}, nil
}

func runIndexLab(c *Call, r IndexLabRequest) (*IndexLabResult, error) {
	o, err := c.orders(r.IndexedOrders)
	if err != nil {
		return nil, err
	}
	p := &Prepared{Call: c, Options: scan.Options{MaxRows: labAnswerRows, Budget: c.Budget()}}
	if p.Plan, err = scan.Prepare(r.SQL, o.Schema); err != nil {
		return nil, InField("sql", err)
	}
	if err = CheckRange("force", OrElse(r.Force, 0), 0, len(r.Indexes)+1); err != nil {
		return nil, err
	}
	data, err := o.stored(o.spec)
	if err != nil {
		return nil, err
	}
	run := func(tree int) (*scan.Result, QueryResult, error) {
		return p.Run(&catalog.Built{Line: o.spec.String(), Data: btree.Forced(data, tree), Share: 1})
	}
	scanned, _, err := run(btree.NoIndex)
	if err != nil {
		return nil, err
	}
	tree := btree.Cheapest
	if r.Force != nil {
		tree = *r.Force - 1
	}
	result := &IndexLabResult{FullScan: indexlab.CostsOf(scanned.Cost)}
	_, result.QueryResult, err = run(tree)
	return result, err
}

// IndexSweepRequest widens a range on a column that has an index.
type IndexSweepRequest struct {
	All bool `json:"all,omitempty"`
	// Column is user_id by default.
	Column string `json:"column,omitempty"`
}

func sweepIndex(c *Call, r IndexSweepRequest) (s indexlab.Selectivity, err error) {
	r.Column = cmp.Or(r.Column, "user_id")
	o, err := c.orders(IndexedOrders{All: r.All, Indexes: []string{r.Column}})
	if err != nil {
		return s, InField("column", errors.New(err.Error()))
	}
	columns, err := layout.Parse("parquet", o.Schema)
	if err != nil {
		return s, err
	}
	tree, err := o.stored(o.spec)
	if err != nil {
		return s, err
	}
	parquet, err := o.stored(columns)
	if err != nil {
		return s, err
	}
	return indexlab.Sweep(o.View(), o.spec.Indexes[0][0], tree, parquet, c.Step(phrase.T("Widening the range")))
}

// IndexUpkeepRequest inserts the last thousand orders, and updates a column of a thousand.
type IndexUpkeepRequest struct {
	IndexedOrders
	Updated string `json:"updated"`
}

// IndexUpkeep has the table's own tree, then each index.
type IndexUpkeep struct {
	Trees   []btree.Upkeep `json:"trees"`
	Total   btree.Upkeep   `json:"total"`
	Summary string         `json:"summary"`
}

func measureUpkeep(c *Call, r IndexUpkeepRequest) (u IndexUpkeep, err error) {
	o, err := c.orders(r.IndexedOrders)
	if err != nil {
		return u, err
	}
	updated, err := o.Schema.Find(r.Updated)
	if err != nil {
		return u, InField("updated", err)
	}
	options := source.Options{PageBytes: btree.Definition.PageBytes, Key: o.spec.Key, Indexes: o.spec.Indexes}
	u.Trees, err = btree.MeasureUpkeep(o.View(), options, upkeepChanges, updated)
	if err == nil {
		u.Total, u.Summary = indexlab.SumUpkeep(u.Trees, o.Schema[updated].Name)
	}
	return u, err
}
