package aggregate

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func TestATallyHoldsEveryValueWhetherItCountsSortsOrMerges(t *testing.T) {
	const groupCount, batches = 3, 120
	for _, distinct := range []int64{1, 50, mostCounted / 2, 10 * mostCounted} {
		random := rand.New(rand.NewPCG(1, uint64(distinct)))
		var got []int64
		var reduce expr.Reducer = func(_ *vector.Vector, _ int, values expr.Tallied) error {
			for at, count := range values.Counts {
				got = append(got, values.Values.Ints[values.First+at], count)
			}
			return nil
		}
		// The other tally takes every third batch, and has its own numbers for the groups.
		state, other := newTally(reduce, intType), newTally(reduce, intType)
		into := []uint32{2, 0, 1}
		counts := [groupCount]map[int64]int64{{}, {}, {}}
		for batch := range batches {
			v, groups := vector.Of(intType), make([]uint32, vector.BatchRows)
			for row := range groups {
				groups[row] = random.Uint32N(groupCount)
				// The first batch is all nulls, and every other one has none.
				value := types.Value{Int: random.Int64N(distinct), Null: batch == 0 || batch%2 == 0 && row%5 == 0}
				v.Append(value)
				if !value.Null {
					counts[groups[row]][value.Int]++
				}
			}
			if batch%3 != 0 {
				state.add(v, groups, groupCount)
				continue
			}
			for row, group := range groups {
				groups[row] = uint32(slices.Index(into, group))
			}
			other.add(v, groups, groupCount)
		}
		var saved queue
		other.save(queueWriter{&saved}, intType, groupCount)
		state.merge(&saved, intType, into, groupCount)
		for group, counted := range counts {
			var want []int64
			for _, value := range slices.Sorted(maps.Keys(counted)) {
				want = append(want, value, counted[value])
			}
			got = nil
			if err := state.finish(nil, 0, group, 0); err != nil || !slices.Equal(got, want) {
				t.Errorf("%d distinct values, group %d: got %d values, want %d, error %v", distinct, group, len(got)/2, len(want)/2, err)
			}
		}
	}
}
