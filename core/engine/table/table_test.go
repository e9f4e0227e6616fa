package table_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/apache/arrow-go/v18/arrow/array"
	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/table/toarrow"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func shuffled(v table.View, seed uint64) table.View {
	rows := kernels.Sequence(nil, 0, v.Len())
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return v.Take(rows)
}

func TestATableBuiltInBatchesIsValidArrowWithTheSameRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := shuffled(tabletest.Table(t, 200).View(), 1)
		b, batch := table.NewBuilder(want.Schema, 0), vector.NewBatch(len(want.Schema))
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
			if err := array.ValidateFull(toarrow.Array(got, column)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestTextThatRarelyRepeatsLeavesItsDictionary(t *testing.T) {
	text := vector.Of(types.Of(types.Text), types.Value{Null: true})
	for i := range 70_000 {
		text.AppendBytes([]byte(strconv.Itoa(i)))
	}
	var got vector.Vector
	tabletest.Must(table.New(types.Schema{{Name: "a", Type: text.Type}}, text)).View().Read(0, &got)
	if got.Dict != nil || !got.IsNull(0) || string(got.Bytes(70_000)) != "69999" {
		t.Fatalf("coded: %t; first %v, last %v", got.Dict != nil, got.Value(0), got.Value(70_000))
	}
}

func TestTheChecksumIgnoresOrderAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := tabletest.Table(t, 200).View()
		if view.Checksum() != shuffled(view, 2).Checksum() {
			t.Fatal("shuffling changed the checksum")
		}
	})
	seen, text := map[string]bool{}, types.Of(types.Text)
	a := types.Value{Bytes: "a"}
	b := types.Value{Bytes: "b"}
	empty := types.Value{}
	null := types.Value{Null: true}
	for i, c := range [][2][]types.Value{
		{}, {{a}, {b}}, {{b}, {a}}, {{a, a}, {b, b}}, {{a, b}, {b, a}}, {{a, b}, {a, b}}, {{a}, {empty}}, {{a}, {null}},
	} {
		var sum table.Checksum
		sum.Add([]*vector.Vector{vector.Of(text, c[0]...), vector.Of(text, c[1]...)})
		if seen[sum.String()] {
			t.Errorf("table %d has the checksum of an earlier one", i)
		}
		seen[sum.String()] = true
	}
}
