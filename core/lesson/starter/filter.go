package starter

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/typed"
)

var date = table.Of(table.Date)

// Filter keeps a column's values from one to another, both included. An empty
// end is open. For a timestamp, an end that is a date takes in that whole day.
type Filter struct {
	Column   int
	From, To string
}

// Where returns the WHERE clause with a space before it, or "" if both ends are open.
func (f Filter) Where(schema table.Schema) (string, error) {
	if f.From == "" && f.To == "" {
		return "", nil
	}
	field := schema[f.Column]
	name, typ := sql.Name(field.Name), field.Type
	from, err := parse(field, f.From)
	if err != nil {
		return "", err
	}
	to, err := parse(field, f.To)
	if err != nil {
		return "", err
	}
	below := " <= "
	if _, isDay := date.Parse([]byte(f.To)); isDay && typ.Kind == table.Timestamp {
		below, to.Int = " < ", to.Int+typ.PerDay()
	}
	var terms []string
	if f.From != "" {
		terms = append(terms, name+" >= "+sql.Literal(typ, from))
	}
	if f.To != "" {
		terms = append(terms, name+below+sql.Literal(typ, to))
	}
	switch order := typ.Compare(from, to); {
	case len(terms) < 2:
	case order > 0 || order == 0 && below == " < ":
		return "", phrase.Errorf("the range runs backwards: %s comes after %s", f.From, f.To)
	case order == 0:
		terms = []string{name + " = " + sql.Literal(typ, from)}
	}
	return " WHERE " + strings.Join(terms, " AND "), nil
}

func parse(field table.Field, text string) (table.Value, error) {
	if field.Type.IsNumber() {
		text = typed.Respell(text)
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
