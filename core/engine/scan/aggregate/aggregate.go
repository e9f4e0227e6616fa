package aggregate

import (
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Aggregate computes one function for every group.
type Aggregate struct {
	arg, result types.Type
	state       state // Nil for count.
	distinct    *distinct
	// values counts the rows of each group that are not null. It is nil while that is all of them.
	values counts
	isNull []bool

	present       vector.Vector
	presentGroups []uint32
}

// state is what a function other than count keeps. Throughout, total is the number of groups.
type state interface {
	add(v *vector.Vector, groups []uint32, total int)
	// finish sets a row of out to a group's result, from its values, of which there is at least one. It is called once for a group.
	finish(out *vector.Vector, row, group int, values int64) error
	size() int64
	save(w Writer, arg types.Type, total int)
	merge(r Reader, arg types.Type, into []uint32, total int)
}

// newStates makes each state, for values of a type. InstallOptional adds the rare ones.
var newStates = [expr.Sketch + 1]func(a expr.Aggregation, arg types.Type) state{
	expr.Count:   func(expr.Aggregation, types.Type) state { return nil },
	expr.Sum:     func(_ expr.Aggregation, arg types.Type) state { return newSum(arg, false) },
	expr.Average: func(_ expr.Aggregation, arg types.Type) state { return newSum(arg, true) },
	expr.Min:     func(_ expr.Aggregation, arg types.Type) state { return newExtreme(arg, false) },
	expr.Max:     func(_ expr.Aggregation, arg types.Type) state { return newExtreme(arg, true) },
}

func newSum(arg types.Type, average bool) state {
	if arg.IsFloat() {
		return &floatSum{average: average}
	}
	sum := &exactSum{average: average, scale: int(arg.Scale)}
	kernels.Int64s.Lend(&sum.lower)
	return sum
}

// New returns an aggregate over values of type arg.
func New(aggregation expr.Aggregation, arg, result types.Type, onlyDistinct bool) *Aggregate {
	a := &Aggregate{arg: arg, result: result, state: newStates[aggregation.State()](aggregation, arg)}
	if onlyDistinct {
		a.distinct = newDistinct(arg)
	}
	return a
}

// Add takes a batch of values, their groups as Groups.Assign gave them, and each group's number of rows, this batch included.
func (a *Aggregate) Add(v *vector.Vector, groups []uint32, rows []int64) {
	if v.Present != nil {
		if a.distinct == nil {
			a.countFromNow(groups, v.Len, rows)
		}
		a.presentGroups = kernels.Sized(a.presentGroups, len(v.Present))
		a.present.Take(v, v.Present)
		if groups != nil {
			kernels.Gather(a.presentGroups, groups, v.Present)
			groups = a.presentGroups
		}
		v = &a.present
		if v.Len == 0 {
			return
		}
	}
	if a.distinct != nil {
		v, groups = a.distinct.unseen(v, groups, len(rows))
		rows = a.distinct.rows
	}
	a.addCounted(v, groups, rows)
}

// addCounted takes values that have been counted in rows.
func (a *Aggregate) addCounted(v *vector.Vector, groups []uint32, rows []int64) {
	if v.MayHaveNulls() {
		a.countFromNow(groups, v.Len, rows)
		a.countValues(v, groups, len(rows))
	} else if a.values != nil {
		a.values.add(groups, v.Len, len(rows))
	}
	if a.state != nil {
		a.state.add(v, groups, len(rows))
	}
}

// countFromNow starts a.values with the rows before this batch of n.
func (a *Aggregate) countFromNow(groups []uint32, n int, rows []int64) {
	if a.values == nil {
		a.values.add(groups, n, len(rows))
		for group, all := range rows {
			a.values[group] = all - a.values[group]
		}
	}
}

func (a *Aggregate) countValues(v *vector.Vector, groups []uint32, total int) {
	nulls := v.Nulls
	a.values = extend(a.values, total)
	if v.Dict != nil {
		a.isNull = kernels.Sized(a.isNull, v.Len)
		nulls = a.isNull
		kernels.Gather(nulls, v.Dict.Nulls, v.Codes)
	}
	if groups != nil {
		counted := a.values
		for i, group := range groups[:len(nulls)] {
			counted[group] += kernels.Bit[int64](!nulls[i])
		}
		return
	}
	var n int64
	for _, null := range nulls {
		n += kernels.Bit[int64](!null)
	}
	a.values[0] += n
}

// counted returns how many values each group has, given its rows.
func (a *Aggregate) counted(rows []int64) []int64 {
	switch {
	case a.values != nil:
		a.values = extend(a.values, len(rows))
		return a.values
	case a.distinct != nil:
		a.distinct.rows = extend(a.distinct.rows, len(rows))
		return a.distinct.rows
	}
	return rows
}

// Recycle ends the aggregate's use.
func (a *Aggregate) Recycle() {
	if a.distinct != nil {
		a.distinct.recycle()
	}
	if sum, ok := a.state.(*exactSum); ok {
		kernels.Int64s.Recycle(&sum.lower)
	}
}

// Results makes out the values of some groups, given how many rows every group has. A group may be asked for only once.
func (a *Aggregate) Results(out *vector.Vector, groups []uint32, rows []int64) error {
	out.Reset(a.result, len(groups))
	values := a.counted(rows)
	if a.state == nil {
		kernels.Gather(out.Ints, values, groups)
		return nil
	}
	for row, group := range groups {
		if values[group] == 0 {
			out.SetNull(row)
		} else if err := a.state.finish(out, row, int(group), values[group]); err != nil {
			return err
		}
	}
	return nil
}

// CanFail reports whether Results may fail for some group.
func (a *Aggregate) CanFail() bool {
	fallible, ok := a.state.(interface{ canFail() bool })
	return ok && fallible.canFail()
}

// Size is the bytes of memory in use.
func (a *Aggregate) Size() int64 {
	size := 8 * int64(len(a.values))
	if a.state != nil {
		size += a.state.size()
	}
	if d := a.distinct; d != nil {
		size += d.values.Size() + d.pairs.Size()
	}
	return size
}
