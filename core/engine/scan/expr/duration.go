package expr

import "github.com/scanlab/scanlab/core/engine/table"

// inOneUnit casts the durations among some nodes to the finest of their units.
func (s site) inOneUnit(nodes []*Node) (err error) {
	finest := table.NoUnit
	for _, n := range nodes {
		finest = max(finest, n.Type.Unit)
	}
	for i := 0; i < len(nodes) && err == nil; i++ {
		if nodes[i].Type.Unit != table.NoUnit {
			nodes[i], err = s.cast(nodes[i], table.DurationOf(finest), true)
		}
	}
	return err
}

// changeDurationUnit rounds down, where the new unit is coarser.
func changeDurationUnit(from, to table.Type) rowCast {
	fromTicks, toTicks := table.Pow10[from.Unit.Digits()], table.Pow10[to.Unit.Digits()]
	divisor, factor := max(1, fromTicks/toTicks), max(1, toTicks/fromTicks)
	return func(out, in *table.Vector, i int) bool {
		x := table.FloorDiv(in.Ints[i], divisor)
		out.Ints[i] = x * factor
		return out.Ints[i]/factor == x
	}
}
