package aggregate

import (
	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// distinct lets through the first row of each value in each group.
type distinct struct {
	values *intern.Interner
	pairs  *pairs
	rows   counts

	ids, paired, firsts []uint32
	fresh               *vector.Vector
}

func newDistinct(t types.Type) *distinct {
	d := &distinct{values: intern.Spare(t), pairs: newPairs(1), fresh: vector.Spare()}
	kernels.Uint32s.Lend(&d.ids, &d.firsts)
	return d
}

func (d *distinct) recycle() {
	kernels.Uint32s.Recycle(&d.ids, &d.firsts)
	d.fresh.Recycle()
	d.pairs.recycle()
	d.values.Recycle()
}

// unseen returns the values that are new to their group, and those groups.
func (d *distinct) unseen(v *vector.Vector, groups []uint32, total int) (*vector.Vector, []uint32) {
	next := uint32(d.values.Len())
	d.ids = d.values.Intern(v, d.ids)
	if groups == nil {
		d.firsts = kernels.Sequence(d.firsts, int(next), d.values.Len()-int(next))
		d.fresh.Take(&d.values.Values, d.firsts)
		d.rows.add(nil, len(d.firsts), total)
		return d.fresh, nil
	}
	next = uint32(d.pairs.Len())
	d.paired = append(d.paired[:0], groups...)
	d.pairs.combine(d.paired, total, d.ids, d.values.Len())
	ids, known := d.paired, d.pairs.Len()
	// New ids are handed out in order, so a row is a first exactly when it holds the next one.
	d.firsts = d.firsts[:0]
	for i := 0; int(next) < known; i++ {
		if ids[i] == next {
			d.firsts = append(d.firsts, uint32(i))
			next++
		}
	}
	d.fresh.Take(v, d.firsts)
	for i, row := range d.firsts {
		d.paired[i] = groups[row]
	}
	groups = d.paired[:len(d.firsts)]
	d.rows.add(groups, len(d.firsts), total)
	return d.fresh, groups
}
