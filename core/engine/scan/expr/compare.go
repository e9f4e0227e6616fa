package expr

import (
	"math"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// mirrored gives the comparison that means the same with its sides swapped.
var mirrored = strings.NewReplacer("<>", "<>", "<", ">", ">", "<")

func (s site) compare(op string, left, right *Node) (*Node, error) {
	if left.op == opConstant && right.op != opConstant {
		op = mirrored.Replace(op)
		left, right = right, left
	}
	sides, err := s.makeComparable([]*Node{left, right}, op == "=" || op == "<>")
	if err != nil {
		return nil, err
	}
	return s.finish(compareNode(op), sides...)
}

func compareNode(op string) *Node {
	return &Node{Type: boolType, op: opCompare, name: op, kernel: compareKernel(outcomes[op])}
}

func (s site) between(value, low, high *Node) (*Node, error) {
	above, err := s.compare(">=", value, low)
	if err != nil {
		return nil, err
	}
	below, err := s.compare("<=", value, high)
	if err != nil {
		return nil, err
	}
	return s.connective(opBetween, above, below)
}

func (s site) in(value *Node, list []*Node) (n *Node, err error) {
	if slices.ContainsFunc(list, func(n *Node) bool { return n.op != opConstant }) {
		for i, item := range list {
			if list[i], err = s.compare("=", value, item); err != nil {
				return nil, err
			}
		}
		return s.connective(opOr, list...)
	}
	all, err := s.makeComparable(append([]*Node{value}, list...), true)
	if err != nil {
		return nil, err
	}
	t, values := all[0].Type, make([]types.Value, len(list))
	for i, item := range all[1:] {
		values[i] = item.values[0]
	}
	slices.SortFunc(values, t.Compare)
	values = slices.CompactFunc(values, func(a, b types.Value) bool { return t.Compare(a, b) == 0 })
	return s.finish(inNode(t, values), all[0])
}

func inNode(t types.Type, ascending []types.Value) *Node {
	return &Node{Type: boolType, op: opIn, name: "in", values: ascending, kernel: inKernel(t, ascending)}
}

// makeComparable casts nodes until their lanes can be compared directly.
func (s site) makeComparable(nodes []*Node, equality bool) (_ []*Node, err error) {
	if err := s.inOneUnit(nodes); err != nil {
		return nil, err
	}
	var common types.Type
	for _, n := range nodes {
		if !n.isTextLiteral() {
			var ok bool
			previous := common
			common, ok = commonType(common, n.Type, equality)
			if !ok {
				return nil, s.incomparable(previous, n)
			}
		}
	}
	if common.Kind == types.Null {
		common = types.Of(types.Text)
	}
	unitsDiffer := false
	for i, n := range nodes {
		if n.isTextLiteral() || !isTemporal(n.Type) {
			if nodes[i], err = s.castIfNeeded(n, common); err != nil {
				return nil, err
			}
		}
		unitsDiffer = unitsDiffer || isTemporal(common) && nodes[i].Type.PerDay() != nodes[0].Type.PerDay()
	}
	for i := 0; unitsDiffer && i < len(nodes) && err == nil; i++ {
		nodes[i], err = s.nanoseconds(nodes[i])
	}
	if err != nil {
		return nil, err
	}
	return s.byOrderKey(nodes, common, equality)
}

func (s site) incomparable(t types.Type, n *Node) error {
	mistake := s.query.Mistake(s.place, phrase.F("%s can't be compared with %s; use CAST on one side", t, n.Type))
	if n.op == opConstant && n.Type.IsNumber() && t.HasDate() {
		mistake = s.query.Mistake(n.Place, phrase.F("%s can't be compared with a number; put the value in single quotes", t))
		mistake.Suggestion = sql.Literal(types.Of(types.Text), types.Value{Bytes: s.query.Source(n.Place)})
	}
	return mistake
}

// castIfNeeded casts a node to t, unless its lane already holds its values as t's would.
func (s site) castIfNeeded(n *Node, t types.Type) (*Node, error) {
	if n.isTextLiteral() && isTemporal(t) && t.Kind != types.Date {
		// The literal keeps its own precision, whatever unit the column counts in.
		if _, fits := t.Parse([]byte(n.values[0].Bytes)); t.Scale < 6 || !fits {
			t.Scale = 6
		}
	}
	if n.isTextLiteral() && t == types.Of(types.JSON) {
		return s.constant(t, n.values[0]), nil
	}
	sameLane := n.Type.Lane() == t.Lane() && n.Type.Scale == t.Scale
	if sameLane && (isExact(n.Type) && isExact(t) || n.Type.IsFloat() && t.Kind == types.Float64) {
		return n, nil
	}
	return site{s.query, n.Place}.cast(n, t, true)
}

// nanoseconds counts a date or time in nanoseconds, in 128 bits so that no value overflows.
func (s site) nanoseconds(n *Node) (*Node, error) {
	factor := uint64(types.Type{Kind: types.Timestamp, Scale: 9}.PerDay() / n.Type.PerDay())
	const infinityFactor = 1e18 // Times the greatest int64, this passes any finite value, whatever its unit.
	widen := func(out *vector.Vector, args []*vector.Vector) error {
		for i, x := range args[0].Ints {
			if sign := n.Type.InfinitySign(x); sign != 0 && n.Type.HasDate() {
				out.Wides[i] = kernels.MulWide(types.WideOf(sign*math.MaxInt64), infinityFactor)
				continue
			}
			out.Wides[i] = kernels.MulWide(types.WideOf(x), factor)
		}
		return nil
	}
	return s.finish(&Node{
		Type:     types.DecimalOf(types.MaxPrecision, 0),
		op:       opCast,
		name:     "nanoseconds",
		kernel:   widen,
		monotone: true,
		implicit: true,
	}, n)
}
