package api

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// NumberOr returns a number of a request, or fallback where it is absent. It blames field for one outside its range.
func NumberOr(field string, n *int, fallback, least, most int) (int, error) {
	if n == nil {
		return fallback, nil
	}
	return *n, CheckRange(field, *n, least, most)
}

// CheckRange blames field for a number outside its range.
func CheckRange[I ~int | ~int64](field string, n, least, most I) error {
	if n < least || n > most {
		return InField(field, phrase.Errorf("give a whole number from %s to %s", phrase.Count(least), phrase.Count(most)))
	}
	return nil
}

// FirstRows returns at most n rows of an input, and refuses one that has none.
func (c *Call) FirstRows(in Input, n int) (table.View, error) {
	if _, err := c.InputSchema(in); err != nil {
		return table.View{}, err
	}
	head, err := c.Head(in.Recipe(), n)
	if err != nil {
		return table.View{}, InField("input", err)
	}
	if head.Rows.Len() == 0 || len(head.Rows.Schema) == 0 {
		return table.View{}, InField("input", phrase.Errorf("this table has no rows"))
	}
	return head.Rows.Slice(0, n), nil
}

// OrElse returns a field of a request, or the fallback where the request leaves it out.
func OrElse[T any](field *T, fallback T) T {
	if field == nil {
		return fallback
	}
	return *field
}
