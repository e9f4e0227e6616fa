package api

import "github.com/scanlab/scanlab/core/engine/source"

// OpenRequest asks whether an input can be opened. No rows are read from a file that has a footer.
type OpenRequest struct {
	Input
}

// Opened is what a user must know of an input before trusting any answer from it.
type Opened struct {
	// Cautions say what was left out or changed as the input was read.
	Cautions []source.Fact `json:"cautions,omitempty"`
}

func openInput(c *Call, r OpenRequest) (*Opened, error) {
	if _, err := c.InputSchema(r.Input); err != nil {
		return nil, err
	}
	return &Opened{Cautions: c.Cautions(r.Recipe())}, nil
}
