package api

import (
	"fmt"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/inventory"
	"github.com/scanlab/scanlab/core/lesson/sizes"
)

const mostWays = 12

// SizesRequest asks how large a table is in several layouts.
type SizesRequest struct {
	Input
	// Layouts defaults to CSV, JSON Lines, and Parquet with no codec, Snappy and zstd.
	Layouts []string `json:"layouts,omitempty"`
}

// SizesResult is each layout's size, whole and by column.
type SizesResult struct {
	Schema   []Column    `json:"schema"`
	RowCount int         `json:"rowCount"`
	Ways     []sizes.Way `json:"ways"`
	Summary  string      `json:"summary"`
}

// SizesOperations returns the operations of this lesson.
func SizesOperations() []Operation {
	return []Operation{
		Define("sizes", "Measure a table in several layouts, column by column", measureSizes),
	}
}

func measureSizes(c *Call, r SizesRequest) (SizesResult, error) {
	t, _, err := c.start(r.Input)
	if err != nil {
		return SizesResult{}, err
	}
	result := SizesResult{Schema: ColumnsOf(t.Schema), RowCount: t.Len()}
	if len(r.Layouts) == 0 {
		r.Layouts = []string{"csv", "jsonl", "parquet codec=none", "parquet codec=snappy", "parquet codec=zstd"}
	}
	if len(r.Layouts) > mostWays {
		return result, InField("layouts", phrase.Errorf("at most %d layouts fit here", mostWays))
	}
	specs := make([]*layout.Spec, len(r.Layouts))
	for i, line := range r.Layouts {
		if specs[i], err = layout.Parse(line, t.Schema); err != nil {
			return result, InField(fmt.Sprint("layouts.", i), err)
		}
	}
	var first int64
	for i, line := range r.Layouts {
		inv, err := inventory.Of(c.Job, r.Recipe(), line)
		if err != nil {
			return result, InField(fmt.Sprint("layouts.", i), err)
		}
		if i == 0 {
			first = inv.Stored
		}
		result.Ways = append(result.Ways, sizes.Weigh(line, specs[i], inv, first))
	}
	result.Summary = sizes.Summary(result.Ways, int64(t.Len()))
	return result, nil
}
