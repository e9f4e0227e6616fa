package api

import (
	"errors"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Input names a table.
type Input struct {
	// Input is "sample:sales", "sample:meters", "sample:orders", some days of it as in
	// "sample:orders/2026-09-07..2026-09-13", or a name that the host can open.
	Input string `json:"input"`
	// Read settles how a text file is read, as in "dates=dmy".
	Read string `json:"read,omitempty"`
	// Sample keeps only about this many rows, picked at random, for a table that passes the memory budget.
	Sample int `json:"sample,omitempty"`
}

func (in Input) recipe() catalog.Recipe {
	return catalog.Recipe{Input: in.Input, Read: in.Read, Sample: max(0, in.Sample)}
}

// schema opens an input, and blames it for an error.
func (c *call) schema(in Input) (table.Schema, error) {
	schema, _, err := c.Shape(in.recipe())
	var placed *phrase.Mistake
	if errors.As(err, &placed) && placed.Text == in.Read {
		return nil, inField("read", err)
	}
	return schema, inField("input", err)
}

// build returns a layout of an input, and blames field for an error.
func (c *call) build(in Input, line, field string) (*catalog.Built, error) {
	built, err := c.Build(in.recipe(), line)
	return built, inField(field, c.offerSample(in, err))
}

// offerSample adds the size of a sample that fits to an error about the memory budget.
func (c *call) offerSample(in Input, err error) error {
	var tooLarge *store.OverBudget
	if !errors.As(err, &tooLarge) {
		return err
	}
	_, rows, _ := c.Shape(in.recipe())
	if in.Sample > 0 {
		rows = min(rows, int64(in.Sample))
	}
	// The table and several layouts of it must fit together, and a million rows tell about as much as more would.
	e := asError(err)
	e.Sample = max(1, phrase.Round(min(1e6, float64(rows)*tooLarge.Fits/8)))
	return e
}
