package table_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/apache/arrow-go/v18/arrow/array"
	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

func shuffled(v table.View, seed uint64) table.View {
	rows := table.Sequence(nil, 0, v.Len())
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return v.Take(rows)
}

func TestATableBuiltInBatchesIsValidArrowWithTheSameRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := shuffled(tabletest.Table(t, 200).View(), 1)
		b, batch := table.NewBuilder(want.Schema, 0), table.NewBatch(len(want.Schema))
		for rows := range want.Batches(rapid.IntRange(1, 70).Draw(t, "batch")) {
			rows.ReadAll(batch)
			if err := b.Append(batch); err != nil {
				t.Fatal(err)
			}
		}
		got := b.Table()
		if diff := tabletest.Diff(got.View(), want); diff != "" {
			t.Fatal(diff)
		}
		for column := range got.Schema {
			if err := array.ValidateFull(got.Array(column)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestTextThatRarelyRepeatsLeavesItsDictionary(t *testing.T) {
	text := table.VectorOf(table.Of(table.Text), table.Value{Null: true})
	for i := range 70_000 {
		text.AppendBytes([]byte(strconv.Itoa(i)))
	}
	var got table.Vector
	tabletest.Must(table.New(table.Schema{{Name: "a", Type: text.Type}}, text)).View().Read(0, &got)
	if got.Dict != nil || !got.IsNull(0) || string(got.Bytes(70_000)) != "69999" {
		t.Fatalf("coded: %t; first %v, last %v", got.Dict != nil, got.Value(0), got.Value(70_000))
	}
}

func TestSortingIsStableAndFollowsCompare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := tabletest.Table(t, 400).View()
		batch := table.NewBatch(len(view.Schema))
		sorter := table.NewSorter(view.Len())
		want := table.Sequence(nil, 0, view.Len())
		view.ReadAll(batch)
		for _, v := range batch {
			descending, nullsFirst := rapid.Bool().Draw(t, "descending"), rapid.Bool().Draw(t, "nullsFirst")
			if rapid.Bool().Draw(t, "flat") {
				v = v.Flat(new(table.Vector))
			}
			sorter.By(v, descending, nullsFirst)
			slices.SortStableFunc(want, func(i, j uint32) int {
				a, b := v.Value(int(i)), v.Value(int(j))
				if null := a.Null || b.Null; null && nullsFirst || !null && descending {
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

func TestInternedIDsAreEqualExactlyForEqualValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := tabletest.Table(t, 400).View()
		in, want := table.NewInterner(view.Schema[0].Type), map[string]uint32{}
		var v, flat table.Vector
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

func TestTheChecksumIgnoresOrderAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := tabletest.Table(t, 200).View()
		if view.Checksum() != shuffled(view, 2).Checksum() {
			t.Fatal("shuffling changed the checksum")
		}
	})
	seen, text := map[string]bool{}, table.Of(table.Text)
	a := table.Value{Bytes: "a"}
	b := table.Value{Bytes: "b"}
	empty := table.Value{}
	null := table.Value{Null: true}
	for i, c := range [][2][]table.Value{
		{}, {{a}, {b}}, {{b}, {a}}, {{a, a}, {b, b}}, {{a, b}, {b, a}}, {{a, b}, {a, b}}, {{a}, {empty}}, {{a}, {null}},
	} {
		var sum table.Checksum
		sum.Add([]*table.Vector{table.VectorOf(text, c[0]...), table.VectorOf(text, c[1]...)})
		if seen[sum.String()] {
			t.Errorf("table %d has the checksum of an earlier one", i)
		}
		seen[sum.String()] = true
	}
}

func TestIDsSurviveEveryChangeBetweenWindowAndHashTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, ints := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), table.Of(table.Int64)
		in, want := table.NewInterner(ints), map[table.Value]uint32{}
		centre := rapid.SampledFrom([]int64{0, 1e9, math.MaxInt64, math.MinInt64 + 500}).Draw(t, "centre")
		for _, reach := range rapid.SliceOfN(rapid.SampledFrom([]int64{10, 300, 5000, 20_000, 1 << 40}), 1, 5).Draw(t, "reaches") {
			v, nulls := table.VectorOf(ints), r.IntN(3) == 0
			for range r.IntN(2000) {
				v.Append(table.Value{Int: centre + r.Int64N(reach) - reach/2, Null: nulls && r.IntN(9) == 0})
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

func BenchmarkSort(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 0))
	ints := table.VectorOf(table.Of(table.Int64))
	texts := table.VectorOf(table.Of(table.Text))
	for range 1_000_000 {
		ints.Append(table.Value{Int: r.Int64N(1 << 40)})
		texts.AppendBytes(strconv.AppendInt([]byte("https://shop.example/"), r.Int64N(1<<40), 36))
	}
	for _, v := range []*table.Vector{ints, texts} {
		b.Run(v.Type.String(), func(b *testing.B) {
			for b.Loop() {
				table.NewSorter(v.Len).By(v, false, false)
			}
		})
	}
}

func TestShortBytesThatDifferGetDifferentIDs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, want := table.VectorOf(table.Of(table.Binary)), map[string]uint32{}
		for _, b := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]byte{0, 0, 0, 7, 8, 0x80}), 0, 10), 1, 300).Draw(t, "values") {
			v.AppendBytes(b)
		}
		in := table.NewInterner(v.Type)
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
	v := table.VectorOf(table.Of(table.Text))
	for i := range 3 * distinct {
		v.AppendBytes([]byte(strconv.Itoa(i%distinct) + "@a-long-domain.example"))
	}
	for i, id := range table.NewInterner(v.Type).Intern(v, nil) {
		if int(id) != i%distinct {
			t.Fatalf("row %d has id %d", i, id)
		}
	}
}
