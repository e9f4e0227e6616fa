package kernels_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
)

func passing[T any](values []T, passes func(T) bool) (rows []uint32) {
	for row, v := range values {
		if passes(v) {
			rows = append(rows, uint32(row))
		}
	}
	return rows
}

func TestSelectionsListTheRowsThatPass(t *testing.T) {
	someInt := rapid.SampledFrom([]int64{math.MinInt64, -1, 0, 1, 7, math.MaxInt64})
	numbers := []float64{math.Inf(-1), -1, math.Copysign(0, -1), 0, 2.5, math.Inf(1)}
	someFloat := rapid.SampledFrom(append(numbers, math.NaN(), -math.NaN()))
	rapid.Check(t, func(t *rapid.T) {
		n, rare := rapid.IntRange(0, 30).Draw(t, "rows"), rapid.Bool().Draw(t, "rare")
		kept := make([]uint32, n)
		check := func(what string, got int, want []uint32) {
			if !slices.Equal(kept[:got], want) {
				t.Fatalf("%s: got rows %v, want %v", what, kept[:got], want)
			}
		}
		codes := rapid.SliceOfN(rapid.Uint32Range(0, 2), n, n).Draw(t, "codes")
		passes := rapid.SliceOfN(rapid.Uint8Range(0, 1), 3, 3).Draw(t, "passes")
		check("codes", kernels.SelectCodes(kept, codes, passes, rare), passing(codes, func(c uint32) bool { return passes[c] == 1 }))

		ints := rapid.SliceOfN(someInt, n, n).Draw(t, "ints")
		a := someInt.Draw(t, "a")
		b := someInt.Draw(t, "b")
		least, most := min(a, b), max(a, b)
		inRange := func(x int64) bool { return x >= least && x <= most }
		check("ints", kernels.SelectInts(kept, ints, least, most, rare), passing(ints, inRange))

		floats := rapid.SliceOfN(someFloat, n, n).Draw(t, "floats")
		lo := rapid.SampledFrom(numbers).Draw(t, "lo")
		hi := someFloat.Draw(t, "hi")
		check("floats", kernels.SelectFloats(kept, floats, lo, hi, rare), passing(floats, func(x float64) bool {
			return types.FloatKey(x) >= types.FloatKey(lo) && types.FloatKey(x) <= types.FloatKey(hi)
		}))
	})
}
