package batches

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/lesson/stopwatch"
)

func run(v *table.Vector, least *table.Value, sizes ...int) (*Race, error) {
	return Setup{table.Field{Name: "x", Type: v.Type}, least, sizes, tabletest.Must(stopwatch.WithRuns(1))}.Run(v, func(float64) {})
}

func TestEveryWayGivesTheSalesTotalInItsOwnNumberOfCalls(t *testing.T) {
	sales, amounts := tabletest.Must(sample.Load("sales", nil)), new(table.Vector)
	sales.View().Read(sales.Schema.Index("amount_cents"), amounts)
	r := tabletest.Must(run(amounts, nil, 1, 1024))
	var got []string
	for _, e := range r.Entrants {
		got = append(got, fmt.Sprint(e.Batch, " ", e.Sum, " ", e.Calls))
	}
	if want := []string{"0 1776000000 216001", "1 1776000000 216001", "1024 1776000000 212"}; !slices.Equal(got, want) || !r.Agree {
		t.Errorf("got %q", got)
	}
	// Four of the nine lines reach 10,000 cents, and make 49,000.
	if r := tabletest.Must(run(amounts, &table.Value{Int: 10000}, 64)); !r.Agree || r.Entrants[0].Sum != "1176000000" {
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
		if got, _ := p.run(make([]float64, rapid.IntRange(0, 40).Draw(t, "batch"))); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestASumThatWouldOverflowOrHasNoValuesIsRefused(t *testing.T) {
	for _, value := range []table.Value{{Int: math.MaxInt64}, {Null: true}} {
		if _, err := run(table.VectorOf(table.Of(table.Int64), value, value), nil, 1); err == nil {
			t.Errorf("%+v was summed", value)
		}
	}
}

func BenchmarkSum(b *testing.B) {
	p := pipeline[int64]{values: make([]int64, 100_000)}
	for _, size := range []int{0, 1, 1024} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for batch := make([]int64, size); b.Loop(); {
				p.run(batch)
			}
		})
	}
}
