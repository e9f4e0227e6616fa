// Package sql parses the subset of SELECT that Scanlab runs. Every node keeps
// its place in the text, so that any later error can point at it.
package sql

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Limits on a query.
const (
	MaxLength = 1_000_000 // Bytes.
	MaxDepth  = 200       // Levels of nested expressions.
)

// NoLimit is the Limit of a query without one.
const NoLimit = -1

// Query is a SELECT on the table t.
type Query struct {
	Text     string
	Distinct bool
	Select   []Item
	Where    *Expr
	GroupBy  []*Expr
	Having   *Expr
	OrderBy  []Order
	Limit    int64
	// WhereClause is where the filter stands in Text, with its keyword.
	WhereClause Place
}

// Item is an entry of the select list.
type Item struct {
	Expr  *Expr
	Alias string
}

// Order is an entry of ORDER BY.
type Order struct {
	Expr       *Expr
	Descending bool
	NullsFirst bool
}

// Kind is the kind of an expression.
type Kind uint8

// The kinds of expression. NOT IN and its like are a Not around the plain form.
const (
	Column Kind = iota // Path holds the name, in its dotted parts.
	Star
	Number // Text holds the digits.
	String // Text holds the characters.
	Bool   // Text is "true" or "false".
	Null
	Negate
	Arithmetic // Text is one of + - * / %.
	Comparison // Text is one of = <> < <= > >=.
	And
	Or
	Not
	Between // Args are the value and its two ends.
	In      // Args are the value and then the list.
	Like
	IsNull
	Call // Text is the function's name, in lower case.
	Cast // To Type.
)

// Place is a stretch of a query's text, in bytes.
type Place struct{ Start, End int }

// Expr is an expression.
type Expr struct {
	Place
	Kind     Kind
	Text     string
	Path     []string
	Args     []*Expr
	Type     types.Type
	Distinct bool // As in count(DISTINCT x).

	depth int
}

// Source returns the text at a place.
func (q *Query) Source(at Place) string { return q.Text[at.Start:at.End] }

// Mistake returns an error that points at a place.
func (q *Query) Mistake(at Place, message string) *phrase.Mistake {
	return &phrase.Mistake{Message: message, Text: q.Text, Start: at.Start, End: at.End}
}
