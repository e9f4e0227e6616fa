package layout

import (
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

func TestRowsThatAWriterWouldCopyPastTheBudgetAreRefused(t *testing.T) {
	repeated := func(typ table.Type, text string) table.View {
		v := new(table.Vector)
		v.Repeat(table.VectorOf(typ, table.Value{Bytes: text}), 1000)
		return tabletest.Must(table.New(table.Schema{{Name: "x", Type: typ}}, v)).View()
	}
	text := repeated(table.Of(table.Text), strings.Repeat("a", 100_000))
	lists := repeated(table.ListOf(table.Of(table.Int64)), "["+strings.Repeat("1,", 3000)+"1]")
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
