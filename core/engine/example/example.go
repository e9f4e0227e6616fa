// Package example makes queries worth trying on a table, each with layouts that it tells apart.
package example

import (
	"fmt"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Rows is how many first rows For wants to see.
const Rows = table.BatchRows

// Example is a query, with layouts that it tells apart.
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
	t := study(head)
	m := maker{traits: t, measure: "count(*)", groups: fmt.Sprintf(" rowgroup=%d", max(100, phrase.Round(float64(rows)/16)))}
	if t.measure != nil {
		m.measure = "sum(" + t.measure.name + ")"
	}
	// Writing more text than this would make the first look at a file slow.
	const quickCells = 20e6
	m.plain = []string{"parquet"}
	if float64(rows)*float64(len(head.Schema)) < quickCells {
		m.plain = []string{"csv", "parquet"}
	}
	if !strings.HasPrefix(input, "sample:") {
		m.plain = append([]string{"input"}, m.plain[len(m.plain)-1:]...)
	}
	return m.examples()
}

type maker struct {
	traits
	measure, groups string
	plain           []string
}

func (m maker) example(title, query string, layouts ...string) Example {
	return Example{title, query, append(append([]string{}, m.plain...), layouts...)}
}

func (m maker) sortedBy(c *trait) string { return "parquet sort=" + c.name + m.groups }

func (m maker) examples() (list []Example) {
	if c := m.category; c != nil {
		layouts := []string{m.sortedBy(c)}
		if c.distinct <= 30 && m.columns > 1 {
			layouts = append(layouts, "parquet partition="+c.name)
		}
		list = append(list, m.example(phrase.F("One value of %s", c.Name), fmt.Sprintf("SELECT %s FROM t WHERE %s = %s", m.measure, c.name, sql.Literal(c.Type, c.typical)), layouts...))
	}
	if c := m.time; c != nil {
		from := c.Type.Truncate(c.typical.Int, table.Day)
		filter := fmt.Sprintf("%[1]s >= %[2]s AND %[1]s < %[3]s", c.name, sql.Literal(c.Type, table.Value{Int: from}), sql.Literal(c.Type, table.Value{Int: from + c.Type.PerDay()}))
		list = append(list, m.example(phrase.F("One day of %s", c.Name), "SELECT "+m.measure+" FROM t WHERE "+filter, m.sortedBy(c), "parquet sort=shuffle"+m.groups))
	}
	if c := m.id; c != nil {
		list = append(list, m.example(phrase.F("Look up one %s", c.Name), fmt.Sprintf("SELECT * FROM t WHERE %s = %s", c.name, sql.Literal(c.Type, c.typical)),
			m.sortedBy(c), "parquet sort=shuffle"+m.groups+" bloom="+c.name))
	}
	if c := m.category; c != nil {
		list = append(list, m.example(phrase.F("Totals by %s", c.Name), fmt.Sprintf("SELECT %[1]s, %[2]s FROM t GROUP BY %[1]s ORDER BY 2 DESC, 1 LIMIT 20", c.name, m.measure),
			"parquet codec=zstd encoding=auto"))
	}
	return append(list, m.example(phrase.T("A total over every row"), "SELECT "+m.measure+" FROM t", "heap", "parquet codec=zstd encoding=auto"))
}
