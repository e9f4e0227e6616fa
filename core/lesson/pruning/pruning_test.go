package pruning

import (
	"fmt"
	"slices"
	"testing"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

var tables = catalog.New(nil, catalog.DefaultBudget)

func sales(sort, query string) *Experiment {
	e := &Experiment{Job: tables.Start(nil), Recipe: catalog.Recipe{Input: "sample:sales"}, SQL: query, Totals: SalesTotals}
	t := tabletest.Must(e.Job.Table(e.Recipe))
	e.Spec = tabletest.Must(layout.Parse(fmt.Sprint("parquet codec=gzip sort=", sort, " rowgroup=", DefaultGroupRows(t.Len())), t.Schema))
	return e
}

const orderDate = 1

func TestSortedReadsOneOfEighteenGroupsAndShuffledReadsAll(t *testing.T) {
	for sort, read := range map[string]int{"order_date": 1, "shuffle": 18} {
		r := tabletest.Must(sales(sort, SalesSQL).Ranges(orderDate))
		if r.Run.Answer != "2660000" || r.Run.GroupsRead != read || len(r.Groups) != 18 || r.Matches != 399 || len(r.Wanted) != 1 {
			t.Fatalf("%s: %+v, %d matches, wanted %v", sort, r.Run, r.Matches, r.Wanted)
		}
		for _, g := range r.Groups {
			crosses := g.Range.Low.At <= r.Wanted[0].High.At && g.Range.High.At >= r.Wanted[0].Low.At
			if g.Rows != 12_000 || crosses != (g.State == "needed") || g.Reason == "" {
				t.Errorf("%s: %+v from %v", sort, g, g.Range)
			}
		}
	}
}

func TestAGroupWhoseRangeCoversAMissingValueIsReadInVain(t *testing.T) {
	r := tabletest.Must(sales("order_date", "SELECT count(*) FROM t WHERE amount_cents = 6000").Ranges(8))
	if r.Matches != 0 || slices.ContainsFunc(r.Groups, func(g GroupRange) bool { return g.State != "unneeded" }) {
		t.Errorf("got %+v", r.Groups)
	}
}

func TestTheBandsAreTheValuesThatTheFilterAdmits(t *testing.T) {
	for filter, want := range map[string]string{
		"quantity = 1":                           "[]",
		"order_num >= 5000 AND order_num < 9000": "[5000..8999]",
		"order_num IN (2000, 7000) AND order_num > 3000 AND quantity = 1": "[7000..7000]",
		"order_num <= 2000 OR order_num BETWEEN 1500 AND 3000":            "[..3000]",
		"order_num <> 2000":                "[..1999 2001..]",
		"order_num = 2000 OR quantity = 1": "[]",
	} {
		var got []string
		for _, band := range tabletest.Must(sales("order_date", "SELECT count(*) FROM t WHERE "+filter).Ranges(2)).Wanted {
			got = append(got, band.Low.Text+".."+band.High.Text)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", filter, got, want)
		}
	}
}

func TestEveryLayoutGivesThePublishedTotals(t *testing.T) {
	r := tabletest.Must(sales("shuffle", SalesSQL).Reconcile(nil))
	totals := []string{"216000", "168000", "264000", "1776000000", "1080000000", "696000000"}
	for _, l := range r.Layouts {
		if !r.Agree || l.Run.Answer != "2660000" || !slices.Equal(l.Totals, totals) {
			t.Errorf("%+v answers %s", l, l.Run.Answer)
		}
	}
	csv := r.Layouts[0].Run
	sorted := r.Layouts[1].Run
	shuffled := r.Layouts[2].Run
	all := r.Unfiltered.Run
	if csv.RowsExamined != 216_000 || sorted.GroupsRead != 1 || shuffled.GroupsRead != 18 || all.GroupsRead != 18 || all.Answer != "1776000000" {
		t.Errorf("got %+v, %+v, %+v and %+v", csv, sorted, shuffled, all)
	}
	if !slices.IsSorted([]int64{sorted.DataBytes, all.DataBytes, sorted.MetadataBytes, shuffled.DataBytes, csv.DataBytes}) {
		t.Errorf("the bytes are out of their published order: %+v, %+v, %+v and %+v", csv, sorted, shuffled, all)
	}
}

func TestEachRedesignFailsOnTheFiguresThatItShould(t *testing.T) {
	for name, want := range map[string][]string{
		"drop":       {"count(DISTINCT order_num)", "sum(quantity)", "sum(cost_cents)", "sum(profit_cents)", "Checksum of the rows"},
		"shuffle":    {"Row groups read"},
		"unfiltered": {"The query's answer"},
		"rewrite":    {"The query's answer", "sum(amount_cents)", "Checksum of the rows"},
	} {
		r := tabletest.Must(sales("order_date", SalesSQL).Try(name))
		var got []string
		for _, e := range r.Evidence {
			if e.Fails {
				got = append(got, e.Name)
			}
		}
		if r.Passed || !slices.Equal(got, want) {
			t.Errorf("%s fails on %q", name, got)
		}
	}
	if r := tabletest.Must(sales("order_date", "SELECT count(*) FROM t").Try("shuffle")); !r.Passed {
		t.Errorf("a query with no filter loses nothing by a shuffle: %+v", r)
	}
}

func TestBothSidesOfTheTimeRatioPayTheSameMinimum(t *testing.T) {
	e := &Experiment{Job: tables.Start(nil), Recipe: catalog.Recipe{Input: "sample:meters"}, SQL: "SELECT sum(m3) FROM t WHERE period = '2026-07'"}
	e.Spec = tabletest.Must(e.Job.Parse(e.Recipe, "parquet sort=period rowgroup=200"))
	if r := tabletest.Must(e.Try("timing")); !slices.Equal(r.Evidence[2].Values, []string{"$0.050", "$0.050"}) {
		t.Errorf("got %+v", r.Evidence)
	}
}
