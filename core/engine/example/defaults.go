package example

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

const (
	sampledRows = 2500
	// The most folders of an outer key that is a period, of another outer key, and of an inner key.
	mostPeriods     = 120
	mostOuterValues = 60
	mostInnerValues = 6
)

// Defaults is the folder keys, the filter and the queries that a lesson opens with. Names are quoted as in SQL.
type Defaults struct {
	// Keys holds up to two partition keys, the outer first.
	Keys []string
	// Filter picks one folder of the outer key. It is empty where there is no key.
	Filter Filter
	// Column is the one that the queries read: the measure, or the last column of a table that has none.
	Column int
	// Total adds up that column in that one folder. It counts the values of a column that is no measure.
	Total string
	// Narrow is a grouped total in that one folder. Wide is the same total with a filter that no folder helps.
	Narrow, Wide string
}

// Partition returns the keys as the value of partition=.
func (d Defaults) Partition() string { return strings.Join(d.Keys, ",") }

// DefaultsFor chooses the keys and filters from a few thousand rows, spread over the table.
func DefaultsFor(t *table.Table) Defaults {
	name := func(column int) string { return sql.Name(t.Schema[column].Name) }
	d := Defaults{Column: Measure(t.View())}
	total := totalOf(t.Schema, d.Column)
	if d.Column < 0 {
		// With count(*) the queries would read no column, and all layouts would cost the same.
		d.Column = len(t.Schema) - 1
		total = "count(" + name(d.Column) + ")"
	}
	query := func(selected string, f Filter, groupBy string) string {
		where, _ := f.Where(t.Schema) // Its values came from the table, so they parse.
		return "SELECT " + selected + " FROM t" + where + groupBy
	}

	candidates := candidatesOf(t, d.Column)
	key, filter := outerKey(candidates)
	if key != "" {
		d.Keys = []string{key}
		d.Filter = filter
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.column == filter.Column })
	}
	d.Total = query(total, d.Filter, "")
	d.Narrow = d.Total
	d.Wide = query(total, Filter{}, "")

	small := slices.DeleteFunc(candidates, func(c candidate) bool { return !c.suitsFolders(mostInnerValues) })
	if len(small) == 0 {
		return d
	}
	inner := name(small[0].column)
	smallest := slices.MinFunc(small, func(a, b candidate) int { return len(a.values) - len(b.values) })
	d.Keys = append(d.Keys, inner)
	d.Narrow = query(inner+", "+total, d.Filter, " GROUP BY "+inner)
	d.Wide = query(inner+", "+total, equalTo(smallest.column, smallest.Type, smallest.values[0]), " GROUP BY "+inner)
	return d
}

// TypicalFilter keeps a value from the middle of a column's range; for a timestamp, that is a whole day.
func TypicalFilter(t *table.Table, column int) Filter {
	values := distinctValues(spreadRows(t), column)
	typ := t.Schema[column].Type
	switch {
	case len(values) == 0:
		return Filter{Column: column}
	case typ.HasDate():
		return during(column, typ, calendar.Day, values[len(values)/2].Int)
	}
	return equalTo(column, typ, values[len(values)/2])
}

// spreadRows steps through the rows by the golden ratio, so that a cycle in the data can't line up with the steps.
func spreadRows(t *table.Table) table.View {
	if t.Len() <= sampledRows {
		return t.View()
	}
	const goldenFraction = 0x9E3779B9 // Of 2³².
	rows := make([]uint32, sampledRows)
	for i := range rows {
		rows[i] = uint32(uint64(uint32(i)*goldenFraction) * uint64(t.Len()) >> 32)
	}
	return t.View().Take(rows)
}

// distinctValues lists a column's values, ascending, without null.
func distinctValues(view table.View, column int) []types.Value {
	var v vector.Vector
	view.Read(column, &v)
	seen := intern.New(view.Schema[column].Type)
	seen.Intern(&v, nil)
	sorter := sorting.NewSorter(seen.Len())
	sorter.By(&seen.Values, false, false)
	values := make([]types.Value, 0, seen.Len())
	for _, i := range sorter.Order {
		if !seen.Values.IsNull(int(i)) {
			values = append(values, seen.Values.Value(int(i)))
		}
	}
	return values
}

// candidate is a column that might be a folder key, with its distinct values in the sampled rows.
type candidate struct {
	types.Field
	column int
	values []types.Value
}

func candidatesOf(t *table.Table, except int) (list []candidate) {
	rows := spreadRows(t)
	for column, field := range t.Schema {
		if column != except {
			list = append(list, candidate{field, column, distinctValues(rows, column)})
		}
	}
	return list
}

func (c candidate) suitsFolders(most int) bool {
	tooLong := func(v types.Value) bool { return len(v.Bytes) > longestValue }
	return isLabel(c.Type) && len(c.values) >= 2 && len(c.values) <= most && !slices.ContainsFunc(c.values, tooLong)
}

// outerKey takes a period of a date, or else a column with few values, with a filter for its middle folder. The key may be "".
func outerKey(candidates []candidate) (string, Filter) {
	for _, c := range candidates {
		if key, filter := c.periodKey(); key != "" {
			return key, filter
		}
	}
	for _, c := range candidates {
		if c.suitsFolders(mostOuterValues) {
			return sql.Name(c.Name), equalTo(c.column, c.Type, c.values[len(c.values)/2])
		}
	}
	return "", Filter{}
}

// periodKey takes the finest period that gives few enough folders.
func (c candidate) periodKey() (string, Filter) {
	if !c.Type.HasDate() {
		return "", Filter{}
	}
	for _, period := range []calendar.Period{calendar.Day, calendar.Month, calendar.Year} {
		var starts []int64
		for _, v := range c.values {
			starts = append(starts, c.Type.Truncate(v.Int, period))
		}
		starts = slices.Compact(starts)
		if len(starts) < 2 || len(starts) > mostPeriods {
			continue
		}
		key := sql.Name(c.Name)
		if period != calendar.Day || c.Type.Kind != types.Date {
			key = calendar.PeriodNames[period] + "(" + key + ")"
		}
		return key, during(c.column, c.Type, period, starts[len(starts)/2])
	}
	return "", Filter{}
}
