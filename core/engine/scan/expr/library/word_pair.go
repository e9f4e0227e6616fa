package library

import (
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// A word pair is a quicker form of keyed bytes, for one key and a value that each fit in 64 bits. It is a 128-bit
// number whose high half orders as the key does, and whose low half as the value does.

// Flipping signBit makes signed numbers compare as unsigned ones.
const signBit = 1 << 63

func fitsWord(n *node) bool {
	return n.Type.Lane() == types.IntLane || n.Type.Lane() == types.FloatLane
}

// wordPair is null where the key or the value is.
func wordPair(c *call, value, key *node) *node {
	pair := expr.Operation{Type: types.DecimalOf(types.MaxPrecision, 0), Kernel: pairWords}
	return c.Make(step("word pair", pair), value, key)
}

func pairWords(out *vector.Vector, args []*vector.Vector) error {
	for i := range out.Wides {
		out.Wides[i] = decimal128.New(orderedWord(args[1], i), uint64(orderedWord(args[0], i))^signBit)
	}
	return nil
}

func orderedWord(v *vector.Vector, i int) int64 {
	if len(v.Floats) > 0 {
		return types.FloatKey(v.Floats[i])
	}
	return v.Ints[i]
}

// pairedValue returns the value, of type t, that a word pair holds.
func pairedValue(c *call, t types.Type, pair *node) *node {
	return c.Make(step("paired value", neverFailing(t, func(out *vector.Vector, r row) {
		word := int64(r.args[0].Wides[r.i].LowBits() ^ signBit)
		if t.IsFloat() {
			out.Floats[r.i] = types.KeyFloat(word)
		} else {
			out.Ints[r.i] = word
		}
	})), pair)
}
