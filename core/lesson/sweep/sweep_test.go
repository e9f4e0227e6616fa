package sweep

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/lesson/internal/lessontest"
)

var engine = apitest.NewEngine(Operations(), nil)

func TestBreakEvenPointsAreExactFractions(t *testing.T) {
	_, total := problem{weights: []float64{0.1, 0.2}, touches: [][]Touch{
		{{Files: 1, Rows: 1000, Columns: 1}, {Files: 1, Rows: 1000, Columns: 1}},
		{{Files: 4, Rows: 0, Columns: 1}, {Files: 4, Rows: 0, Columns: 1}},
	}}.solve()
	if len(total.Stretches) != 2 || total.Stretches[0].To.Exact != "1000/3" || total.Costs[1].BreakEven.Exact != "1000/3" {
		t.Errorf("got %+v", total)
	}
}

func TestAWeightOfOneThirdIsExact(t *testing.T) {
	for _, third := range []float64{1.0 / 3, 0.333333333333333} {
		_, total := problem{weights: []float64{1, third}, touches: [][]Touch{
			{{Files: 1, Rows: 4400, Columns: 1}, {Files: 1}},
			{{Files: 1, Rows: 400, Columns: 1}, {Files: 11}},
		}}.solve()
		got := total.Costs[1].BreakEven.Exact
		if got != "1200" {
			t.Errorf("%v: got %s", third, got)
		}
	}
}

func TestEachStretchNamesTheLayoutsThatAreCheapestInsideIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := problem{weights: []float64{1}}
		for range rapid.IntRange(1, 7).Draw(t, "layouts") {
			touch := Touch{Files: rapid.IntRange(0, 5).Draw(t, "files"), Rows: rapid.Int64Range(0, 12).Draw(t, "rows"), Columns: 1}
			p.touches = append(p.touches, []Touch{touch})
		}
		_, total := p.solve()
		for i, s := range total.Stretches {
			p.constant = s.From.Value + 100
			if s.To != nil {
				p.constant = (s.From.Value + s.To.Value) / 2
				next := total.Stretches[i+1]
				if next.From != *s.To || s.To.Value <= s.From.Value || slices.Equal(next.Winners, s.Winners) {
					t.Fatalf("stretches %d and %d don't follow: %+v", i, i+1, total.Stretches)
				}
			}
			_, inside := p.solve()
			if !slices.Equal(inside.Winners, s.Winners) {
				t.Fatalf("at %v the winners are %v, not %v", p.constant, inside.Winners, s.Winners)
			}
		}
	})
}

func TestTheCellModelGivesThePublishedTable(t *testing.T) {
	r := apitest.Result[Result](t, engine, "sweep", `{"input": "sample:meters"}`)
	var rows []string
	for i, l := range r.Layouts {
		rows = append(rows, fmt.Sprint(l.Label, ": ", l.Files, r.Rankings[0].Costs[i].Value, r.Rankings[1].Costs[i].Value))
	}
	lessontest.Equal(t, "table", rows, []string{
		"Rows, one file: 1 15520 15520",
		"Columns, one file: 1 4520 4520",
		"Columns, by period: 11 520 5720",
	})
	a := r.Rankings[0].Costs[2]
	b := r.Rankings[1].Costs[2]
	lessontest.Equal(t, "gains for A", []any{a.Gain, a.GainAtZero, a.Depends}, []any{4000.0, 4000.0, false})
	lessontest.Equal(t, "gains for B", []any{b.Gain, b.GainAtZero, b.Depends}, []any{-1200.0, 0.0, true})
	const verdict = "At a constant of 120, “Columns, by period” is cheapest, but only while the constant stays below 400."
	lessontest.Equal(t, "verdict", r.Verdicts[2], verdict)
}

func TestOtherPartitionKeysGiveThePublishedFileCounts(t *testing.T) {
	for keys, want := range map[string]int{
		"region":             5,
		"type":               2,
		"period,region":      55,
		"period,type":        22,
		"period,region,type": 110,
		"subscriber":         200,
	} {
		r := apitest.Result[Result](t, engine, "sweep", `{"input": "sample:meters", "layouts": ["parquet partition=`+keys+`"]}`)
		lessontest.Equal(t, keys, r.Layouts[0].Files, want)
	}
}

func TestACostInBytesAddsTheConstantToWhatAQueryReads(t *testing.T) {
	r := apitest.Result[Result](t, engine, "sweep", `{"input": "sample:meters", "unit": "bytes", "constant": 1000}`)
	request := fmt.Sprintf(`{"input": "sample:meters", "layout": %q, "sql": %q}`, r.Layouts[2].Layout, r.Queries[1].SQL)
	query := apitest.Result[api.QueryResult](t, engine, "query", request)
	lessontest.Equal(t, "cost", r.Rankings[1].Costs[2].Value, float64(query.Scan.Bytes+11*1000))
}

func TestAMistakeIsBlamedOnItsField(t *testing.T) {
	const meters = `{"input": "sample:meters", `
	lessontest.Blames(t, engine, "sweep", meters+`"constant": -1}`, "constant", "from 0 to")
	lessontest.Blames(t, engine, "sweep", meters+`"constant": 1e300}`, "constant", "from 0 to")
	lessontest.Blames(t, engine, "sweep", meters+`"baseline": 3}`, "baseline", "from 0 to 2")
	lessontest.Blames(t, engine, "sweep", meters+`"queries": [{"sql": "SELECT m3 FROM t", "weight": 0}]}`, "queries", "above 0")
	lessontest.Blames(t, engine, "sweep", meters+`"queries": [{"sql": "SELECT m3 FROM t", "weight": -2}]}`, "queries.0.weight", "from 0 to")
	lessontest.Blames(t, engine, "sweep", meters+`"queries": [{"sql": ""}]}`, "queries.0", "SELECT")
	lessontest.Blames(t, engine, "sweep", meters+`"layouts": ["csv", "parquet partition=day"]}`, "layouts.1", "day")
}

func TestTheLessonOpensOnAnyTable(t *testing.T) {
	lessontest.OpensOnAnyTable(t, Operations(), "sweep")
}

func BenchmarkFirstPicture(b *testing.B) {
	lessontest.BenchmarkFirstPicture(b, Operations(), "sweep", `{"input": "sample:meters"}`)
}
