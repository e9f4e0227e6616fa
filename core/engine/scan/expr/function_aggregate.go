package expr

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Aggregation is what an aggregate computes.
type Aggregation uint8

// The aggregations.
const (
	Count Aggregation = iota
	Sum
	Min
	Max
	Average
)

// AggregateCall is one use of an aggregate.
type AggregateCall struct {
	Aggregation Aggregation
	Arg         *Node // Nil for count(*).
	Distinct    bool
}

// Aggregate describes the node, if it is a call of an aggregate.
func (n *Node) Aggregate() (c AggregateCall, ok bool) {
	if n.op != opAggregate {
		return c, false
	}
	c = AggregateCall{Aggregation: n.aggregation, Distinct: n.distinct}
	if len(n.args) > 0 {
		c.Arg = n.args[0]
	}
	return c, true
}

func (c call) aggregateNode(aggregation Aggregation, result types.Type) *Node {
	return &Node{Type: result, op: opAggregate, name: c.name, aggregation: aggregation, ownsNulls: true}
}

// aggregate returns the aggregation of the call's one argument.
func (c call) aggregate(aggregation Aggregation, result types.Type) (*Node, error) {
	n, arg := c.aggregateNode(aggregation, result), c.args[0]
	if c.distinct {
		n.distinct = true
		arg = arg.Canonical()
	}
	return c.finish(n, arg)
}

func bindCount(c call) (*Node, error) {
	if len(c.args) == 0 {
		return c.finish(c.aggregateNode(Count, int64Type))
	}
	return c.aggregate(Count, int64Type)
}

func bindSum(c call) (*Node, error) {
	t := c.args[0].Type
	if t.IsFloat() {
		return c.aggregateNumbers(Sum, types.Of(types.Float64))
	}
	return c.aggregateNumbers(Sum, types.DecimalOf(types.MaxPrecision, int(t.Scale)))
}

func bindAverage(c call) (*Node, error) { return c.aggregateNumbers(Average, types.Of(types.Float64)) }

func (c call) aggregateNumbers(aggregation Aggregation, result types.Type) (*Node, error) {
	t := c.args[0].Type
	if !isExact(t) && !t.IsFloat() && t.Kind != types.Null {
		return c.fail(phrase.F("%s needs numbers, but this is of type %s", c.name, t))
	}
	return c.aggregate(aggregation, result)
}

// extremeBinder binds min or max.
func extremeBinder(aggregation Aggregation) func(call) (*Node, error) {
	return func(c call) (*Node, error) {
		t := c.args[0].Type
		if t.Shape != nil {
			return c.nestedExtreme(aggregation)
		}
		return c.aggregate(aggregation, t)
	}
}
