package strip

import (
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// orderLines returns the nine order lines behind the sales sample, in words and with six columns.
func orderLines() (*table.Table, error) {
	number := types.Of(types.Int32)
	text := types.Of(types.Text)
	schema := types.Schema{
		{Name: "order_num", Type: number},
		{Name: "product", Type: text},
		{Name: "customer", Type: text},
		{Name: "channel", Type: text},
		{Name: "quantity", Type: number},
		{Name: "amount", Type: number},
	}
	columns := make([]*vector.Vector, len(schema))
	for c, f := range schema {
		columns[c] = vector.Of(f.Type)
	}
	for _, l := range sample.SaleLines() {
		row := []types.Value{
			{Int: l.Order},
			{Bytes: l.Product},
			{Bytes: l.Customer},
			{Bytes: l.Channel},
			{Int: l.Quantity},
			{Int: l.Amount},
		}
		for c, v := range row {
			columns[c].Append(v)
		}
	}
	return table.New(schema, columns...)
}
