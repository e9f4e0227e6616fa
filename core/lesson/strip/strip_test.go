package strip

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

func TestColumnsWinTheSumAndRowsWinTheLookupAndTheInsert(t *testing.T) {
	setup := Setup{View: tabletest.Must(Lines()).View(), BlockCells: 6, Columns: []int{5}, Row: 4}
	got := setup.Draw(Sum)
	want := []Cost{
		{Sum, 8, Touches{8, 48}, Touches{2, 8}}, {Lookup, 6, Touches{1, 6}, Touches{6, 36}}, {Insert, 6, Touches{1, 6}, Touches{6, 18}},
	}
	if !slices.Equal(got.Costs, want) {
		t.Errorf("got %+v", got.Costs)
	}
	if large := got.LargeCosts[0]; large.ByRows.Blocks != 6000 || large.ByColumns.Blocks != 1000 {
		t.Errorf("a million rows: %+v", large)
	}
	for work, want := range map[Work]string{
		Sum:    "SELECT sum(amount) FROM t",
		Lookup: "SELECT * FROM t WHERE order_num = 1005 AND product = 'P100'",
		Insert: "INSERT INTO t VALUES (1009, 'P100', 'C005', 'web', 1, 5000)",
	} {
		if got := setup.Draw(work).Statement; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheCountsAreThoseOfTheCellsDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := model{rows: rapid.IntRange(1, 20).Draw(t, "rows"), columns: rapid.IntRange(1, 8).Draw(t, "columns"), blockCells: rapid.IntRange(1, 30).Draw(t, "block")}
		m.summed = rapid.SliceOfNDistinct(rapid.IntRange(0, m.columns-1), 1, m.columns, rapid.ID).Draw(t, "summed")
		m.row = rapid.IntRange(0, m.rows-1).Draw(t, "row")
		for _, work := range Works {
			cost := m.cost(work)
			for byColumns, want := range map[bool]Touches{false: cost.ByRows, true: cost.ByColumns} {
				var got Touches
				for _, block := range m.during(work).blocks(work, byColumns) {
					if block.Touched {
						got = Touches{got.Blocks + 1, got.Cells + len(block.Cells)}
					}
				}
				if got != want {
					t.Fatalf("%s, by columns %v: drew %+v, counted %+v", work, byColumns, got, want)
				}
			}
		}
	})
}
