package expr

import (
	"errors"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// evalConnective evaluates AND and OR. A false term settles a row for AND, and a true term for OR.
// In a row that no term settles, a null term makes the result null.
// Terms that can fail come last, and their failure counts only in a row that is not yet settled.
func (n *Node) evalConnective(in rows) (*vector.Vector, error) {
	neutral := boolValue(n.op != opOr).Int // The value of a term that does not settle a row.
	out := &n.out
	out.Reset(n.Type, in.Len())
	settled := out.Ints
	clear(settled)
	for _, fallible := range []bool{false, true} {
		for _, arg := range n.args {
			if arg.fallible != fallible {
				continue
			}
			v, err := n.evalTerm(arg, in, settled)
			if err != nil {
				return nil, err
			}
			addNulls(out, v.Nulls)
			settle(settled, v, neutral)
		}
	}
	for i, null := range out.Nulls {
		out.Nulls[i] = null && settled[i] == 0
	}
	for i := 0; neutral == 1 && i < len(settled); i++ {
		settled[i] = kernels.Bit[int64](settled[i] == 0 && (len(out.Nulls) == 0 || !out.Nulls[i]))
	}
	return out, nil
}

// evalTerm returns a term's values, flat. Those of the settled rows are arbitrary.
// Evaluating every row is faster, so it does that until a term has failed.
func (n *Node) evalTerm(term *Node, in rows, settled []int64) (*vector.Vector, error) {
	if !n.termFailed || !term.fallible {
		v, err := term.eval(in)
		if err == nil {
			return v.Flat(&n.flat[0]), nil
		}
		var mistake *phrase.Mistake
		if !errors.As(err, &mistake) {
			return nil, err
		}
		n.termFailed = true
	}
	open := &someRows{all: in, columns: map[int]*vector.Vector{}}
	positions := make([]uint32, len(settled)) // Of each row among the open ones.
	for row, isSettled := range settled {
		if isSettled == 0 {
			positions[row] = uint32(len(open.picked))
			open.picked = append(open.picked, uint32(row))
		}
	}
	result := new(vector.Vector)
	if len(open.picked) == 0 {
		result.Reset(n.Type, len(settled))
		return result, nil
	}
	v, err := term.eval(open)
	if err != nil {
		return nil, err
	}
	result.Take(v.Flat(&n.flat[0]), positions)
	return result, nil
}

// someRows is a selection from other rows.
type someRows struct {
	all     rows
	picked  []uint32
	columns map[int]*vector.Vector
}

func (s *someRows) Len() int { return len(s.picked) }

func (s *someRows) Column(column int) (*vector.Vector, error) {
	if v, ok := s.columns[column]; ok {
		return v, nil
	}
	whole, err := s.all.Column(column)
	if err != nil {
		return nil, err
	}
	v := new(vector.Vector)
	v.Take(whole, s.picked)
	s.columns[column] = v
	return v, nil
}

// settle marks the rows where a term is neither null nor the neutral value.
func settle(settled []int64, term *vector.Vector, neutral int64) {
	values := term.Ints
	if len(term.Nulls) > 0 && neutral == 1 { // A null holds false, which must not settle an AND.
		for i, null := range term.Nulls {
			settled[i] |= (values[i] | kernels.Bit[int64](null)) ^ 1
		}
		return
	}
	for ; len(settled) >= 4 && len(values) >= 4; settled, values = settled[4:], values[4:] {
		settled[0] |= values[0] ^ neutral
		settled[1] |= values[1] ^ neutral
		settled[2] |= values[2] ^ neutral
		settled[3] |= values[3] ^ neutral
	}
	for i, x := range values {
		settled[i] |= x ^ neutral
	}
}
