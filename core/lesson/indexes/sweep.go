package indexes

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/format/btree"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// SweepRequest widens a range on a column that has an index.
type SweepRequest struct {
	All bool `json:"all,omitempty"`
	// Column is user_id by default.
	Column string `json:"column,omitempty"`
}

// shares is the share of the rows that each query of the sweep aims to match.
var shares = []float64{0, 0.0001, 0.0003, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.17, 0.3, 0.6, 1}

// Selectivity is one query at ever wider ranges, by an index, by a full scan and on Parquet.
type Selectivity struct {
	Points []SelectivityPoint `json:"points"`
	// Summary says where the index stops winning.
	Summary string `json:"summary"`
}

// SelectivityPoint is one width of the range.
type SelectivityPoint struct {
	SQL     string    `json:"sql"`
	Rows    int       `json:"rows"`
	Share   float64   `json:"share"`
	Index   PathCosts `json:"index"`
	Scan    PathCosts `json:"scan"`
	Parquet PathCosts `json:"parquet"`
}

func sweep(c *api.Call, r SweepRequest) (s Selectivity, err error) {
	o, err := openOrders(c, IndexedOrders{All: r.All, Indexes: []string{cmp.Or(r.Column, "user_id")}})
	if err != nil {
		// The error blames "indexes", which this request does not have, so only its message is kept.
		return s, api.InField("column", errors.New(err.Error()))
	}
	parquetLayout, err := layout.Parse("parquet", o.Schema)
	if err != nil {
		return s, err
	}
	tree, err := o.build(o.spec)
	if err != nil {
		return s, err
	}
	parquet, err := o.build(parquetLayout)
	if err != nil {
		return s, err
	}
	return widen(o.View(), o.spec.Indexes[0][0], tree, parquet, c.Step(phrase.T("Widening the range")))
}

// widen runs a query for each share. tree has one secondary index, on the column.
func widen(rows table.View, column int, tree, parquet *source.Dataset, progress func(done float64)) (Selectivity, error) {
	var (
		s      Selectivity
		values vector.Vector
	)
	rows.Read(column, &values)
	sorter := sorting.NewSorter(rows.Len())
	sorter.By(&values, false, false)
	name := rows.Schema[column].Name
	for i, share := range shares {
		bound := values.Value(int(sorter.Order[int(share*float64(rows.Len()-1))]))
		query := fmt.Sprintf("SELECT count(*), sum(%s) FROM t WHERE %s <= %s",
			summed(name), sql.Name(name), sql.Literal(values.Type, bound))
		if len(s.Points) > 0 && s.Points[len(s.Points)-1].SQL == query {
			continue
		}
		p, err := measure(query, tree, parquet)
		if err != nil {
			return s, err
		}
		p.Share = float64(p.Rows) / float64(rows.Len())
		s.Points = append(s.Points, p)
		progress(float64(i+1) / float64(len(shares)))
	}
	beatsScan := func(p SelectivityPoint) bool { return p.Index.Cost < p.Scan.Cost }
	beatsParquet := func(p SelectivityPoint) bool { return p.Index.Bytes < p.Parquet.Bytes }
	s.Summary = phrase.F("%s %s",
		s.verdict(phrase.T("By the planner's cost, against a full scan"), beatsScan),
		s.verdict(phrase.T("By bytes read, against Parquet"), beatsParquet))
	return s, nil
}

// summed is a column that an index on the given one does not cover.
func summed(indexed string) string {
	if indexed == "net_amount" {
		return "gross_amount"
	}
	return "net_amount"
}

func measure(query string, tree, parquet *source.Dataset) (SelectivityPoint, error) {
	p := SelectivityPoint{SQL: query}
	plan, err := scan.Prepare(query, tree.Schema)
	if err != nil {
		return p, err
	}
	for _, way := range []struct {
		data  *source.Dataset
		costs *PathCosts
	}{
		{btree.Forced(tree, 1), &p.Index},
		{btree.Forced(tree, btree.NoIndex), &p.Scan},
		{parquet, &p.Parquet},
	} {
		result, err := plan.Run(way.data, scan.Options{})
		if err != nil {
			return p, err
		}
		p.Rows = int(result.Columns[0].Value(0).Int)
		*way.costs = costsOf(result.Cost)
	}
	return p, nil
}

func (s Selectivity) verdict(contest string, wins func(SelectivityPoint) bool) string {
	for i, p := range s.Points {
		switch {
		case wins(p):
		case i == 0:
			return phrase.F("%s, the index loses even at the narrowest range, %s of the rows.", contest, phrase.Percent(p.Share))
		default:
			return phrase.F("%s, the index wins at %s of the rows and loses at %s.",
				contest, phrase.Percent(s.Points[i-1].Share), phrase.Percent(p.Share))
		}
	}
	return phrase.F("%s, the index wins at every width.", contest)
}
