package scan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Plan is a query bound to a schema. It holds buffers, so it runs one scan at a time.
//
//	scan ─ where ─ [group ─ having] ─ [distinct] ─ order, limit
type Plan struct {
	// Output is the answer's columns. Their names may repeat.
	Output table.Schema
	// Columns lists the table's columns that the query names, and Selected those that it names outside WHERE.
	Columns, Selected []int
	// Predicate is the bounds that WHERE sets on the table's columns.
	Predicate source.Predicate

	// The same three in terms of the scope, where a struct's field is a column.
	scope            *expr.Scope
	wanted, selected []int
	bounds           source.Predicate

	query    *sql.Query
	where    *expr.Node
	grouping *grouping
	having   *expr.Node
	distinct *grouping
	outputs  []*expr.Node // The answer's columns, then any sort keys that are not among them.
	order    []sortKey
}

// grouping is a stage whose rows are its keys followed by its aggregates.
type grouping struct {
	keys, aggregates []*expr.Node
}

type sortKey struct {
	output                 int
	descending, nullsFirst bool
}

// Prepare parses a query and binds it. An error in its text is a *phrase.Mistake.
func Prepare(text string, schema table.Schema) (*Plan, error) {
	q, err := sql.Parse(text)
	if err != nil {
		return nil, err
	}
	p := &Plan{query: q, scope: expr.NewScope(schema), bounds: source.Predicate{Op: source.And}}
	b := expr.Binder{Query: q, Scope: p.scope}
	for _, step := range []func(expr.Binder) error{p.bindSelect, p.bindWhere, p.bindOrder, p.bindGroups, p.bindDistinct} {
		if err := step(b); err != nil {
			return nil, err
		}
	}
	p.selected = columnsOf(p.outputs)
	if first := firstOf(p.grouping, p.distinct); first != nil {
		p.selected = columnsOf(first.keys, first.aggregates)
	}
	p.wanted = p.selected
	if p.where != nil {
		p.wanted = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.selected, p.where.Columns))))
	}
	p.Columns, p.Selected, p.Predicate = p.inTable(p.wanted), p.inTable(p.selected), p.onTable(p.bounds)
	return p, nil
}

// inTable returns the table's columns that hold some columns of the scope.
func (p *Plan) inTable(columns []int) (holders []int) {
	for _, column := range columns {
		holders = append(holders, p.scope.Field(column).Column)
	}
	slices.Sort(holders)
	return slices.Compact(holders)
}

// onTable returns a predicate without its bounds on fields, which say nothing of their struct as a whole.
func (p *Plan) onTable(bounds source.Predicate) source.Predicate {
	bounds.Columns, bounds.Terms = p.inTable(bounds.Columns), slices.Clone(bounds.Terms)
	for i, term := range bounds.Terms {
		bounds.Terms[i] = p.onTable(term)
	}
	if field := p.scope.Field(bounds.Column); field.Path != nil {
		return source.Predicate{Column: field.Column, Text: bounds.Text, Columns: bounds.Columns, Obstacle: source.OtherObstacle}
	}
	return bounds
}

func firstOf(a, b *grouping) *grouping {
	if a != nil {
		return a
	}
	return b
}

