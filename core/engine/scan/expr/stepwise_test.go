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
	timestamps, r := types.Of(types.Timestamp), rand.New(rand.NewPCG(1, 0))
	for _, step := range []int64{1, 24, 86_400_000_000} {
		f := func(x int64) int64 { return kernels.FloorDiv(x, step) ^ 5 }
		k := stepwise(step, f, staysInfinite)
		for _, steps := range []int64{3, 100, 20_000, 3} {
			in := vector.Of(timestamps)
			for _, x := range []int64{0, math.MinInt64 + 2, math.MinInt64, math.MaxInt64 - 1, math.MaxInt64, math.MaxInt64 - 1} {
				in.Append(types.Value{Int: x})
			}
			out := new(vector.Vector)
			for range 3000 {
				in.Append(types.Value{Int: r.Int64N(2*steps*step) - steps*step})
			}
			out.Reset(timestamps, in.Len)
			if err := k(out, []*vector.Vector{in}); err != nil {
				t.Fatal(err)
			}
			for i, x := range in.Ints {
				want := f(x)
				if sign := timestamps.InfinitySign(x); sign != 0 {
					want = sign * math.MaxInt64
				}
				if out.Ints[i] != want {
					t.Fatalf("in steps of %d, %d gives %d, want %d", step, x, out.Ints[i], want)
				}
			}
		}
	}
}
