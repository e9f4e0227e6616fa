// Package pruning runs one query on a Parquet file whose sort order and row
// group size vary, to show when minimums and maximums let a reader skip.
package pruning

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
)

// LeastGroupRows is the smallest row group that leaves few enough, 500, to draw.
func LeastGroupRows(rows int) int { return (rows + 499) / 500 }

// DefaultGroupRows makes about 18 row groups. For the sales sample it is 12,000.
func DefaultGroupRows(rows int) int { return (rows + 17) / 18 }

// SalesSQL is the query of the experiment on the sales sample.
const SalesSQL = "SELECT sum(amount_cents) FROM t WHERE order_date = DATE '2027-01-15' AND product_code = 0"

// SalesTotals are its control totals: lines, orders, units, amount, cost and profit.
var SalesTotals = []string{"count(*)", "count(DISTINCT order_num)", "sum(quantity)", "sum(amount_cents)", "sum(cost_cents)", "sum(profit_cents)"}

// Experiment is a query and a Parquet layout of a recipe's table.
type Experiment struct {
	Job    *catalog.Job
	Recipe catalog.Recipe
	Spec   *layout.Spec
	SQL    string
	// Totals lists aggregates that every layout must agree on.
	Totals []string
}

// DefaultTotals counts the rows, and adds up the last few columns of numbers.
func DefaultTotals(schema table.Schema) []string {
	const most = 4
	var sums []string
	for _, f := range schema {
		if f.Type.IsNumber() {
			sums = append(sums, "sum("+sql.Name(f.Name)+")")
		}
	}
	return append([]string{"count(*)"}, sums[max(0, len(sums)-most):]...)
}

// FirstFiltered returns the first column that a query's filter names, or else 0.
func FirstFiltered(plan *scan.Plan) int {
	for p := plan.Predicate; ; p = p.Terms[0] {
		if len(p.Columns) > 0 {
			return p.Columns[0]
		}
		if len(p.Terms) == 0 {
			return 0
		}
	}
}

// Run is a query's cost on one layout. Every figure is measured.
type Run struct {
	Layout string `json:"layout"`
	SQL    string `json:"sql"`
	// Answer is the one row of the answer, or else the count and checksum of its rows.
	Answer        string `json:"answer"`
	StoredBytes   int64  `json:"storedBytes"`
	DataBytes     int64  `json:"dataBytes"`
	MetadataBytes int64  `json:"metadataBytes"`
	RowsExamined  int64  `json:"rowsExamined"`
	GroupsRead    int    `json:"groupsRead"`
	Groups        int    `json:"groups"`

	built  *catalog.Built
	plan   *scan.Plan
	result *scan.Result
}

func (r *Run) bytes() int64 { return r.DataBytes + r.MetadataBytes }

func (e *Experiment) run(spec *layout.Spec, text string) (*Run, error) {
	built, err := e.Job.Build(e.Recipe, spec.String())
	if err != nil {
		return nil, err
	}
	return e.runOn(built, text)
}

func (e *Experiment) runOn(built *catalog.Built, text string) (*Run, error) {
	plan, err := scan.Prepare(text, built.Data.Schema)
	if err != nil {
		return nil, err
	}
	result, err := plan.Run(built.Data, scan.Options{MaxRows: 1, Explain: true, Budget: e.Job.Budget(), Progress: e.Job.Step(phrase.F("Scanning %s", built.Line))})
	if err != nil {
		return nil, err
	}
	c := result.Cost
	r := &Run{
		built.Line, text, strings.Join(firstRow(result), ", "), built.Data.Size(), c.DataBytes, c.MetadataBytes,
		c.RowsExamined, c.Groups.Read, c.Groups.Total, built, plan, result,
	}
	if result.Rows != 1 {
		r.Answer = phrase.F("%s with checksum %s", phrase.N(result.Rows, "%s row", "%s rows"), result.Checksum)
	}
	return r, nil
}

func firstRow(result *scan.Result) (cells []string) {
	for _, v := range result.Columns {
		switch {
		case v.Len == 0:
		case v.IsNull(0):
			cells = append(cells, "NULL")
		default:
			cells = append(cells, string(v.AppendText(nil, 0)))
		}
	}
	return cells
}

// filter returns the query's WHERE clause with a space before it, and the query without it.
func (e *Experiment) filter() (clause, without string) {
	q, err := sql.Parse(e.SQL)
	if err != nil || q.Where == nil {
		return "", e.SQL
	}
	return " " + q.Source(q.WhereClause), strings.TrimSpace(strings.TrimRight(e.SQL[:q.WhereClause.Start], " ") + e.SQL[q.WhereClause.End:])
}

// variants returns the layout in its own order, unless that is a shuffle, and shuffled.
func (e *Experiment) variants() (sorted, shuffled *layout.Spec) {
	sorted, shuffled = new(*e.Spec), new(*e.Spec)
	shuffled.Sort = []layout.Key{{Kind: layout.ByShuffle}}
	if slices.ContainsFunc(sorted.Sort, func(k layout.Key) bool { return k.Kind == layout.ByShuffle }) {
		shuffled.Sort, sorted.Sort = sorted.Sort, nil
		if plan, err := scan.Prepare(e.SQL, e.Spec.Schema); err == nil {
			sorted.Sort = []layout.Key{{Column: FirstFiltered(plan)}}
		}
	}
	return sorted, shuffled
}

// order names a layout's row order.
func order(spec *layout.Spec) string {
	var keys []string
	for _, k := range spec.Sort {
		if k.Kind == layout.ByShuffle {
			return phrase.T("Shuffled")
		}
		keys = append(keys, spec.KeyText(k))
	}
	if keys == nil {
		return phrase.T("In the input's order")
	}
	return phrase.F("Sorted by %s", strings.Join(keys, ", "))
}
