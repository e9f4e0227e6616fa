// Package example makes queries worth trying on a table: the examples that a page offers, and the defaults that a
// lesson opens with. Both add up the column that Measure chooses.
package example

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Rows is how many first rows For and Measure want to see.
const Rows = vector.BatchRows

// Example is a query, with layouts on which its cost differs.
type Example struct {
	Title   string   `json:"title"`
	SQL     string   `json:"sql"`
	Layouts []string `json:"layouts"`
}

// For returns examples for an input, from its first rows and the number of all its rows.
func For(input string, head table.View, rows int64) []Example {
	if written := forSample(input); written != nil {
		return written
	}
	const (
		groups         = 16
		leastGroupRows = 100
	)
	m := maker{
		roles:       chooseRoles(head),
		columns:     len(head.Schema),
		total:       totalOf(head.Schema, measureOf(input, head)),
		groupSize:   fmt.Sprintf(" rowgroup=%d", max(leastGroupRows, phrase.Round(float64(rows)/groups))),
		baseLayouts: baseLayouts(input, float64(rows)*float64(len(head.Schema))),
	}
	return m.examples()
}

// baseLayouts returns the layouts that every example of an input starts with.
func baseLayouts(input string, cells float64) []string {
	// Writing more cells than this as CSV would make the first look at a table slow.
	const mostTextCells = 20e6
	switch {
	case !IsSample(input):
		return []string{"input", "parquet"}
	case cells < mostTextCells:
		return []string{"csv", "parquet"}
	}
	return []string{"parquet"}
}

// IsSample reports whether an input is a built-in table.
func IsSample(input string) bool { return strings.HasPrefix(input, "sample:") }

// maker writes the examples for one table.
type maker struct {
	roles
	columns     int
	total       string // The aggregate, as SQL.
	groupSize   string // The setting of a layout line, with a space before it.
	baseLayouts []string
}

const smallestLayout = "parquet codec=zstd encoding=auto"

func (m maker) examples() (list []Example) {
	if m.category != nil {
		list = append(list, m.oneValue(m.category))
	}
	if m.time != nil {
		list = append(list, m.oneDay(m.time))
	}
	if m.id != nil {
		list = append(list, m.lookup(m.id))
	}
	if m.category != nil {
		list = append(list, m.totalsBy(m.category))
	}
	return append(list, m.example(phrase.T("A total over every row"), "SELECT "+m.total+" FROM t", "heap", smallestLayout))
}

func (m maker) example(title, query string, layouts ...string) Example {
	return Example{title, query, slices.Concat(m.baseLayouts, layouts)}
}

func (m maker) sortedBy(key string) string { return "parquet sort=" + key + m.groupSize }

func (m maker) oneValue(c *profile) Example {
	const mostFolders = 30
	layouts := []string{m.sortedBy(c.sqlName)}
	if c.distinct <= mostFolders && m.columns > 1 {
		layouts = append(layouts, "parquet partition="+c.sqlName)
	}
	query := fmt.Sprintf("SELECT %s FROM t WHERE %s = %s", m.total, c.sqlName, sql.Literal(c.Type, c.typical))
	return m.example(phrase.F("One value of %s", c.Name), query, layouts...)
}

func (m maker) oneDay(c *profile) Example {
	day := c.Type.Truncate(c.typical.Int, calendar.Day)
	start := sql.Literal(c.Type, types.Value{Int: day})
	end := sql.Literal(c.Type, types.Value{Int: day + c.Type.PerDay()})
	query := fmt.Sprintf("SELECT %s FROM t WHERE %s >= %s AND %s < %s", m.total, c.sqlName, start, c.sqlName, end)
	return m.example(phrase.F("One day of %s", c.Name), query, m.sortedBy(c.sqlName), m.sortedBy("shuffle"))
}

func (m maker) lookup(c *profile) Example {
	query := fmt.Sprintf("SELECT * FROM t WHERE %s = %s", c.sqlName, sql.Literal(c.Type, c.typical))
	return m.example(phrase.F("Look up one %s", c.Name), query, m.sortedBy(c.sqlName), m.sortedBy("shuffle")+" bloom="+c.sqlName)
}

func (m maker) totalsBy(c *profile) Example {
	query := fmt.Sprintf("SELECT %[1]s, %[2]s FROM t GROUP BY %[1]s ORDER BY 2 DESC, 1 LIMIT 20", c.sqlName, m.total)
	return m.example(phrase.F("Totals by %s", c.Name), query, smallestLayout)
}
