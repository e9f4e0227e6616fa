package api

import (
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/starter"
)

// start loads an input, and finds the settings that a calculator opens with on it.
func (c *Call) start(in Input) (*table.Table, starter.Start, error) {
	if _, err := c.InputSchema(in); err != nil {
		return nil, starter.Start{}, err
	}
	t, start, err := starter.Of(c.Job, in.Recipe())
	return t, start, InField("input", c.OfferSample(in, err))
}
