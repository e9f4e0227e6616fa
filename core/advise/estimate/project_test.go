package estimate_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// visits has ids, shops of very uneven sizes, users who return a few times, and waits with a long tail.
func visits() table.View {
	r, number := rand.New(rand.NewPCG(1, 2)), types.Of(types.Int64)
	schema := types.Schema{
		{Name: "id", Type: number}, {Name: "shop", Type: number}, {Name: "who", Type: types.Of(types.Text)},
		{Name: "wait", Type: number},
	}
	id := vector.Of(number)
	shop := vector.Of(number)
	who := vector.Of(schema[2].Type)
	wait := vector.Of(number)
	for i := range 120_000 {
		id.Append(types.Value{Int: int64(i)})
		shop.Append(types.Value{Int: int64(math.Pow(r.ExpFloat64(), 2) * 3)})
		who.Append(types.Value{Bytes: fmt.Sprintf("%012x", kernels.Mix(r.Uint64N(20_000))>>16)})
		wait.Append(types.Value{Int: int64(r.ExpFloat64() * 100)})
	}
	return tabletest.Must(table.New(schema, id, shop, who, wait)).View()
}

func TestATenthOfTheRowsProjectsWithinFifteenPercent(t *testing.T) {
	rows := visits()
	for name, c := range map[string]struct{ line, sql string }{
		"uneven folders":                                {"parquet codec=zstd partition=shop", "SELECT * FROM t"},
		"the largest folder":                            {"parquet codec=zstd partition=shop", "SELECT wait FROM t WHERE shop = 0"},
		"a dictionary at scale":                         {"parquet", "SELECT who FROM t"},
		"rare values in any page":                       {"parquet page=1KB", "SELECT id FROM t WHERE wait > 600"},
		"no page index, and a value below the sample's": {"parquet page=1KB pageindex=off", "SELECT wait FROM t WHERE id = 5"},
		"a limit":          {"parquet rowgroup=10000", "SELECT * FROM t WHERE shop = 5 LIMIT 700"},
		"filters of pages": {"orc sort=who bloom=id", "SELECT * FROM t WHERE id = 77777"},
	} {
		s := tabletest.Must(layout.Parse(c.line, rows.Schema))
		subject := subjectOf(rows, c.sql)
		want := built(subject, c.line).Costs[0]
		subject.Rows = estimate.Share(rows, 0.1)
		got := tabletest.Must(estimate.Project(subject.Subject, s, subject.scans(), estimate.Figures{})).Costs[0]
		if off := float64(got.Bytes())/float64(want.Bytes()) - 1; math.Abs(off) > 0.15 || got.RowsExamined == 0 {
			t.Errorf("%s: off by %+.0f%%:\n%+v projected,\n%+v built", name, 100*off, got, want)
		}
	}
}

// projected returns a query's estimates at each lean, from a hundredth of the rows. whole says that the real table can be read.
func projected(rows table.View, line, sql string, whole bool) (low, likely, high scan.Cost) {
	subject := subjectOf(estimate.Share(rows, 0.01), sql)
	subject.RealRows = int64(rows.Len())
	if whole {
		subject.Whole = tabletest.Must(layout.Build(rows, tabletest.Must(layout.Parse("parquet", rows.Schema)), budget, nil))
	}
	s := tabletest.Must(layout.Parse(line, rows.Schema))
	m := estimate.NewProjector(subject.Subject).Model(s, estimate.Projected)
	at := func(lean estimate.Lean) scan.Cost {
		return tabletest.Must(m.Estimate(s, subject.scans(), lean)).Costs[0]
	}
	return at(estimate.Low), at(estimate.Likely), at(estimate.High)
}

func TestABloomFilterGetsNoCreditForAValueThatTheSampleLacks(t *testing.T) {
	const line = "parquet rowgroup=13334 bloom=wait,who"
	rows, tested := visits(), 0
	share := estimate.Share(rows, 0.01)
	// Each of these waits has some dozens of rows, in every row group.
	for wait := 280; wait < 300; wait++ {
		sql := fmt.Sprintf("SELECT id FROM t WHERE wait = %d", wait)
		want := built(subjectOf(rows, sql), line).Costs[0].Groups.Read
		if want < 9 || built(subjectOf(share, sql), "parquet bloom=wait").Costs[0].Groups.Read > 0 {
			continue
		}
		tested++
		for _, whole := range []bool{false, true} {
			if _, likely, high := projected(rows, line, sql, whole); likely.Groups.Read < 8 || high.Groups.Read < 9 {
				t.Errorf("%s reads all 9 groups, but %d were projected, and at most %d", sql, likely.Groups.Read, high.Groups.Read)
			}
		}
	}
	if tested < 3 {
		t.Errorf("only %d values were missing from the sample", tested)
	}
	// Where values don't repeat, the credit is real.
	_, likely, _ := projected(rows, "parquet rowgroup=13334 sort=wait bloom=id", "SELECT who FROM t WHERE id = 77777", false)
	if likely.Groups.Read < 1 || likely.Groups.Read > 3 {
		t.Errorf("one row was projected to lie in %d groups", likely.Groups.Read)
	}
}

func TestATableThatRepeatsItselfProjectsWithinAQuarterOrItsRange(t *testing.T) {
	rows := tabletest.Must(sample.Load("sales", nil)).View()
	for _, line := range []string{"parquet", "parquet codec=zstd sort=order_date", "parquet cuts=product_code,order_date/4"} {
		for _, sql := range []string{"SELECT * FROM t", "SELECT sum(amount_cents), max(order_date) FROM t WHERE product_code = 2"} {
			want := built(subjectOf(rows, sql), line).Costs[0].Bytes()
			_, likely, _ := projected(rows, line, sql, true)
			checkNear(t, line+", "+sql+", with the real table", likely.Bytes(), want, 0.25)
			low, _, high := projected(rows, line, sql, false)
			if want < low.Bytes() || want > high.Bytes() || high.Bytes() > 3*low.Bytes() {
				t.Errorf("%s, %s: %d bytes are read, and the range is from %d to %d", line, sql, want, low.Bytes(), high.Bytes())
			}
		}
	}
}

func TestARangeAllowsForCellsWhoseRealBoundsLieElsewhere(t *testing.T) {
	const line = "parquet cuts=who/6 pageindex=off"
	rows := visits()
	// Each query ends close to the bound between the first two cells, which is near 2a.
	for _, limit := range []string{"28", "29", "2a", "2b", "2c", "2d"} {
		sql := fmt.Sprintf("SELECT id FROM t WHERE who < '%s'", limit)
		subject := subjectOf(rows, sql)
		want := float64(built(subject, line).Costs[0].RowsExamined)
		low, _, high := projected(rows, line, sql, false)
		if want < 0.75*float64(low.RowsExamined) || want > 1.25*float64(high.RowsExamined) {
			t.Errorf("below %s: %g rows were read, and the range was %d to %d", limit, want, low.RowsExamined, high.RowsExamined)
		}
	}
}
