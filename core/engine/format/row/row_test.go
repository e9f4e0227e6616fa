package row_test

import (
	"encoding/hex"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func TestARowIsItsBitmapThenFixedValuesThenText(t *testing.T) {
	schema := types.Schema{
		{Name: "city", Type: types.Of(types.Text)},
		{Name: "n", Type: types.Of(types.Int16)},
		{Name: "day", Type: types.Of(types.Date)},
	}
	one := tabletest.Must(table.New(schema,
		vector.Of(schema[0].Type, types.Value{Bytes: "bay"}),
		vector.Of(schema[1].Type, types.Value{Int: -2}),
		vector.Of(schema[2].Type, types.Value{Null: true})))
	encoded := tabletest.Must(row.NewEncoder(schema).Encode(one.View())).At(0)
	var got []string
	for _, s := range tabletest.Must(row.Explain(schema, encoded, 0)) {
		got = append(got, s.Label+" "+hex.EncodeToString(encoded[s.Offset:s.End()]))
	}
	if want := []string{"null bitmap 04", "n feff", "day 00000000", "city 03626179"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestColumnsReadBackInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		types := rapid.SliceOfN(rapid.SampledFrom(tabletest.Types), 1, 20).Draw(t, "types")
		want := tabletest.Random(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 60).Draw(t, "rows"), types...).View()
		schema, rest, err := row.ReadSchema(row.AppendSchema(nil, want.Schema))
		if err != nil || len(rest) > 0 || !reflect.DeepEqual(schema, want.Schema) {
			t.Fatalf("the schema came back as %v, error %v", schema, err)
		}
		rows := tabletest.Must(row.NewEncoder(schema).Encode(want))
		d := row.NewDecoder(schema)
		batch := vector.NewBatch(len(schema))
		tabletest.Must(0, d.Load(rows))
		for _, c := range rapid.Permutation(kernels.Sequence(nil, 0, len(schema))).Draw(t, "order") {
			tabletest.Must(0, d.Read(int(c), nil, batch[c]))
		}
		if diff := tabletest.Diff(tabletest.Must(table.New(schema, batch...)).View(), want); diff != "" {
			t.Fatal(diff)
		}
		sizes, total := make([]int64, len(schema)), int64(want.Len()*((len(schema)+7)/8))
		tabletest.Must(0, d.Measure(sizes))
		for _, size := range sizes {
			total += size
		}
		if total != int64(len(rows.Data)) {
			t.Fatalf("the columns and bitmaps take %d of %d bytes", total, len(rows.Data))
		}
	})
}

func TestARowCutShortIsAnError(t *testing.T) {
	schema := types.Schema{{Name: "n", Type: types.Of(types.Int16)}, {Name: "s", Type: types.Of(types.Text)}}
	whole := []byte("\x00\x01\x00\x03bay")
	for n := range whole {
		if _, err := row.Explain(schema, whole[:n], 0); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%d bytes: %v", n, err)
		}
	}
}

func BenchmarkRows(b *testing.B) {
	view := tabletest.Random(1, vector.BatchRows, tabletest.Types[:8]...).View()
	e := row.NewEncoder(view.Schema)
	d := row.NewDecoder(view.Schema)
	dst := new(vector.Vector)
	rows := tabletest.Must(e.Encode(view))
	b.Run("encode", func(b *testing.B) {
		for b.Loop() {
			tabletest.Must(e.Encode(view))
		}
	})
	b.Run("decode", func(b *testing.B) {
		for b.Loop() {
			tabletest.Must(0, d.Load(rows))
			for c := range view.Schema {
				tabletest.Must(0, d.Read(c, nil, dst))
			}
		}
	})
}

func TestASchemaKeepsNestedTypes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := types.Schema{{Name: "nested", Type: tabletest.Nested(t, 3)}}
		if got, _, err := row.ReadSchema(row.AppendSchema(nil, want)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, error %v", got, err)
		}
	})
}
