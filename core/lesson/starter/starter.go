// Package starter picks folder keys, a filter and queries that tell layouts
// apart on a table it has never seen, so that a lesson can open on anyone's file.
package starter

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
)

const (
	sampledRows = 2500
	mostPeriods = 120
	mostValues  = 60
	mostSubkeys = 6
)

// Start is where a lesson opens. Names are spelled as SQL and layout lines spell them.
type Start struct {
	// Keys holds up to two partition keys, the outer first.
	Keys []string
	// Filter picks one folder of the outer key. It is empty where there is no key.
	Filter Filter
	// Measure is a column worth summing, or else the last.
	Measure int
	// Sum adds up the measure in that one folder.
	Sum string
	// Narrow is a grouped sum in that one folder. Wide is the same sum with a filter that no folder helps.
	Narrow, Wide string
}

// For looks at a few thousand rows, spread over the table.
func For(t *table.Table) Start {
	s := survey{view: spread(t)}
	for column := range t.Schema {
		s.values = append(s.values, distinct(s.view, column))
	}
	start := Start{Measure: s.measure()}
	outer := -1
	inner := -1
	other := -1
	if key, filter := s.outerKey(start.Measure); key != "" {
		start.Keys = []string{key}
		start.Filter = filter
		outer = filter.Column
	}
	for column, values := range s.values {
		if n := len(values); column == outer || column == start.Measure || n < 2 || n > mostSubkeys || !s.suitsFolders(column) {
			continue
		}
		if inner < 0 {
			inner = column
		}
		if other < 0 || len(values) < len(s.values[other]) {
			other = column
		}
	}

	name := func(column int) string { return sql.Name(t.Schema[column].Name) }
	total := "count(" + name(start.Measure) + ")"
	groupBy := ""
	wide := Filter{}
	if t.Schema[start.Measure].Type.IsNumber() {
		total = "sum(" + name(start.Measure) + ")"
	}
	query := func(f Filter) string {
		where, _ := f.Where(t.Schema) // Its values came from the table, so they parse.
		return "SELECT " + total + " FROM t" + where + groupBy
	}
	start.Sum = query(start.Filter)
	if inner >= 0 {
		start.Keys, total, groupBy = append(start.Keys, name(inner)), name(inner)+", "+total, " GROUP BY "+name(inner)
		wide = equal(other, t.Schema[other].Type, s.values[other][0])
	}
	start.Narrow, start.Wide = query(start.Filter), query(wide)
	return start
}

// Partition spells the keys as the value of partition=.
func (s Start) Partition() string { return strings.Join(s.Keys, ",") }

// Typical returns a filter for a middling value of a column; for a timestamp, that is a whole day.
func Typical(t *table.Table, column int) Filter {
	values, typ := distinct(spread(t), column), t.Schema[column].Type
	switch {
	case len(values) == 0:
		return Filter{Column: column}
	case typ.HasDate():
		return during(column, typ, table.Day, values[len(values)/2].Int)
	}
	return equal(column, typ, values[len(values)/2])
}

// spread steps through the rows by the golden ratio, which no cycle in the data falls in step with.
func spread(t *table.Table) table.View {
	if t.Len() <= sampledRows {
		return t.View()
	}
	rows := make([]uint32, sampledRows)
	for i := range rows {
		rows[i] = uint32(uint64(uint32(i)*0x9E3779B9) * uint64(t.Len()) >> 32)
	}
	return t.View().Take(rows)
}

// distinct lists a column's values, ascending, without null.
func distinct(view table.View, column int) (values []table.Value) {
	var v table.Vector
	view.Read(column, &v)
	seen := table.NewInterner(view.Schema[column].Type)
	seen.Intern(&v, nil)
	sorter := table.NewSorter(seen.Len())
	sorter.By(&seen.Values, false, false)
	values = make([]table.Value, 0, seen.Len())
	for _, i := range sorter.Order {
		if !seen.Values.IsNull(int(i)) {
			values = append(values, seen.Values.Value(int(i)))
		}
	}
	return values
}

type survey struct {
	view   table.View
	values [][]table.Value
}

// measure prefers the last column with fractions, then the last of whole numbers that is no mere code.
func (s *survey) measure() int {
	best, bestRank := 0, 0
	for column, f := range s.view.Schema {
		rank := table.Bit[int](f.Type.IsNumber())
		if rank > 0 && len(s.values[column]) > 2 {
			rank += 1 + table.Bit[int](!f.Type.IsInteger())
		}
		if rank >= bestRank {
			best, bestRank = column, rank
		}
	}
	return best
}

func (s *survey) suitsFolders(column int) bool {
	const longestName = 60
	typ := s.view.Schema[column].Type
	return (typ.Kind == table.Text || typ.Kind == table.Bool || typ.IsInteger()) &&
		!slices.ContainsFunc(s.values[column], func(v table.Value) bool { return len(v.Bytes) > longestName })
}

// outerKey takes the finest period of a date that gives few enough folders, or else a column with few values.
func (s *survey) outerKey(measure int) (string, Filter) {
	for column, f := range s.view.Schema {
		for _, period := range []table.Period{table.Day, table.Month, table.Year} {
			if !f.Type.HasDate() || column == measure {
				break
			}
			var starts []int64
			for _, v := range s.values[column] {
				starts = append(starts, f.Type.Truncate(v.Int, period))
			}
			starts = slices.Compact(starts)
			if len(starts) < 2 || len(starts) > mostPeriods {
				continue
			}
			key := sql.Name(f.Name)
			if period != table.Day || f.Type.Kind != table.Date {
				key = table.PeriodNames[period] + "(" + key + ")"
			}
			return key, during(column, f.Type, period, starts[len(starts)/2])
		}
	}
	for column, values := range s.values {
		if f := s.view.Schema[column]; column != measure && len(values) >= 2 && len(values) <= mostValues && s.suitsFolders(column) {
			return sql.Name(f.Name), equal(column, f.Type, values[len(values)/2])
		}
	}
	return "", Filter{}
}

func equal(column int, typ table.Type, v table.Value) Filter {
	return Filter{column, typ.Format(v), typ.Format(v)}
}

func during(column int, typ table.Type, period table.Period, v int64) Filter {
	first, last := hive.PeriodBounds(typ, period, v)
	day := func(v int64) string { return date.Format(table.Value{Int: table.FloorDiv(v, typ.PerDay())}) }
	return Filter{column, day(first), day(last)}
}
