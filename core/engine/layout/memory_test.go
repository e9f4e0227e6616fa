package layout

import (
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func TestRowsThatAWriterWouldCopyPastTheBudgetAreRefused(t *testing.T) {
	repeated := func(typ types.Type, text string) table.View {
		v := new(vector.Vector)
		v.Repeat(vector.Of(typ, types.Value{Bytes: text}), 1000)
		return tabletest.Must(table.New(types.Schema{{Name: "x", Type: typ}}, v)).View()
	}
	text := repeated(types.Of(types.Text), strings.Repeat("a", 100_000))
	lists := repeated(types.ListOf(types.Of(types.Int64)), "["+strings.Repeat("1,", 3000)+"1]")
	for _, c := range []struct {
		rows       table.View
		line, want string
	}{
		{text, "parquet", ""},
		{text, "orc", ""},
		{text, "orc encoding=plain", "lower rowgroup"},
		{text, "btree", "lower filerows"},
		{lists, "parquet", "lower rowgroup"},
		{lists, "parquet rowgroup=100", ""},
	} {
		_, err := Build(c.rows, tabletest.Must(Parse(c.line, c.rows.Schema)), 8<<20, nil)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s of %s: got %v, want %q", c.line, c.rows.Schema[0].Type, err, c.want)
		}
	}
}
