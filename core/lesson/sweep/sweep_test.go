package sweep

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestBreakEvenPointsAreExactFractions(t *testing.T) {
	_, total := Problem{Weights: []float64{0.1, 0.2}, Touches: [][]Touch{
		{{Files: 1, Rows: 1000, Columns: 1}, {Files: 1, Rows: 1000, Columns: 1}},
		{{Files: 4, Rows: 0, Columns: 1}, {Files: 4, Rows: 0, Columns: 1}},
	}}.Solve()
	if len(total.Stretches) != 2 || total.Stretches[0].To.Exact != "1000/3" || total.Costs[1].BreakEven.Exact != "1000/3" {
		t.Errorf("got %+v", total)
	}
}

func TestAWeightOfOneThirdIsExact(t *testing.T) {
	for _, third := range []float64{1.0 / 3, 0.333333333333333} {
		_, total := Problem{Weights: []float64{1, third}, Touches: [][]Touch{
			{{Files: 1, Rows: 4400, Columns: 1}, {Files: 1}},
			{{Files: 1, Rows: 400, Columns: 1}, {Files: 11}},
		}}.Solve()
		if got := total.Costs[1].BreakEven.Exact; got != "1200" {
			t.Errorf("%v: got %s", third, got)
		}
	}
}

func TestEachStretchNamesTheLayoutsThatAreCheapestInsideIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := Problem{Weights: []float64{1}}
		for range rapid.IntRange(1, 7).Draw(t, "layouts") {
			p.Touches = append(p.Touches, []Touch{{Files: rapid.IntRange(0, 5).Draw(t, "files"), Rows: rapid.Int64Range(0, 12).Draw(t, "rows"), Columns: 1}})
		}
		_, total := p.Solve()
		for i, s := range total.Stretches {
			p.Constant = s.From.Value + 100
			if s.To != nil {
				p.Constant = (s.From.Value + s.To.Value) / 2
				if next := total.Stretches[i+1]; next.From != *s.To || s.To.Value <= s.From.Value || slices.Equal(next.Winners, s.Winners) {
					t.Fatalf("stretches %d and %d don't follow: %+v", i, i+1, total.Stretches)
				}
			}
			if _, inside := p.Solve(); !slices.Equal(inside.Winners, s.Winners) {
				t.Fatalf("at %v the winners are %v, not %v", p.Constant, inside.Winners, s.Winners)
			}
		}
	})
}
