package input_test

import (
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/codec"
	"github.com/scanlab/scanlab/core/input"
	"github.com/scanlab/scanlab/core/scan"
	"github.com/scanlab/scanlab/core/table"
	"github.com/scanlab/scanlab/core/table/tabletest"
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
		err := scan.Batches(in.Data, nil, func(batch []*table.Vector) (bool, error) {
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
