package expr

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Limits on a query. Each operation holds buffers of a batch's size, and a use of an alias repeats all that it stands for.
const (
	maxOperations = 5_000
	maxAggregates = 20_000
	maxParts      = 600_000 // With names and constants; more than the longest query can spell out.
	maxNodes      = 20_000  // Of one expression in which BETWEEN or IN repeats a part many times over.
)

// tally counts what has been bound.
type tally struct{ parts, operations, aggregates int }

var boolType = table.Of(table.Bool)

// Binder resolves a query's names, and chooses types and kernels.
type Binder struct {
	Query *sql.Query
	*Scope

	expanding []int           // The entries of the select list that are being written out.
	groupKeys map[string]bool // Set in a HAVING clause where an alias may hide a column.
}

// Bind returns the typed form of an expression, with constant parts worked out.
func (b Binder) Bind(e *sql.Expr) (*Node, error) {
	bind := b.bind
	if b.groupKeys != nil {
		bind = b.bindInHaving
	}
	n, err := bind(e)
	if err != nil {
		return nil, err
	}
	b.bound.parts++
	switch {
	case n.op == opAggregate:
		b.bound.aggregates++
	case e.Kind == sql.In && n.op == opOr:
		b.bound.operations += len(n.args)
	case n.op != opConstant && n.op != opColumn:
		b.bound.operations++
	}
	switch s := (site{b.Query, e.Place}); {
	case b.bound.operations > maxOperations:
		return s.fail(phrase.F("a query has at most %s operators and functions; a long list of values belongs in IN (…)", phrase.Count(maxOperations)))
	case b.bound.aggregates > maxAggregates:
		return s.fail(phrase.F("a query has at most %s aggregates", phrase.Count(maxAggregates)))
	case b.bound.parts > maxParts:
		return s.fail(phrase.F("with its aliases written out, the query has more than %s parts", phrase.Count(maxParts)))
	}
	return n, nil
}

func (b Binder) bind(e *sql.Expr) (*Node, error) {
	switch e.Kind {
	case sql.Column:
		return b.column(e)
	case sql.Call:
		return b.call(e)
	case sql.Star:
		return nil, b.Query.Mistake(e.Place, phrase.T("* can be used only in SELECT * and count(*)"))
	}
	args, err := b.bindAll(e.Args)
	if err != nil {
		return nil, err
	}
	at := site{b.Query, e.Place}
	n, err := at.operator(e, args)
	if err != nil {
		return nil, err
	}
	n.Place, n.query = e.Place, b.Query
	return n, nil
}

// Condition binds an expression that must be true or false.
func (b Binder) Condition(e *sql.Expr) (*Node, error) {
	n, err := b.Bind(e)
	if err != nil {
		return nil, err
	}
	return site{b.Query, e.Place}.condition(n)
}

func (b Binder) bindAll(exprs []*sql.Expr) (nodes []*Node, err error) {
	nodes = make([]*Node, len(exprs))
	for i := 0; i < len(exprs) && err == nil; i++ {
		nodes[i], err = b.Bind(exprs[i])
	}
	return nodes, err
}

// site is the stretch of the query that nodes are being made for.
type site struct {
	query *sql.Query
	place sql.Place
}

func (s site) fail(message string) (*Node, error) { return nil, s.query.Mistake(s.place, message) }

// finish links a node to its arguments, and works it out now if they are constant.
func (s site) finish(n *Node, args ...*Node) (*Node, error) {
	n.Place, n.query = s.place, s.query
	size, constants := 0, n.op != opAggregate
	for _, arg := range args {
		if arg.isNull() && !n.ownsNulls {
			return s.constant(n.Type, table.Value{Null: true}), nil
		}
		size, constants = size+arg.size, constants && arg.op == opConstant
	}
	if size > maxNodes {
		return s.fail(phrase.F("with its BETWEENs and INs written out, this expression has more than %s parts", phrase.Count(maxNodes)))
	}
	n.link(args...)
	if !constants {
		return n, nil
	}
	v, err := n.compute(oneColumn{&table.Vector{Len: 1}})
	if err != nil {
		return nil, err
	}
	return s.constant(n.Type, v.Value(0)), nil
}