func columnsOf(lists ...[]*expr.Node) (columns []int) {
	for _, n := range slices.Concat(lists...) {
		columns = append(columns, n.Columns...)
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

// maxOutputs bounds the columns of an answer, which a few stars can multiply.
const maxOutputs = 20_000

func (p *Plan) bindSelect(b expr.Binder) error {
	for at, item := range p.query.Select {
		if len(p.outputs) >= maxOutputs {
			return p.query.Mistake(item.Expr.Place, phrase.F("an answer has at most %s columns", phrase.Count(maxOutputs)))
		}
		if item.Expr.Kind == sql.Star {
			for column, f := range b.Table() {
				n := expr.Column(column, f.Type)
				n.Place = item.Expr.Place
				p.outputs, p.Output = append(p.outputs, n), append(p.Output, f)
			}
			continue
		}
		n, err := b.Item(at)
		if err != nil {
			return err
		}
		name := p.query.Source(item.Expr.Place)
		if item.Alias != "" {
			name = item.Alias
		} else if item.Expr.Kind == sql.Column && n.IsColumn() {
			name = b.Schema[n.Columns[0]].Name
		}
		p.outputs, p.Output = append(p.outputs, n), append(p.Output, table.Field{Name: name, Type: n.Type})
	}
	return nil
}

func (p *Plan) bindWhere(b expr.Binder) (err error) {
	if p.query.Where == nil {
		return nil
	}
	if p.where, err = b.Condition(p.query.Where); err != nil {
		return err
	}
	if found := p.where.FirstAggregate(); found != nil {
		return p.query.Mistake(found.Place, phrase.T("WHERE tests single rows, so it can't hold an aggregate; move this to HAVING"))
	}
	p.bounds = p.where.Predicate()
	return nil
}

// outputOr binds an entry of GROUP BY or ORDER BY, where a number is a position in the select list.
func (p *Plan) outputOr(b expr.Binder, e *sql.Expr) (*expr.Node, error) {
	if e.Kind == sql.String {
		return nil, p.query.Mistake(e.Place, phrase.T("this is a piece of text, the same for every row; a column's name takes double quotes or none"))
	}
	if e.Kind != sql.Number {
		return b.Bind(e)
	}
	position, err := strconv.Atoi(e.Text)
	if err != nil || position < 1 || position > len(p.Output) {
		return nil, p.query.Mistake(e.Place, phrase.F("a number here is a position in the select list, from 1 to %d", len(p.Output)))
	}
	return p.outputs[position-1], nil
}

func (p *Plan) bindOrder(b expr.Binder) error {
	sorted := map[int]bool{}
	for _, o := range p.query.OrderBy {
		// Here, unlike elsewhere, an alias hides a column of the same name.
		at := -1
		if o.Expr.Kind == sql.Column && len(o.Expr.Path) == 1 {
			at = p.Output.Index(o.Expr.Path[0])
			if at >= 0 && p.Output[at].Name != o.Expr.Path[0] && !p.isAlias(o.Expr.Path[0]) {
				at = -1
			}
		}
		if at < 0 {
			n, err := p.outputOr(b, o.Expr)
			if err != nil {
				return err
			}
			at = p.addOutput(n)
		}
		if key := p.outputs[at].SortKey(); key != p.outputs[at] {
			at = p.addOutput(key)
		}
		if !sorted[at] {
			p.order, sorted[at] = append(p.order, sortKey{at, o.Descending, o.NullsFirst}), true
		}
	}
	return nil
}

// addOutput returns the position of an expression among the outputs, to which it adds one that is new.
func (p *Plan) addOutput(n *expr.Node) int {
	if at := indexOf(p.outputs, n); at >= 0 {
		return at
	}
	p.outputs = append(p.outputs, n)
	return len(p.outputs) - 1
}

func (p *Plan) isAlias(name string) bool {
	return slices.ContainsFunc(p.query.Select, func(item sql.Item) bool { return strings.EqualFold(item.Alias, name) })
}

func indexOf(nodes []*expr.Node, n *expr.Node) int {
	return slices.IndexFunc(nodes, func(other *expr.Node) bool { return other.Key == n.Key })
}

func withoutRepeats(nodes []*expr.Node) []*expr.Node {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(nodes), func(n *expr.Node) (repeated bool) {
		repeated, seen[n.Key] = seen[n.Key], true
		return repeated
	})
}

func (p *Plan) bindGroups(b expr.Binder) (err error) {
	hasAggregate := slices.ContainsFunc(p.outputs, func(n *expr.Node) bool { return n.FirstAggregate() != nil })
	if !hasAggregate && p.query.GroupBy == nil && p.query.Having == nil {
		return nil
	}
	p.grouping = new(grouping)
	for _, e := range p.query.GroupBy {
		key, err := p.outputOr(b, e)
		if err != nil {
			return err
		}
		if key.FirstAggregate() != nil {
			return p.query.Mistake(e.Place, phrase.T("rows can't be grouped by an aggregate"))
		}
		p.grouping.keys = append(p.grouping.keys, key)
	}
	p.grouping.keys = withoutRepeats(p.grouping.keys)
	ungrouped := func(stray *expr.Node) error {
		name := b.Spelling(stray.Columns[0])
		return p.query.Mistake(stray.Place, phrase.F("%[1]s has many values in a group; add it to GROUP BY, or use an aggregate such as min(%[1]s)", name))
	}
	if stray := p.grouping.rebase(p.outputs); stray != nil {
		return ungrouped(stray)
	}
	if p.query.Having == nil {
		return nil
	}
	having := make([]*expr.Node, 1)
	if having[0], err = b.Having(p.query.Having, p.grouping.keys); err != nil {
		return err
	}
	if stray := p.grouping.rebase(having); stray != nil {
		return ungrouped(stray)
	}
	p.having = having[0]
	return nil
}

func (p *Plan) bindDistinct(expr.Binder) error {
	if !p.query.Distinct {
		return nil
	}
	p.distinct = &grouping{keys: withoutRepeats(p.outputs[:len(p.Output)])}
	if p.distinct.rebase(p.outputs) != nil {
		at := sql.Place{Start: p.query.OrderBy[0].Expr.Start, End: p.query.OrderBy[len(p.query.OrderBy)-1].Expr.End}
		return p.query.Mistake(at, phrase.T("with DISTINCT, ORDER BY can use only what is selected"))
	}
	return nil
}

// rebase rewrites nodes to read the grouping's rows, and adds the aggregates
// that they call. It returns a column that is neither a key nor aggregated.
func (g *grouping) rebase(nodes []*expr.Node) (stray *expr.Node) {
	positions := make(map[string]int, len(g.keys))
	for i, n := range slices.Concat(g.keys, g.aggregates) {
		positions[n.Key] = i
	}
	column := func(n *expr.Node) *expr.Node {
		at, known := positions[n.Key]
		if _, _, _, isAggregate := n.Aggregate(); !known && isAggregate {
			at, known = len(g.keys)+len(g.aggregates), true
			g.aggregates, positions[n.Key] = append(g.aggregates, n), at
		}
		if !known {
			return nil
		}
		return expr.Column(at, n.Type)
	}
	for i := 0; i < len(nodes) && stray == nil; i++ {
		nodes[i], stray = nodes[i].Replace(column)
	}
	return stray
}
