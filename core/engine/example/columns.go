package example

import (
	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

const (
	// mostColumns is how many first columns of a wide table are looked at.
	mostColumns = 200
	// longestValue is the most bytes of a text that goes into a query or a folder's name.
	longestValue = 60
)

// profile is what the first rows show of a column.
type profile struct {
	types.Field
	sqlName  string
	present  int // The values that are neither null nor too long.
	distinct int
	typical  types.Value
}

func profileOf(head table.View, column int) *profile {
	var values vector.Vector
	head.Read(column, &values)
	interner := intern.New(values.Type)
	interner.Intern(&values, nil)
	field := head.Schema[column]
	c := &profile{Field: field, sqlName: sql.Name(field.Name), distinct: interner.Len()}
	for row := range values.Len {
		v := values.Value(row)
		if v.Null || len(v.Bytes) > longestValue {
			continue
		}
		c.present++
		if c.present == 1 || row <= values.Len/2 {
			c.typical = v
		}
	}
	return c
}

func (c *profile) mostlyUnique() bool { return 10*c.distinct >= 9*c.present }

// roles holds the column that best suits each kind of filter, or nil.
type roles struct {
	category, time, id *profile
}

func chooseRoles(head table.View) (r roles) {
	bestScore := 0
	for column := range min(len(head.Schema), mostColumns) {
		c := profileOf(head, column)
		if c.present == 0 {
			continue
		}
		score := c.categoryScore()
		if score > bestScore {
			r.category = c
			bestScore = score
		}
		if r.time == nil && c.Type.HasDate() {
			r.time = c
		}
		if r.id == nil && c.isID() {
			r.id = c
		}
	}
	return r
}

// categoryScore is 0 for a column that is no category, and highest for text with some tens of values.
func (c *profile) categoryScore() int {
	if c.distinct < 2 || 4*c.distinct > c.present || !isLabel(c.Type) {
		return 0
	}
	score := 1
	if c.distinct > 300 {
		score = 2
	} else if c.distinct >= 4 {
		score = 3
	}
	if c.Type.Kind == types.Text {
		score += 3
	}
	return score
}

// isLabel reports whether values of a type can name categories.
func isLabel(t types.Type) bool { return t.Kind == types.Text || t.Kind == types.Bool || t.IsInteger() }

func (c *profile) isID() bool {
	return c.mostlyUnique() && (c.Type.IsInteger() || c.Type.Kind == types.Text || c.Type.Kind == types.UUID)
}
