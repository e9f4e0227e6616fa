package aggregate

import (
	"bytes"

	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// tuples is a list of distinct combinations of values: the keys of one worker's groups, or the values of a DISTINCT with their groups.
// Several goroutines may read it at once.
type tuples struct {
	n       int
	columns []tupleColumn
	chain   []*pairs // As in Groups.
}

// tupleColumn has the values of one column, and their words as an Interner gives them.
type tupleColumn struct {
	values *vector.Vector
	words  []int64
}

func columnOf(in *intern.Interner) tupleColumn { return tupleColumn{&in.Values, in.Words()} }

// hash sets the hashes of some tuples. Equal tuples have equal hashes in every list.
func (t *tuples) hash(hashes []uint64, ids []uint32, buffer *[]uint32) {
	clear(hashes)
	for k, c := range t.columns {
		codes := keyCodes(buffer, t.chain, k, ids)
		for i, code := range codes {
			hashes[i] = kernels.Mix(hashes[i] + uint64(c.words[code]))
		}
		if len(c.values.Nulls) == 0 {
			continue
		}
		for i, code := range codes {
			hashes[i] += kernels.GoldenRatio * kernels.Bit[uint64](c.values.Nulls[code])
		}
	}
}

// comparer holds the buffers for comparing tuples.
type comparer struct {
	codes        []uint32
	mine, theirs vector.Vector
}

// equal reports whether some tuples of one list equal as many of another, in turn.
func (c *comparer) equal(a *tuples, inA []uint32, b *tuples, inB []uint32) bool {
	for k := range a.columns {
		c.mine.Take(a.columns[k].values, keyCodes(&c.codes, a.chain, k, inA))
		c.theirs.Take(b.columns[k].values, keyCodes(&c.codes, b.chain, k, inB))
		for row := range inA {
			if !identical(&c.mine, &c.theirs, row) {
				return false
			}
		}
	}
	return true
}

// identical compares row i of two vectors. Both are flat, and their floats are canonical.
func identical(a, b *vector.Vector, i int) bool {
	switch {
	case a.IsNull(i) != b.IsNull(i):
		return false
	case len(a.Ints) > 0:
		return a.Ints[i] == b.Ints[i]
	case len(a.Floats) > 0:
		return types.FloatKey(a.Floats[i]) == types.FloatKey(b.Floats[i])
	case len(a.Wides) > 0:
		return a.Wides[i] == b.Wides[i]
	}
	return bytes.Equal(a.Bytes(i), b.Bytes(i))
}
