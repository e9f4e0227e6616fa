package expr

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
)

var (
	aggregates = []string{"count", "sum", "min", "max", "avg"}
	functions  = slices.Concat(aggregates, []string{"date_trunc", "date", "year", "month", "day", "hour", "lower", "upper"})
)

func (b Binder) call(e *sql.Expr) (*Node, error) {
	s, name := site{b.Query, e.Place}, e.Text
	if !slices.Contains(functions, name) {
		return nil, b.unknownFunction(e)
	}
	if name == "count" && !e.Distinct && (len(e.Args) == 0 || len(e.Args) == 1 && e.Args[0].Kind == sql.Star) {
		return s.finish(&Node{Type: int64Type, op: opAggregate, name: name})
	}
	args, err := b.bindAll(e.Args)
	switch {
	case err != nil:
		return nil, err
	case e.Distinct && !slices.Contains(aggregates, name):
		return s.fail(phrase.F("DISTINCT has no meaning in %s", name))
	case name == "date_trunc" && len(args) != 2:
		return s.fail(phrase.T("date_trunc takes a period and a date, as in date_trunc('month', column)"))
	case name == "date_trunc":
		return s.truncate(args[0], args[1])
	case len(args) != 1:
		return s.fail(phrase.F("%s takes one argument", name))
	case slices.Contains(aggregates, name):
		return s.aggregate(name, args[0], e.Distinct)
	case name == "date":
		return s.cast(args[0], table.Of(table.Date), false)
	case name == "lower" || name == "upper":
		return s.changeCase(name, args[0])
	}
	return s.datePart(name, args[0])
}

func (b Binder) unknownFunction(e *sql.Expr) error {
	written := b.Query.Source(e.Place)
	start := e.Start + len(written) - len(strings.TrimLeft(written, "( \t\r\n"))
	at := sql.Place{Start: start, End: start + max(0, strings.IndexByte(b.Query.Text[start:], '('))}
	mistake := b.Query.Mistake(at, phrase.F("Scanlab's SQL has no function %s; it has %s", e.Text, strings.Join(functions, ", ")))
	// With another first letter, it is likelier to be a function that we lack: round is no misspelt count.
	if near := phrase.Nearest(e.Text, functions); near != "" && strings.EqualFold(near[:1], e.Text[:1]) {
		mistake.Message, mistake.Suggestion = phrase.F("Scanlab's SQL has no function %s; did you mean %s?", e.Text, near), near
	}
	return mistake
}

func (s site) aggregate(name string, arg *Node, distinct bool) (*Node, error) {
	if inner := arg.FirstAggregate(); inner != nil {
		return site{s.query, inner.Place}.fail(phrase.T("an aggregate can't be used inside another aggregate"))
	}
	t := arg.Type
	switch {
	case name == "count":
		t = int64Type
	case name == "min" || name == "max":
		if t.Shape != nil {
			return s.nestedExtreme(name, arg)
		}
	case !isExact(t) && !t.IsFloat() && t.Kind != table.Null:
		return s.fail(phrase.F("%s needs numbers, but this is of type %s", name, t))
	case name == "avg" || t.IsFloat():
		t = table.Of(table.Float64)
	default:
		t = table.DecimalOf(table.MaxPrecision, int(t.Scale))
	}
	if distinct {
		arg = arg.Canonical()
	}
	return s.finish(&Node{Type: t, op: opAggregate, name: name, distinct: distinct, ownsNulls: true}, arg)
}

// moment returns a function's argument as a date or a timestamp.
func (s site) moment(function string, arg *Node) (*Node, error) {
	switch {
	case arg.isTextLiteral() || arg.isNull():
		return s.cast(arg, table.Of(table.Timestamp), true)
	case arg.Type.HasDate(), function == "hour" && arg.Type.Kind == table.Time:
		return arg, nil
	}
	return s.fail(phrase.F("%s needs a date or a timestamp, but this is of type %s", function, arg.Type))
}

// truncate gives a timestamp even for a date, as DuckDB does.
func (s site) truncate(period, arg *Node) (*Node, error) {
	p := -1
	if period.isTextLiteral() {
		p = slices.Index(table.PeriodNames, strings.TrimSuffix(strings.ToLower(period.values[0].Bytes), "s"))
	}
	if p < 0 {
		return site{s.query, period.Place}.fail(phrase.F("the period must be one of '%s'", strings.Join(table.PeriodNames, "', '")))
	}
	arg, err := s.moment("date_trunc", arg)
	if err == nil && arg.Type.Kind == table.Date {
		arg, err = s.cast(arg, table.Of(table.Timestamp), true)
	}
	if err != nil {
		return nil, err
	}
	t := arg.Type
	// The step is a day, or the length of the last period of a day where that is shorter.
	step := t.PerDay() - t.Truncate(t.PerDay()-1, max(table.Day, table.Period(p)))
	k := keepingInfinity(stepwise(step, func(x int64) int64 { return t.Truncate(x, table.Period(p)) }))
	return s.finish(&Node{Type: t, op: opFunction, name: table.PeriodNames[p] + " start", kernel: k, monotone: true}, arg)
}

func (s site) datePart(name string, arg *Node) (*Node, error) {
	arg, err := s.moment(name, arg)
	if err != nil {
		return nil, err
	}
	perDay := arg.Type.PerDay()
	step, part := perDay, func(x int64) int64 {
		year, month, day := table.Civil(table.FloorDiv(x, perDay))
		switch name {
		case "year":
			return int64(year)
		case "month":
			return int64(month)
		}
		return int64(day)
	}
	if name == "hour" {
		step = max(1, perDay/24)
		part = func(x int64) int64 { return (x - table.FloorDiv(x, perDay)*perDay) / step }
	}
	n := &Node{Type: int64Type, op: opFunction, name: name, monotone: name == "year"}
	if arg.Type.Kind == table.Time { // An elapsed time may pass 24 hours.
		n.kernel = mapInts(func(x int64) int64 { return x / step })
	} else {
		n.kernel = nullAtInfinity(stepwise(step, part))
		n.finite = true
	}
	return s.finish(n, arg)
}

func (s site) changeCase(name string, arg *Node) (*Node, error) {
	if arg.Type.Kind != table.Text && !arg.isNull() {
		return s.fail(phrase.F("%s needs text, but this is of type %s; use CAST(… AS VARCHAR)", name, arg.Type))
	}
	change, first := bytes.ToLower, byte('A')
	if name == "upper" {
		change, first = bytes.ToUpper, 'a'
	}
	k := func(out *table.Vector, args []*table.Vector) error {
		for i := range out.Len {
			text := args[0].Bytes(i)
			out.SetBytes(i, text)
			for at, ascii := 0, out.Bytes(i); at < len(ascii); at++ {
				if c := ascii[at]; c-first < 26 {
					ascii[at] = c ^ 0x20
				} else if c >= utf8.RuneSelf {
					out.SetBytes(i, change(text))
					break
				}
			}
		}
		return nil
	}
	return s.finish(&Node{Type: table.Of(table.Text), op: opFunction, name: name, kernel: k}, arg)
}
