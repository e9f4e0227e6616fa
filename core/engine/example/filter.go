package example

import (
	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/typed"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Filter keeps a column's values from one to another, both included. An empty
// end is open. For a timestamp, an end that is a date includes that whole day.
type Filter struct {
	Column   int
	From, To string
}

// equalTo keeps one value of a column.
func equalTo(column int, typ types.Type, v types.Value) Filter {
	return Filter{column, typ.Format(v), typ.Format(v)}
}

// during keeps the day, month or year in which a date or timestamp lies.
func during(column int, typ types.Type, period calendar.Period, v int64) Filter {
	first, last := hive.PeriodBounds(typ, period, v)
	day := func(v int64) string {
		return types.Of(types.Date).Format(types.Value{Int: kernels.FloorDiv(v, typ.PerDay())})
	}
	return Filter{column, day(first), day(last)}
}

// Where returns the WHERE clause with a space before it, or "" if both ends are open.
func (f Filter) Where(schema types.Schema) (string, error) {
	if f.From == "" && f.To == "" {
		return "", nil
	}
	field := schema[f.Column]
	from, err := parseEnd(field, f.From)
	if err != nil {
		return "", err
	}
	to, err := parseEnd(field, f.To)
	if err != nil {
		return "", err
	}
	test := func(operator string, v types.Value) string {
		return sql.Name(field.Name) + " " + operator + " " + sql.Literal(field.Type, v)
	}
	upper := test("<=", to)
	_, endIsDate := types.Of(types.Date).Parse([]byte(f.To))
	wholeDay := endIsDate && field.Type.Kind == types.Timestamp
	if wholeDay {
		to.Int += field.Type.PerDay()
		upper = test("<", to)
	}
	order := field.Type.Compare(from, to)
	switch {
	case f.From == "":
		return " WHERE " + upper, nil
	case f.To == "":
		return " WHERE " + test(">=", from), nil
	case order > 0 || order == 0 && wholeDay:
		return "", phrase.Errorf("the range runs backwards: %s comes after %s", f.From, f.To)
	case order == 0:
		return " WHERE " + test("=", from), nil
	}
	return " WHERE " + test(">=", from) + " AND " + upper, nil
}

func parseEnd(field types.Field, text string) (types.Value, error) {
	if field.Type.IsNumber() {
		text = typed.PlainOrSame(text)
	}
	v, ok := field.Type.Parse([]byte(text))
	switch {
	case ok || text == "":
		return v, nil
	case field.Type.HasDate():
		return v, phrase.Errorf("%q is not a date; write one as 2026-09-14", text)
	}
	return v, phrase.Errorf("%q is not a value of %s, whose type is %s", text, field.Name, field.Type)
}
