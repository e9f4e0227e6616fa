package expr

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
)

// findAlias returns the last entry of the select list with this alias, or -1.
// An entry that is being bound can't be used inside itself.
func (b Binder) findAlias(name string) int {
	for at, item := range slices.Backward(b.Query.Select) {
		if item.Alias != "" && strings.EqualFold(item.Alias, name) && !slices.Contains(b.expanding, at) {
			return at
		}
	}
	return -1
}

// Item binds an entry of the select list.
func (b Binder) Item(at int) (*Node, error) {
	e := b.Query.Select[at].Expr
	if len(b.expanding) >= sql.MaxDepth {
		return site{b.Query, e.Place}.fail(phrase.F("a chain of aliases, each made from the last, has at most %d links", sql.MaxDepth))
	}
	inner := Binder{Query: b.Query, Scope: b.Scope, expanding: append(slices.Clip(b.expanding), at)}
	return inner.Bind(e)
}

// Having binds the condition on groups with these keys. Outside keys and aggregates a column has
// many values, so there its name means the select list's alias of that name, as in sum(x) AS x … HAVING x > 5.
func (b Binder) Having(e *sql.Expr, keys []*Node) (*Node, error) {
	hidesColumn := func(item sql.Item) bool { return item.Alias != "" && b.Table().Index(item.Alias) >= 0 }
	if slices.ContainsFunc(b.Query.Select, hidesColumn) {
		b.groupKeys = map[string]bool{}
		for _, key := range keys {
			b.groupKeys[key.Key] = true
		}
	}
	return b.Condition(e)
}

// bindInHaving is bind where an alias comes before a column.
func (b Binder) bindInHaving(e *sql.Expr) (*Node, error) {
	plain := b
	plain.groupKeys = nil
	if isAggregateCall(e) || b.isGroupKey(e) {
		return plain.bind(e)
	}
	if e.Kind == sql.Column && len(e.Path) == 1 {
		if at := b.findAlias(e.Path[0]); at >= 0 {
			return plain.Item(at)
		}
	}
	return b.bind(e)
}

func (b Binder) isGroupKey(e *sql.Expr) bool {
	if len(b.groupKeys) == 0 {
		return false
	}
	before := b.counts
	n, err := Binder{Query: b.Query, Scope: b.Scope}.Bind(e)
	b.counts = before
	return err == nil && b.groupKeys[n.Key]
}