func (s site) constant(t table.Type, v table.Value) *Node {
	n := constant(t, v)
	n.Place, n.query = s.place, s.query
	return n
}

func (s site) operator(e *sql.Expr, args []*Node) (*Node, error) {
	switch e.Kind {
	case sql.Number:
		return s.number(e.Text)
	case sql.String:
		return s.constant(table.Of(table.Text), table.Value{Bytes: e.Text}), nil
	case sql.Bool:
		return s.constant(boolType, table.Value{Int: table.Bit[int64](e.Text == "true")}), nil
	case sql.Negate:
		return s.negate(args[0])
	case sql.Arithmetic:
		return s.arithmetic(e.Text[0], args[0], args[1])
	case sql.Comparison:
		return s.compare(e.Text, args[0], args[1])
	case sql.And:
		return s.connective(opAnd, args...)
	case sql.Or:
		return s.connective(opOr, args...)
	case sql.Not:
		return s.not(args[0])
	case sql.Between:
		return s.between(args[0], args[1], args[2])
	case sql.In:
		return s.in(args[0], args[1:])
	case sql.Like:
		return s.like(args[0], args[1])
	case sql.IsNull:
		return s.finish(isNullNode(), args[0])
	case sql.Cast:
		return s.cast(args[0], e.Type, false)
	}
	return s.constant(table.Type{}, table.Value{Null: true}), nil
}

// number types a literal as DuckDB does: 5 is an integer, 2.5 a decimal, and 1e3 a float.
func (s site) number(text string) (*Node, error) {
	whole, fraction, pointed := strings.Cut(text, ".")
	digits := max(1, len(strings.TrimLeft(whole, "0"))+len(fraction))
	var types []table.Type
	if !pointed {
		types = []table.Type{table.Of(table.Int32), table.Of(table.Int64)}
	}
	if digits <= table.MaxPrecision {
		types = append(types, table.DecimalOf(digits, len(fraction)))
	}
	for _, t := range append(types, table.Of(table.Float64)) {
		if v, ok := t.Parse([]byte(text)); ok {
			return s.constant(t, v), nil
		}
	}
	return s.fail(phrase.T("this number is too large"))
}

func (s site) condition(n *Node) (*Node, error) {
	if n.Type.Kind != table.Bool && !n.Type.IsNumber() && n.op != opConstant {
		return nil, s.query.Mistake(n.Place, phrase.F("this is of type %s, not a condition; compare it with something", n.Type))
	}
	return site{s.query, n.Place}.cast(n, boolType, true)
}

func (s site) connective(kind op, terms ...*Node) (n *Node, err error) {
	for i, term := range terms {
		if terms[i], err = s.condition(term); err != nil {
			return nil, err
		}
	}
	return s.finish(connectiveNode(kind), terms...)
}

func connectiveNode(kind op) *Node {
	name := "and"
	if kind == opOr {
		name = "or"
	}
	return &Node{Type: boolType, op: kind, name: name, ownsNulls: true}
}

func (s site) not(arg *Node) (*Node, error) {
	arg, err := s.condition(arg)
	if err != nil {
		return nil, err
	}
	return s.finish(notNode(), arg)
}

func notNode() *Node {
	return &Node{Type: boolType, op: opNot, name: "not", kernel: mapInts(func(x int64) int64 { return x ^ 1 })}
}

func isNullNode() *Node {
	return &Node{Type: boolType, op: opIsNull, name: "is null", kernel: isNull, ownsNulls: true}
}

func isNull(out *table.Vector, args []*table.Vector) error {
	clear(out.Ints)
	for i, null := range args[0].Nulls {
		out.Ints[i] = table.Bit[int64](null)
	}
	return nil
}
