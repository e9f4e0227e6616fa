package expr

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func TestAStepwiseFunctionGivesEachValueItsOwnResult(t *testing.T) {
	ints, r := types.Of(types.Int64), rand.New(rand.NewPCG(1, 0))
	for _, step := range []int64{1, 24, 86_400_000_000} {
		f := func(x int64) int64 { return kernels.FloorDiv(x, step) ^ 5 }
		k := stepwise(step, f)
		for _, steps := range []int64{3, 100, 20_000, 3} {
			in := vector.Of(ints, types.Value{}, types.Value{Int: math.MinInt64}, types.Value{Int: math.MaxInt64})
			out := new(vector.Vector)
			for range 3000 {
				in.Append(types.Value{Int: r.Int64N(2*steps*step) - steps*step})
			}
			out.Reset(ints, in.Len)
			if err := k(out, []*vector.Vector{in}); err != nil {
				t.Fatal(err)
			}
			for i, x := range in.Ints {
				if out.Ints[i] != f(x) {
					t.Fatalf("in steps of %d, %d gives %d, want %d", step, x, out.Ints[i], f(x))
				}
			}
		}
	}
}
