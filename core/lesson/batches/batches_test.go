package batches

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
	"github.com/scanlab/scanlab/core/lesson/internal/lessontest"
	"github.com/scanlab/scanlab/core/lesson/internal/stopwatch"
)

func run(v *vector.Vector, least *types.Value, sizes ...int) (*Race, error) {
	e := experiment{types.Field{Name: "x", Type: v.Type}, least, sizes, tabletest.Must(stopwatch.WithRuns(1))}
	return e.run(v, func(float64) {})
}

func TestEveryWayGivesTheSalesTotalInItsOwnNumberOfCalls(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil))
	amounts := new(vector.Vector)
	sales.View().Read(sales.Schema.Index("amount_cents"), amounts)
	r := tabletest.Must(run(amounts, nil, 1, 1024))
	var got []string
	for _, e := range r.Entrants {
		got = append(got, fmt.Sprint(e.Batch, " ", e.Sum, " ", e.Calls))
	}
	want := []string{"0 1776000000 216001", "1 1776000000 216001", "1024 1776000000 212"}
	if !slices.Equal(got, want) || !r.Agree {
		t.Errorf("got %q", got)
	}
	// Four of the nine lines reach 10,000 cents, and make 49,000.
	r = tabletest.Must(run(amounts, &types.Value{Int: 10000}, 64))
	if !r.Agree || r.Entrants[0].Sum != "1176000000" {
		t.Errorf("filtered: %+v", r)
	}
}

func TestFloatSumsMatchToTheLastBitAtAnyBatchSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		floats := rapid.Float64Range(-1e9, 1e9)
		p := pipeline[float64]{rapid.SliceOfN(floats, 0, 100).Draw(t, "values"), rapid.Ptr(floats, true).Draw(t, "least")}
		var want float64
		for _, v := range p.values {
			if p.least == nil || v >= *p.least {
				want += v
			}
		}
		got, _ := p.run(make([]float64, rapid.IntRange(0, 40).Draw(t, "batch")))
		if got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestASumThatWouldOverflowOrHasNoValuesIsRefused(t *testing.T) {
	for _, value := range []types.Value{{Int: math.MaxInt64}, {Null: true}} {
		if _, err := run(vector.Of(types.Of(types.Int64), value, value), nil, 1); err == nil {
			t.Errorf("%+v was summed", value)
		}
	}
}

func TestTheDefaultColumnIsAQuantity(t *testing.T) {
	const fields = `"runs": 1, "sizes": [64]`
	sales := apitest.Result[Result](t, apitest.NewEngine(Operations(), nil), "batches", "{"+fields+"}")
	lessontest.Equal(t, "the sum of the sales", sales.Entrants[1].Sum, "1776000000")
	own := lessontest.OnFile[Result](t, Operations(), "batches", "visits,longitude\n3,10.75\n4,5.32\n", fields)
	lessontest.Equal(t, "the column of a file", own.Column, "visits")
}

func TestAMistakeIsBlamedOnItsField(t *testing.T) {
	engine := apitest.NewEngine(Operations(), nil)
	lessontest.Blames(t, engine, "batches", `{"sizes": []}`, "sizes", "from 1 to 12")
	lessontest.Blames(t, engine, "batches", `{"sizes": [0]}`, "sizes", "from 1 to 1,048,576")
	lessontest.Blames(t, engine, "batches", `{"runs": 99}`, "runs", "from 1 to 25")
	lessontest.Blames(t, engine, "batches", `{"column": "order_date"}`, "column", "can't be added up")
	lessontest.Blames(t, engine, "batches", `{"atLeast": "lots"}`, "atLeast", "not a value")
}

func TestOddFilesWorkOrSayWhatTheyLack(t *testing.T) {
	lessontest.TakesOddFiles(t, Operations(), "batches", `"runs": 1, "sizes": [2]`)
}

func BenchmarkSum(b *testing.B) {
	p := pipeline[int64]{values: make([]int64, 100_000)}
	for _, size := range []int{0, 1, 1024} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			batch := make([]int64, size)
			for b.Loop() {
				p.run(batch)
			}
		})
	}
}
