package indexes

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/typed"
	"github.com/scanlab/scanlab/core/engine/types"
)

// parseColumns reads a list of columns, such as "city, dt", and returns it in the form of a layout line.
func parseColumns(list string, schema types.Schema) (string, error) {
	// Saved links may have a bracket at one end only. No name of the orders' columns has one.
	items, err := typed.Items(strings.Trim(list, " ()"))
	if err != nil {
		return "", err
	}
	if len(items) == 0 {
		return "", phrase.Errorf("name a column or several, such as city, dt")
	}
	var names []string
	for _, item := range items {
		column, err := schema.Find(item)
		if err != nil {
			return "", err
		}
		name := sql.Name(schema[column].Name)
		if slices.Contains(names, name) {
			return "", phrase.Errorf("a key names each column once, but this has %s twice", name)
		}
		names = append(names, name)
	}
	return strings.Join(names, ","), nil
}
