package advanced

import "github.com/scanlab/scanlab/core/api"

// LoadRequest asks for an input to be held in memory, so that the next layout of it is quick to build.
type LoadRequest struct{ api.Input }

// Loaded describes a table in memory.
type Loaded struct {
	Rows int `json:"rows"`
	// Bytes is the size of its Arrow arrays.
	Bytes int64 `json:"bytes"`
}

func load(c *api.Call, r LoadRequest) (Loaded, error) {
	if _, err := c.InputSchema(r.Input); err != nil {
		return Loaded{}, err
	}
	t, err := c.Table(r.Recipe())
	if err != nil {
		return Loaded{}, api.InField("input", err)
	}
	return Loaded{t.Len(), t.Size()}, nil
}
