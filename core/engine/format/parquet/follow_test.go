package parquet

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func TestFollowFindsAnyValueAndPointsAtItsBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := tabletest.Random(rapid.Uint64().Draw(t, "seed"), 300, rapid.SampledFrom(tabletest.Types).Draw(t, "type")).View()
		o, row := drawOptions(t, rows.Schema), rapid.IntRange(0, 299).Draw(t, "row")
		file := write(rows, 300, o)
		trail, err := Format{}.Follow(file, 0, 0, int64(row))
		if want := rows.Schema[0].Type.Format(tabletest.Rows(rows)[row][0]); err != nil || trail.Value != want {
			t.Fatalf("got %+v (%v), want the value %s", trail, err, want)
		}
		for _, step := range trail.Steps {
			for _, b := range step.Bits {
				stored := fmt.Sprintf("% X", []byte(file[b.InFile.Offset:b.InFile.End()]))
				if o.Codec.Kind == 0 && b.Length == 8*int(b.InFile.Length) && b.Length <= 256 && stored != b.Digits {
					t.Fatalf("%s is %s, but the file has %s there", b.Meaning, b.Digits, stored)
				}
			}
		}
	})
}

func cities() *vector.Vector {
	v := vector.Of(types.Of(types.Text))
	for _, city := range []string{"harbor", "oldtown", "harbor", "", "hillcrest", "harbor", "harbor", "oldtown"} {
		v.Append(types.Value{Bytes: city, Null: city == ""})
	}
	return v
}

func ExampleFormat_Follow() {
	rows := tabletest.Must(table.New(types.Schema{{Name: "city", Type: types.Of(types.Text)}}, cities()))
	for _, step := range tabletest.Must(Format{}.Follow(write(rows.View(), 8, source.Options{}), 0, 0, 4)).Steps[:3] {
		fmt.Println(step.Text)
		for _, b := range step.Bits {
			fmt.Printf("  %s: %s\n", b.Digits, b.Meaning)
		}
	}
	// Output:
	// Its definition level is 1 of 1: the value is there.
	//   03: 1 group of eight, bit-packed
	//   1: 1, bit-packed
	// The chunk's dictionary has 3 entries, and this value is the one with code 2. The page holds only the code.
	//   09 00 00 00: a length of 9 bytes
	//   68 69 6C 6C 63 72 65 73 74: the bytes of value 3
	// Not counting nulls, it is value 4 of the page. The page's encoding is RLE_DICTIONARY.
	//   02: dictionary codes: each takes 2 bits
	//   03: dictionary codes: 1 group of eight, bit-packed
	//   10: dictionary codes: 2, bit-packed
}

func ExampleEncode() {
	encoded := tabletest.Must(Encode(cities(), Dictionary))
	fmt.Printf("% X\n%q\n% X\n", encoded.Levels.Bytes, encoded.Dictionary.Bytes, encoded.Values.Bytes)
	// Output:
	// 02 00 00 00 03 F7
	// "\x06\x00\x00\x00harbor\a\x00\x00\x00oldtown\t\x00\x00\x00hillcrest"
	// 02 03 84 10
}
