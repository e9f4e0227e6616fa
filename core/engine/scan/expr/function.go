package expr

import (
	"bytes"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
)

// function is an entry of the table of SQL functions and aggregates.
type function struct {
	name      string
	arguments int
	// usage is the message for a wrong number of arguments, where the function takes more than one.
	usage func() string
	// bind makes the node of a call that has the right number of arguments.
	bind func(c call) (*Node, error)

	aggregate bool // It also takes DISTINCT.
	star      bool // It also takes * or nothing, and then counts rows.
}

// call is one use of a function, with its arguments bound.
type call struct {
	site
	name     string
	args     []*Node
	distinct bool
}

// functions lists every function, in the order that an error message names them.
var functions = []function{
	{name: "count", arguments: 1, bind: bindCount, aggregate: true, star: true},
	{name: "sum", arguments: 1, bind: bindSum, aggregate: true},
	{name: "min", arguments: 1, bind: extremeBinder(Min), aggregate: true},
	{name: "max", arguments: 1, bind: extremeBinder(Max), aggregate: true},
	{name: "avg", arguments: 1, bind: bindAverage, aggregate: true},
	{name: "date_trunc", arguments: 2, bind: bindDateTrunc, usage: dateTruncUsage},
	{name: "date", arguments: 1, bind: bindDate},
	{name: "year", arguments: 1, bind: datePart{ofDay: yearOf, monotone: true}.bind},
	{name: "month", arguments: 1, bind: datePart{ofDay: monthOf}.bind},
	{name: "day", arguments: 1, bind: datePart{ofDay: dayOfMonth}.bind},
	{name: "hour", arguments: 1, bind: bindHour},
	{name: "lower", arguments: 1, bind: caseChange{firstLetter: 'A', unicode: bytes.ToLower}.bind},
	{name: "upper", arguments: 1, bind: caseChange{firstLetter: 'a', unicode: bytes.ToUpper}.bind},
}

// FunctionNames lists the functions and aggregates that a query may call.
func FunctionNames() []string {
	names := make([]string, len(functions))
	for i, f := range functions {
		names[i] = f.name
	}
	return names
}

// findFunction returns nil for an unknown name.
func findFunction(name string) *function {
	for i := range functions {
		if functions[i].name == name {
			return &functions[i]
		}
	}
	return nil
}

func isAggregateCall(e *sql.Expr) bool {
	if e.Kind != sql.Call {
		return false
	}
	f := findFunction(e.Text)
	return f != nil && f.aggregate
}

func (b Binder) call(e *sql.Expr) (*Node, error) {
	f := findFunction(e.Text)
	if f == nil {
		return nil, b.unknownFunction(e)
	}
	c := call{site: site{b.Query, e.Place}, name: f.name, distinct: e.Distinct}
	onRows := len(e.Args) == 0 || len(e.Args) == 1 && e.Args[0].Kind == sql.Star
	if f.star && onRows && !e.Distinct {
		return f.bind(c)
	}
	var err error
	if c.args, err = b.bindAll(e.Args); err != nil {
		return nil, err
	}
	switch {
	case e.Distinct && !f.aggregate:
		return c.fail(phrase.F("DISTINCT has no meaning in %s", f.name))
	case len(c.args) != f.arguments && f.usage != nil:
		return c.fail(f.usage())
	case len(c.args) != f.arguments:
		return c.fail(phrase.F("%s takes one argument", f.name))
	}
	if f.aggregate {
		if inner := c.args[0].FirstAggregate(); inner != nil {
			return site{b.Query, inner.Place}.fail(phrase.T("an aggregate can't be used inside another aggregate"))
		}
	}
	return f.bind(c)
}

func (b Binder) unknownFunction(e *sql.Expr) error {
	written := b.Query.Source(e.Place)
	start := e.Start + len(written) - len(strings.TrimLeft(written, "( \t\r\n"))
	at := sql.Place{Start: start, End: start + max(0, strings.IndexByte(b.Query.Text[start:], '('))}
	names := FunctionNames()
	mistake := b.Query.Mistake(at, phrase.F("Scanlab's SQL has no function %s; it has %s", e.Text, strings.Join(names, ", ")))
	// A name with another first letter is probably a function that we lack: "round" is not a misspelling of "count".
	if near := phrase.Nearest(e.Text, names); near != "" && strings.EqualFold(near[:1], e.Text[:1]) {
		mistake.Message = phrase.F("Scanlab's SQL has no function %s; did you mean %s?", e.Text, near)
		mistake.Suggestion = near
	}
	return mistake
}
