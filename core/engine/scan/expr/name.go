package expr

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Field is a field of a struct column that a query names.
type Field struct {
	Column int
	Path   []string
}

// Scope is what a query can read: the table's columns, and then each field that
// it names, as a column of its own.
type Scope struct {
	Schema types.Schema
	Fields []Field // Of the last entries of Schema.

	counts queryCounts
}

// NewScope returns the scope of a table, with no fields yet.
func NewScope(schema types.Schema) *Scope { return &Scope{Schema: slices.Clip(schema)} }

// Table returns the table's own columns.
func (s *Scope) Table() types.Schema { return s.Schema[:len(s.Schema)-len(s.Fields)] }

// Field says where a column of the scope lies in the table. The path of one of the table's own is empty.
func (s *Scope) Field(column int) Field {
	if at := column - len(s.Table()); at >= 0 {
		return s.Fields[at]
	}
	return Field{Column: column}
}

// SQLName is how a query names a column of the scope.
func (s *Scope) SQLName(column int) string {
	f := s.Field(column)
	return sql.Name(s.Schema[f.Column].Name, f.Path...)
}

func (s *Scope) add(f Field, t types.Type) int {
	at := slices.IndexFunc(s.Fields, func(known Field) bool { return known.Column == f.Column && slices.Equal(known.Path, f.Path) })
	if at < 0 {
		at = len(s.Fields)
		s.Fields = append(s.Fields, f)
		s.Schema = append(s.Schema, types.Field{Name: s.Schema[f.Column].Name + "." + strings.Join(f.Path, "."), Type: t})
	}
	return len(s.Table()) + at
}

func (b Binder) column(e *sql.Expr) (*Node, error) {
	path, schema := e.Path, b.Table()
	isStruct := func(name string) bool {
		at := schema.Index(name)
		return at >= 0 && schema[at].Type.Fields() != nil
	}
	if len(path) > 1 && strings.EqualFold(path[0], "t") && !isStruct(path[0]) && schema.Index(strings.Join(path, ".")) < 0 {
		path = path[1:]
	}
	// A flat column named a.b needs no quotes, unless a is a struct.
	name := strings.Join(path, ".")
	column, err := schema.Find(name)
	if len(path) > 1 && (isStruct(path[0]) || err != nil && schema.Index(path[0]) >= 0) {
		if column, err = b.field(e, schema.Index(path[0]), path[1:]); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return b.alias(e, name, err)
	}
	n := Column(column, b.Schema[column].Type)
	n.Place, n.query = e.Place, b.Query
	return n, nil
}

func (b Binder) field(e *sql.Expr, column int, path []string) (int, error) {
	f := Field{Column: column}
	t := b.Schema[column].Type
	root := b.Schema[column].Name
	for i, name := range path {
		fields, parent := t.Fields(), sql.Name(root, f.Path...)
		if fields == nil {
			return 0, b.Query.Mistake(e.Place, phrase.F("only a struct has fields, but %s is of type %.100s", parent, t))
		}
		at := fields.Index(name)
		if at >= 0 {
			f.Path = append(f.Path, fields[at].Name)
			t = fields[at].Type
			continue
		}
		mistake := b.Query.Mistake(e.Place, phrase.F("%s has no field %q; it has %.200s", parent, name, strings.Join(fields.Names(), ", ")))
		if near := phrase.Nearest(name, fields.Names()); near != "" {
			mistake.Message = phrase.F("%s has no field %q; did you mean %q?", parent, name, near)
			mistake.Suggestion = parent + "." + sql.Name(near, path[i+1:]...)
		}
		return 0, mistake
	}
	return b.add(f, t), nil
}

// alias binds a name that is not a column. If it is not an alias either, the error suggests what was meant.
func (b Binder) alias(e *sql.Expr, name string, unknown error) (*Node, error) {
	if at := b.findAlias(name); at >= 0 {
		return b.Item(at)
	}
	mistake := b.Query.Mistake(e.Place, unknown.Error())
	if near := phrase.Nearest(name, b.Table().Names()); near != "" {
		mistake.Suggestion = sql.Name(near)
	} else if strings.HasPrefix(b.Query.Source(e.Place), `"`) {
		mistake.Message = phrase.F("there is no column %q; if you meant text, put it in single quotes", name)
		mistake.Suggestion = sql.Literal(types.Of(types.Text), types.Value{Bytes: name})
	}
	return nil, mistake
}
