package frame

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func TestAFrameHoldsItsVectorAndNoPartOfItDoes(t *testing.T) {
	var e Encoder
	var d Decoder
	rapid.Check(t, func(t *rapid.T) {
		rows := tabletest.Table(t, 300).View()
		for c, f := range rows.Schema {
			var v, back vector.Vector
			rows.Read(c, &v)
			encoded := e.Append(nil, &v)
			if _, err := d.Read(&back, f.Type, v.Len, encoded[:len(encoded)-1]); err == nil {
				t.Fatal("a frame was read without its last byte")
			}
			if rest, err := d.Read(&back, f.Type, v.Len, encoded); err != nil || len(rest) > 0 {
				t.Fatalf("%d bytes are left, with error %v", len(rest), err)
			}
			if diff := tabletest.Diff(tabletest.Must(table.New(types.Schema{f}, &back)).View(), rows.Project([]int{c})); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

func BenchmarkReadInts(b *testing.B) {
	var v vector.Vector
	v.Reset(types.Of(types.Int64), vector.BatchRows)
	for i := range v.Ints {
		v.Ints[i] = int64(i * 7919 % 20_000)
	}
	encoded, d := new(Encoder).Append(nil, &v), new(Decoder)
	for b.SetBytes(8 * vector.BatchRows); b.Loop(); {
		tabletest.Must(d.Read(&v, v.Type, v.Len, encoded))
	}
}
