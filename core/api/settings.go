package api

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// within returns a number of a request, or fallback where it is absent. It blames field for one outside its range.
func within(field string, n *int, fallback, least, most int) (int, error) {
	if n == nil {
		return fallback, nil
	}
	return *n, bounded(field, *n, least, most)
}

// bounded blames field for a number outside its range.
func bounded[I ~int | ~int64](field string, n, least, most I) error {
	if n < least || n > most {
		return inField(field, phrase.Errorf("give a whole number from %s to %s", phrase.Count(least), phrase.Count(most)))
	}
	return nil
}

// lastColumn returns the last column whose type suits, or -1.
func lastColumn(schema table.Schema, suits func(table.Type) bool) int {
	for column, f := range slices.Backward(schema) {
		if suits(f.Type) {
			return column
		}
	}
	return -1
}

// firstRows returns at most n rows of an input, and refuses one that has none.
func (c *call) firstRows(in Input, n int) (table.View, error) {
	if _, err := c.schema(in); err != nil {
		return table.View{}, err
	}
	head, err := c.Head(in.recipe(), n)
	if err != nil {
		return table.View{}, inField("input", err)
	}
	if head.Rows.Len() == 0 || len(head.Rows.Schema) == 0 {
		return table.View{}, inField("input", phrase.Errorf("this table has no rows"))
	}
	return head.Rows.Slice(0, n), nil
}
