package example

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
)

// trait is what the first rows show of a column.
type trait struct {
	table.Field
	name     string // As SQL spells it.
	present  int
	distinct int
	typical  table.Value
}

// traits holds the column that best plays each part, or nil.
type traits struct {
	measure, category, time, id *trait
	columns                     int
}

var namesNoQuantity = phrase.Syntax(`(?i)(^|[^a-z])(id|no|num|number|code|zip|year|lat|lon|latitude|longitude)$`)

func study(head table.View) traits {
	t := traits{columns: len(head.Schema)}
	// score returns 0 where a column doesn't suit a part.
	choose := func(best **trait, c *trait, score func(*trait) int) {
		if s := score(c); s > 0 && (*best == nil || s > score(*best)) {
			*best = c
		}
	}
	for column := range min(len(head.Schema), 200) {
		if c := traitOf(head, column); c.present > 0 {
			choose(&t.measure, c, (*trait).asMeasure)
			choose(&t.category, c, (*trait).asCategory)
			choose(&t.time, c, func(c *trait) int { return table.Bit[int](c.Type.HasDate()) })
			choose(&t.id, c, (*trait).asID)
		}
	}
	return t
}

func traitOf(head table.View, column int) *trait {
	var values table.Vector
	head.Read(column, &values)
	interner := table.NewInterner(values.Type)
	interner.Intern(&values, nil)
	c := &trait{Field: head.Schema[column], name: sql.Name(head.Schema[column].Name), distinct: interner.Len()}
	const longest = 60
	for row := range values.Len {
		if v := values.Value(row); !v.Null && len(v.Bytes) <= longest {
			c.present++
			if c.present == 1 || row <= values.Len/2 {
				c.typical = v
			}
		}
	}
	return c
}

func (c *trait) unique() bool { return 10*c.distinct >= 9*c.present }

func (c *trait) asMeasure() int {
	if !c.Type.IsNumber() {
		return 0
	}
	return 1 + table.Bit[int](c.distinct > 2) + 2*table.Bit[int](!c.unique() || !c.Type.IsInteger()) + 4*table.Bit[int](!namesNoQuantity().MatchString(c.Name))
}

// asCategory prefers text with some tens of values.
func (c *trait) asCategory() int {
	if c.distinct < 2 || 4*c.distinct > c.present || c.Type.Kind != table.Text && !c.Type.IsInteger() && c.Type.Kind != table.Bool {
		return 0
	}
	return 1 + table.Bit[int](c.distinct >= 4) + table.Bit[int](c.distinct >= 4 && c.distinct <= 300) + 3*table.Bit[int](c.Type.Kind == table.Text)
}

func (c *trait) asID() int {
	return table.Bit[int](c.unique() && (c.Type.IsInteger() || c.Type.Kind == table.Text || c.Type.Kind == table.UUID))
}
