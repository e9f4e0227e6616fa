// Package defaults chooses what a lesson opens with, where a request leaves it out.
package defaults

import (
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/example"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
)

// SalesInput is the table of the lessons that need one when a request names none.
const SalesInput = "sample:sales"

// Load returns an input's table, with folder keys, a filter and queries that suit it.
func Load(c *api.Call, in api.Input) (*table.Table, example.Defaults, error) {
	if _, err := c.InputSchema(in); err != nil {
		return nil, example.Defaults{}, err
	}
	t, err := c.Table(in.Recipe())
	if err != nil {
		return nil, example.Defaults{}, api.InField("input", c.OfferSample(in, err))
	}
	suggested, err := catalog.Cached(c.Job, fmt.Sprintf("defaults %#v", in.Recipe()), func() (example.Defaults, int64, error) {
		return example.DefaultsFor(t), 0, nil
	})
	return t, suggested, err
}

// SummedColumn is for a lesson that must add something up. It returns the table's measure if its type suits,
// or else the last column whose type does, or -1.
func SummedColumn(in api.Input, rows table.View, suits func(types.Type) bool) int {
	// Saved links rely on a sample's last column of numbers.
	if !example.IsSample(in.Input) {
		measure := example.Measure(rows)
		if measure >= 0 && suits(rows.Schema[measure].Type) {
			return measure
		}
	}
	for column, field := range slices.Backward(rows.Schema) {
		if suits(field.Type) {
			return column
		}
	}
	return -1
}
