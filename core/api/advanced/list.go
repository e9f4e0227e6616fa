package advanced

import (
	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/typed"
)

// ListRequest holds a list as a person typed it, such as "(2, 3, 5)" or "10、20、30".
type ListRequest struct {
	Text string `json:"text"`
	// Field is the field that an error is blamed on; the default is "text".
	Field string `json:"field,omitempty"`
}

// List holds the items that are not empty.
type List struct {
	Items []string `json:"items"`
}

func readList(_ *api.Call, r ListRequest) (List, error) {
	if r.Field == "" {
		r.Field = "text"
	}
	items, err := typed.Items(r.Text)
	return List{items}, api.InField(r.Field, err)
}
