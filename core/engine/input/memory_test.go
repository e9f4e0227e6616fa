package input_test

import (
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/input"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/vector"
)

const smallBudget = 32 << 20

// wideObject has 200 keys.
var wideObject = "{" + strings.TrimSuffix(keyed(200, `"a_rather_long_key_%d":1,`), ",\n") + "}"

func TestABatchOfSparseJSONStaysSmall(t *testing.T) {
	for name, content := range map[string]string{
		"a new key in each row": keyed(3000, `{"k%d":1}`),
		"sparse structs":        `{"s":` + wideObject + "}" + strings.Repeat(`{"s":{}}`, 5000),
		"lists of them":         `{"l":[` + wideObject + "]}" + strings.Repeat(`{"l":[`+strings.Repeat("{},", 99)+"{}]}", 50),
	} {
		in := tabletest.Must(input.OpenWithin(oneFile(content), "", smallBudget, nil))
		err := scan.Batches(in.Data, nil, func(batch []*vector.Vector) (bool, error) {
			var size int64
			for _, v := range batch {
				size += v.Size()
			}
			if size > smallBudget/2 {
				t.Errorf("%s: a batch takes %d bytes", name, size)
			}
			return true, nil
		})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestARowThatWouldPassTheBudgetIsRefused(t *testing.T) {
	for _, content := range []string{
		packed(codec.Gzip, "n,w\n"+keyed(9, "%d,x")+"1,"+strings.Repeat("x", smallBudget/2)),
		`{"l":[` + wideObject + strings.Repeat(",{}", 10_000) + "]}",
	} {
		in, err := input.OpenWithin(oneFile(content), "", smallBudget, nil)
		if err == nil {
			_, err = scan.Checksum(in.Data, nil)
		}
		if err == nil || !strings.Contains(err.Error(), "memory budget") {
			t.Errorf("%.20q gives %v", content, err)
		}
	}
}

func TestAFileThatLacksManyColumnsComesInShortBatches(t *testing.T) {
	const rows, lacking = 5000, 1000
	files := folder{"a.csv": "n\n" + keyed(rows, "%d"), "b.jsonl": keyed(lacking, `{"k%d":1}`)}.files()
	in := tabletest.Must(input.Open(files, "", nil))
	next := int64(0)
	err := scan.Batches(in.Data, nil, func(batch []*vector.Vector) (bool, error) {
		if cells := batch[0].Len * len(batch); cells > 1<<20 {
			t.Fatalf("a batch has %d cells", cells)
		}
		for i := range batch[0].Len {
			if got := batch[0].Value(i); got.Null || got.Int != next {
				t.Fatalf("row %d holds %v", next, got)
			}
			next++
		}
		return next == rows, nil
	})
	if err != nil || next != rows {
		t.Errorf("%d rows, %v", next, err)
	}
}
