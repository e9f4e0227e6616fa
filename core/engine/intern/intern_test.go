package intern_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func TestInternedIDsAreEqualExactlyForEqualValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := tabletest.Table(t, 400).View()
		in, want := intern.New(view.Schema[0].Type), map[string]uint32{}
		var v, flat vector.Vector
		for rows := range view.Batches(90) {
			rows.Read(0, &v)
			from := &v
			if rapid.Bool().Draw(t, "flat") {
				from = v.Flat(&flat)
			}
			for i, id := range in.Intern(from, nil) {
				key := strconv.FormatBool(v.IsNull(i)) + v.Type.Format(v.Value(i))
				if _, known := want[key]; !known {
					want[key] = uint32(len(want))
				}
				if id != want[key] || v.Type.Compare(in.Values.Value(int(id)), v.Value(i)) != 0 {
					t.Fatalf("%s has id %d, want %d", key, id, want[key])
				}
			}
		}
	})
}

func TestIDsSurviveEveryChangeBetweenWindowAndHashTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, ints := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), types.Of(types.Int64)
		in, want := intern.New(ints), map[types.Value]uint32{}
		centre := rapid.SampledFrom([]int64{0, 1e9, math.MaxInt64, math.MinInt64 + 500}).Draw(t, "centre")
		for _, reach := range rapid.SliceOfN(rapid.SampledFrom([]int64{10, 300, 5000, 20_000, 1 << 40}), 1, 5).Draw(t, "reaches") {
			v, nulls := vector.Of(ints), r.IntN(3) == 0
			for range r.IntN(2000) {
				v.Append(types.Value{Int: centre + r.Int64N(reach) - reach/2, Null: nulls && r.IntN(9) == 0})
			}
			for i, id := range in.Intern(v, nil) {
				if _, known := want[v.Value(i)]; !known {
					want[v.Value(i)] = uint32(len(want))
				}
				if id != want[v.Value(i)] || in.Values.Value(int(id)) != v.Value(i) {
					t.Fatalf("%v has id %d, want %d", v.Value(i), id, want[v.Value(i)])
				}
			}
		}
	})
}

func TestShortBytesThatDifferGetDifferentIDs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, want := vector.Of(types.Of(types.Binary)), map[string]uint32{}
		short := rapid.SliceOfN(rapid.SampledFrom([]byte{0, 0, 0, 7, 8, 0x80}), 0, 10)
		for _, b := range rapid.SliceOfN(short, 1, 300).Draw(t, "values") {
			v.AppendBytes(b)
		}
		in := intern.New(v.Type)
		for i, id := range in.Intern(v, nil) {
			b := v.Bytes(i)
			if _, known := want[string(b)]; !known {
				want[string(b)] = uint32(len(want))
			}
			if id != want[string(b)] || in.InternBytes(b) != id {
				t.Fatalf("%q has id %d, want %d", b, id, want[string(b)])
			}
		}
	})
}

func TestManyLongTextsKeepTheirIDs(t *testing.T) {
	const distinct = 20_000
	v := vector.Of(types.Of(types.Text))
	for i := range 3 * distinct {
		v.AppendBytes([]byte(strconv.Itoa(i%distinct) + "@a-long-domain.example"))
	}
	for i, id := range intern.New(v.Type).Intern(v, nil) {
		if int(id) != i%distinct {
			t.Fatalf("row %d has id %d", i, id)
		}
	}
}
