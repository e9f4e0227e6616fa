package pruning

import (
	"fmt"
	"slices"
	"testing"

	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/example"
	"github.com/scanlab/scanlab/core/lesson/internal/lessontest"
)

// engine is shared, so that each layout of the sales is written once.
var engine = apitest.NewEngine(Operations(), nil)

func rangesOf(t *testing.T, sort, query, column string) RangesResult {
	t.Helper()
	return apitest.Result[RangesResult](t, engine, "ranges", fmt.Sprintf(`{"sort": %q, "sql": %q, "column": %q}`, sort, query, column))
}

func TestTheLessonOpensSortedByDateAndAnotherFilterKeepsThatOrder(t *testing.T) {
	run := apitest.Result[RangesResult](t, engine, "ranges", `{}`).Run
	lessontest.Equal(t, "the layout", run.Layout, "parquet codec=gzip sort=order_date rowgroup=12000")
	lessontest.Equal(t, "groups read, and all", []int{run.GroupsRead, run.Groups}, []int{1, 18})
	r := rangesOf(t, "", "SELECT count(*) FROM t WHERE customer_code = 2", "")
	lessontest.Equal(t, "another filter", []any{r.Setup.Sort, r.Setup.Column, r.Run.GroupsRead}, []any{"order_date", "customer_code", 18})
}

func TestSortedReadsOneOfEighteenGroupsAndShuffledReadsAll(t *testing.T) {
	for sort, read := range map[string]int{"order_date": 1, "shuffle": 18} {
		r := rangesOf(t, sort, example.SalesQuery, "order_date")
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
	r := rangesOf(t, "order_date", "SELECT count(*) FROM t WHERE amount_cents = 6000", "amount_cents")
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
		"order_num IS NULL OR order_num > 9000":                           "[9001..]",
		"order_num > 2000 AND order_num < 2001":                           "[]",
		"order_num <> 2000":                                               "[..1999 2001..]",
		"order_num = 2000 OR quantity = 1":                                "[]",
	} {
		var got []string
		for _, band := range rangesOf(t, "order_date", "SELECT count(*) FROM t WHERE "+filter, "order_num").Wanted {
			got = append(got, band.Low.Text+".."+band.High.Text)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", filter, got, want)
		}
	}
}

func TestEveryLayoutGivesThePublishedTotals(t *testing.T) {
	r := apitest.Result[ReconcileResult](t, engine, "reconcile", `{"sort": "shuffle"}`)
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
	lessontest.Equal(t, "rows examined in CSV", csv.RowsExamined, int64(216_000))
	lessontest.Equal(t, "groups read", []int{sorted.GroupsRead, shuffled.GroupsRead, all.GroupsRead}, []int{1, 18, 18})
	lessontest.Equal(t, "the unfiltered answer", all.Answer, "1776000000")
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
		r := apitest.Result[RedesignResult](t, engine, "redesign", fmt.Sprintf(`{"redesign": %q}`, name))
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
	r := apitest.Result[RedesignResult](t, engine, "redesign", `{"redesign": "shuffle", "sql": "SELECT count(*) FROM t"}`)
	if !r.Passed {
		t.Errorf("a query with no filter loses nothing by a shuffle: %+v", r)
	}
}

func TestBothSidesOfTheTimeRatioPayTheSameMinimum(t *testing.T) {
	r := apitest.Result[RedesignResult](t, engine, "redesign", `{"input": "sample:meters", "redesign": "timing"}`)
	lessontest.Equal(t, "the bills", r.Evidence[2].Values, []string{"$0.050", "$0.050"})
}

func TestAMistakeIsBlamedOnItsField(t *testing.T) {
	lessontest.Blames(t, engine, "ranges", `{"groupRows": 1}`, "groupRows", "from 432")
	lessontest.Blames(t, engine, "ranges", `{"sort": "dat"}`, "sort", "dat")
	lessontest.Blames(t, engine, "ranges", `{"sql": "SELECT"}`, "sql", "")
	lessontest.Blames(t, engine, "ranges", `{"sql": "SELECT quantity + 1 AS q FROM t WHERE q > 2"}`, "sql", "alias")
	lessontest.Blames(t, engine, "ranges", `{"codec": "zip"}`, "codec", "zip")
	lessontest.Blames(t, engine, "ranges", `{"input": "sample:nothing"}`, "input", "sample")
	lessontest.Blames(t, engine, "redesign", `{}`, "redesign", "drop, rewrite")
}

func TestOddFilesWorkOrSayWhatTheyLack(t *testing.T) {
	lessontest.TakesOddFiles(t, Operations(), "ranges", "")
	lessontest.TakesOddFiles(t, Operations(), "reconcile", "")
	for _, name := range []string{"drop", "rewrite", "unfiltered", "shuffle"} {
		lessontest.TakesOddFiles(t, Operations(), "redesign", fmt.Sprintf(`"redesign": %q`, name))
	}
}
