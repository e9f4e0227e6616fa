package api

import (
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/starter"
)

// start loads an input, and finds the settings that a calculator opens with on it.
func (c *call) start(in Input) (*table.Table, starter.Start, error) {
	if _, err := c.schema(in); err != nil {
		return nil, starter.Start{}, err
	}
	t, start, err := starter.Of(c.Job, in.recipe())
	return t, start, inField("input", c.offerSample(in, err))
}

// orElse returns a field of a request, or the fallback where the request leaves it out.
func orElse[T any](field *T, fallback T) T {
	if field == nil {
		return fallback
	}
	return *field
}
