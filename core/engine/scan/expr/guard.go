package expr

import (
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// guard returns a condition that can't fail, and that drops every row which the bounds of this one rule out.
// A layout may skip those rows, so a failure in one of them must not count in any layout. It is nil where there are none.
func (n *Node) guard() *Node {
	columns := map[int]*Node{}
	n.findColumns(columns)
	return conditionOf(n.Predicate(), columns)
}

func (n *Node) findColumns(found map[int]*Node) {
	if n.op == opColumn {
		found[n.Columns[0]] = n
	}
	for _, arg := range n.args {
		arg.findColumns(found)
	}
}

// conditionOf returns the test of a predicate, or nil where every row passes it.
func conditionOf(p source.Predicate, columns map[int]*Node) *Node {
	column := columns[p.Column]
	switch p.Op {
	case source.And, source.Or:
		return connectiveOf(p, columns)
	case source.IsNull:
		return isNullNode().link(column)
	case source.NotNull:
		return notNode().link(isNullNode().link(column))
	case source.In:
		return inNode(column.Type, p.Values).link(column)
	case source.Between:
		terms := []*Node{notNode().link(isNullNode().link(column))}
		if p.Low != nil {
			terms = append(terms, boundTest(column, ">", p.Low))
		}
		if p.High != nil {
			terms = append(terms, boundTest(column, "<", p.High))
		}
		return connectiveNode(opAnd).link(terms...)
	}
	return nil
}

func connectiveOf(p source.Predicate, columns map[int]*Node) *Node {
	var terms []*Node
	for _, term := range p.Terms {
		if condition := conditionOf(term, columns); condition != nil {
			terms = append(terms, condition)
		}
	}
	switch {
	case p.Op == source.And && len(terms) > 0:
		return connectiveNode(opAnd).link(terms...)
	case p.Op == source.And, len(terms) < len(p.Terms):
		return nil
	case len(terms) == 0:
		return constant(boolType, types.Value{})
	}
	return connectiveNode(opOr).link(terms...)
}

func boundTest(column *Node, op string, bound *source.Bound) *Node {
	if !bound.Open {
		op += "="
	}
	return compareNode(op).link(column, constant(column.Type, bound.Value))
}
