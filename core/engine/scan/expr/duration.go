package expr

import (
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// inOneUnit casts the durations among some nodes to the finest of their units.
func (s site) inOneUnit(nodes []*Node) (err error) {
	finest := types.NoUnit
	for _, n := range nodes {
		finest = max(finest, n.Type.Unit)
	}
	for i := 0; i < len(nodes) && err == nil; i++ {
		if nodes[i].Type.Unit != types.NoUnit {
			nodes[i], err = s.cast(nodes[i], types.DurationOf(finest), true)
		}
	}
	return err
}

// changeDurationUnit rounds down, where the new unit is coarser.
func changeDurationUnit(from, to types.Type) rowCast {
	fromTicks, toTicks := kernels.Pow10[from.Unit.Digits()], kernels.Pow10[to.Unit.Digits()]
	divisor, factor := max(1, fromTicks/toTicks), max(1, toTicks/fromTicks)
	return func(out, in *vector.Vector, i int) bool {
		x := kernels.FloorDiv(in.Ints[i], divisor)
		out.Ints[i] = x * factor
		return out.Ints[i]/factor == x
	}
}
