package encodings

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
	"github.com/scanlab/scanlab/core/lesson/internal/defaults"
)

// The most of a column that is encoded.
const (
	maxValues = 250_000
	maxBytes  = 32_000_000
)

// salesChannel names an extra column of the sales sample: the words that its channel codes stand for.
const salesChannel = "channel"

// orders names the orders of the values. Every list of sizes follows it.
var orders = []string{"given", "sorted", "shuffled"}

// column is the values to encode.
type column struct {
	inOrders []table.View
	// choices names the columns that the input offers, and rowCount counts all its rows.
	choices  []string
	rowCount int64
}

// loadColumn also returns the memory that the column takes.
func (r Request) loadColumn(c *api.Call) (*column, int64, error) {
	chosen := &column{choices: []string{}}
	var view table.View
	var err error
	if r.Input.Input == "" {
		view, err = r.listedColumn()
		chosen.rowCount = int64(view.Len())
	} else {
		view, err = r.inputColumn(c, chosen)
	}
	if err != nil {
		return nil, 0, err
	}
	// The values are copied, so that the cache does not keep the table's other columns.
	copied, err := table.New(view.Schema, valuesOf(head(view, maxValues, maxBytes, 1)))
	if err != nil {
		return nil, 0, err
	}
	chosen.inOrders = arrange(copied.View())
	const orderBytes = 8 // A row's position in the sorted and in the shuffled order.
	return chosen, copied.Size() + int64(orderBytes*copied.Len()+len(r.Values)), nil
}

// inputColumn returns the column that the request names, and notes the input's choices and rows in chosen.
func (r Request) inputColumn(c *api.Call, chosen *column) (table.View, error) {
	rows, err := c.FirstRows(r.Input, maxValues)
	if err != nil {
		return table.View{}, err
	}
	_, chosen.rowCount, err = c.Shape(r.Recipe())
	if err != nil {
		return table.View{}, err
	}
	var flat []int
	for i, field := range rows.Schema {
		if field.Type.Shape == nil {
			flat = append(flat, i)
		}
	}
	if len(flat) == 0 {
		return table.View{}, api.InField("input", phrase.Errorf("this table has only nested columns, which Parquet stores as several"))
	}
	rows = rows.Project(flat)
	chosen.choices = rows.Schema.Names()
	if r.Input.Input == defaults.SalesInput {
		chosen.choices = slices.Insert(chosen.choices, 0, salesChannel)
		if r.Column == "" || r.Column == salesChannel {
			return salesChannels(rows)
		}
	}
	at, err := rows.Schema.Find(cmp.Or(r.Column, chosen.choices[0]))
	if err != nil {
		return table.View{}, api.InField("column", err)
	}
	return rows.Project([]int{at}), nil
}

func salesChannels(sales table.View) (table.View, error) {
	var words []string
	for _, line := range sample.SaleLines() {
		words = append(words, line.Channel)
	}
	slices.Sort(words)
	dictionary := vector.Of(types.Of(types.Text))
	for _, word := range slices.Compact(words) {
		dictionary.AppendBytes([]byte(word))
	}
	channels := new(vector.Vector)
	channels.ResetCoded(dictionary, sales.Len())
	for i, code := range valuesOf(sales.Project([]int{sales.Schema.Index("channel_code")})).Ints {
		channels.Codes[i] = uint32(code)
	}
	return viewOf(salesChannel, channels)
}

// arrange puts a view of one column in each of the orders, as a layout would.
func arrange(given table.View) []table.View {
	by := func(kind layout.KeyKind) table.View {
		return layout.Order(given, &layout.Spec{Schema: given.Schema, Sort: []layout.Key{{Kind: kind}}})
	}
	return []table.View{given, by(layout.ByColumn), by(layout.ByShuffle)}
}

// head returns the start of a view of one column. It has at most mostValues, and only its first leastValues may pass mostBytes.
func head(view table.View, mostValues, mostBytes, leastValues int) table.View {
	view = view.Slice(0, mostValues)
	size := 0
	for i, e := range valuesOf(view).Flat(new(vector.Vector)).Extents {
		size += int(e.End - e.Start)
		if size > mostBytes {
			return view.Slice(0, max(leastValues, i))
		}
	}
	return view
}

// valuesOf reads a view of one column.
func valuesOf(view table.View) *vector.Vector {
	v := new(vector.Vector)
	view.Read(0, v)
	return v
}

// viewOf makes a view of one column.
func viewOf(name string, v *vector.Vector) (table.View, error) {
	t, err := table.New(types.Schema{{Name: name, Type: v.Type}}, v)
	if err != nil {
		return table.View{}, err
	}
	return t.View(), nil
}
