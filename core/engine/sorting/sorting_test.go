package sorting_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func TestSortingIsStableAndFollowsCompare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := tabletest.Table(t, 400).View()
		batch := vector.NewBatch(len(view.Schema))
		sorter := sorting.NewSorter(view.Len())
		want := kernels.Sequence(nil, 0, view.Len())
		view.ReadAll(batch)
		for _, v := range batch {
			descending, nullsFirst := rapid.Bool().Draw(t, "descending"), rapid.Bool().Draw(t, "nullsFirst")
			if rapid.Bool().Draw(t, "flat") {
				v = v.Flat(new(vector.Vector))
			}
			sorter.By(v, descending, nullsFirst)
			slices.SortStableFunc(want, func(i, j uint32) int {
				a, b := v.Value(int(i)), v.Value(int(j))
				null := a.Null || b.Null
				if null && nullsFirst || !null && descending {
					a, b = b, a
				}
				return v.Type.Compare(a, b)
			})
			if !slices.Equal(sorter.Order, want) {
				t.Fatalf("by %s the order is %v, want %v", v.Type, sorter.Order, want)
			}
		}
	})
}

func BenchmarkSort(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 0))
	ints := vector.Of(types.Of(types.Int64))
	texts := vector.Of(types.Of(types.Text))
	for range 1_000_000 {
		ints.Append(types.Value{Int: r.Int64N(1 << 40)})
		texts.AppendBytes(strconv.AppendInt([]byte("https://shop.example/"), r.Int64N(1<<40), 36))
	}
	for _, v := range []*vector.Vector{ints, texts} {
		b.Run(v.Type.String(), func(b *testing.B) {
			for b.Loop() {
				sorting.NewSorter(v.Len).By(v, false, false)
			}
		})
	}
}
