package indexlab

import (
	"fmt"

	"github.com/scanlab/scanlab/core/engine/format/btree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
)

// shares are those of the rows that the sweep aims its queries at.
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

// PathCosts is what one way of answering took. Cost is the planner's model, and 0 for Parquet; the rest is measured.
type PathCosts struct {
	Bytes    int64   `json:"bytes"`
	Requests int64   `json:"requests"`
	Pages    int     `json:"pages"`
	Cost     float64 `json:"cost"`
}

// Sweep widens a range on a column. tree has one secondary index, on that column.
func Sweep(rows table.View, column int, tree, parquet *source.Dataset, progress func(done float64)) (Selectivity, error) {
	var (
		s      Selectivity
		values table.Vector
	)
	rows.Read(column, &values)
	sorter := table.NewSorter(rows.Len())
	sorter.By(&values, false, false)
	for i, share := range shares {
		bound := values.Value(int(sorter.Order[int(share*float64(rows.Len()-1))]))
		query := fmt.Sprintf("SELECT count(*), sum(%s) FROM t WHERE %s <= %s", summed(rows.Schema[column].Name), sql.Name(rows.Schema[column].Name), sql.Literal(values.Type, bound))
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
	s.Summary = phrase.F("%s %s",
		s.verdict(phrase.T("By the planner's cost, against a full scan"), func(p SelectivityPoint) bool { return p.Index.Cost < p.Scan.Cost }),
		s.verdict(phrase.T("By bytes read, against Parquet"), func(p SelectivityPoint) bool { return p.Index.Bytes < p.Parquet.Bytes }))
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
	for costs, data := range map[*PathCosts]*source.Dataset{&p.Index: btree.Forced(tree, 1), &p.Scan: btree.Forced(tree, btree.NoIndex), &p.Parquet: parquet} {
		result, err := plan.Run(data, scan.Options{})
		if err != nil {
			return p, err
		}
		p.Rows, *costs = int(result.Columns[0].Value(0).Int), CostsOf(result.Cost)
	}
	return p, nil
}

// CostsOf sums up a scan. It leaves out the pages that were read only to price a path that lost.
func CostsOf(c scan.Cost) PathCosts {
	costs := PathCosts{Bytes: c.Bytes(), Requests: c.Requests, Pages: c.Pages.Read}
	if c.Plan == nil {
		return costs
	}
	costs.Bytes -= int64(c.Plan.ProbePages * btree.Definition.PageBytes)
	costs.Pages -= c.Plan.ProbePages
	costs.Requests -= int64(c.Plan.ProbePages)
	for _, path := range c.Plan.Paths {
		if path.Chosen {
			costs.Cost = path.Cost
		}
	}
	return costs
}

func (s Selectivity) verdict(contest string, wins func(SelectivityPoint) bool) string {
	for i, p := range s.Points {
		switch {
		case wins(p):
		case i == 0:
			return phrase.F("%s, the index loses even at the narrowest range, %s of the rows.", contest, phrase.Percent(p.Share))
		default:
			return phrase.F("%s, the index wins at %s of the rows and loses at %s.", contest, phrase.Percent(s.Points[i-1].Share), phrase.Percent(p.Share))
		}
	}
	return phrase.F("%s, the index wins at every width.", contest)
}
