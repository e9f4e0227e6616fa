package expr

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
)

// Limits on a query. Each operation holds buffers of a batch's size, and a use of an alias repeats all that it stands for.
const (
	maxOperations = 5_000
	maxAggregates = 20_000
	maxParts      = 600_000 // With names and constants; only aliases can make a query this large.
	maxNodes      = 20_000  // Of one expression in which BETWEEN or IN repeats a part many times over.
)

// queryCounts counts what has been bound, to check the limits.
type queryCounts struct{ parts, operations, aggregates int }

func (c *queryCounts) add(e *sql.Expr, n *Node) {
	c.parts++
	switch {
	case n.op == opAggregate:
		c.aggregates++
	case e.Kind == sql.In && n.op == opOr:
		c.operations += len(n.args)
	case n.op != opConstant && n.op != opColumn:
		c.operations++
	}
}

// pastLimit returns the message for a limit that is passed, or "".
func (c *queryCounts) pastLimit() string {
	switch {
	case c.operations > maxOperations:
		most := phrase.Count(maxOperations)
		return phrase.F("a query has at most %s operators and functions; a long list of values belongs in IN (…)", most)
	case c.aggregates > maxAggregates:
		return phrase.F("a query has at most %s aggregates", phrase.Count(maxAggregates))
	case c.parts > maxParts:
		return phrase.F("with its aliases written out, the query has more than %s parts", phrase.Count(maxParts))
	}
	return ""
}
