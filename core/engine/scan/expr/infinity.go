package expr

import "github.com/scanlab/scanlab/core/engine/vector"

// keepingInfinity makes a kernel from dates to dates turn infinity into infinity.
func keepingInfinity(k kernel) kernel {
	return atInfinity(k, func(out *vector.Vector, row int, sign int64) { out.Ints[row] = sign * out.Type.Infinity() })
}

// nullAtInfinity makes a kernel that takes a part of a date give null for infinity, which has no parts.
func nullAtInfinity(k kernel) kernel {
	return atInfinity(k, func(out *vector.Vector, row int, _ int64) { out.SetNull(row) })
}

// atInfinity runs a kernel that can't fail, and then corrects the rows where its argument is infinite.
func atInfinity(k kernel, fix func(out *vector.Vector, row int, sign int64)) kernel {
	return func(out *vector.Vector, args []*vector.Vector) error {
		if err := k(out, args); err != nil {
			return err
		}
		in := args[0]
		if allWithin(in.Ints, in.Type.Infinity()-1) {
			return nil
		}
		for row, x := range in.Ints {
			if sign := in.Type.InfinitySign(x); sign != 0 {
				fix(out, row, sign)
			}
		}
		return nil
	}
}

// allWithin reports whether every value lies from -most to most.
func allWithin(values []int64, most int64) bool {
	for _, x := range values {
		if uint64(x+most) > 2*uint64(most) {
			return false
		}
	}
	return true
}

// shiftingDates makes the kernel of a date plus or minus days leave an infinite date as it is. date is that argument's position.
func shiftingDates(k kernel, date int) kernel {
	var days vector.Vector
	return func(out *vector.Vector, args []*vector.Vector) error {
		dates := args[date]
		if allWithin(dates.Ints, dates.Type.Infinity()-1) {
			return k(out, args)
		}
		days.Reset(args[1-date].Type, 0)
		days.AppendVector(args[1-date])
		for row, x := range dates.Ints {
			if dates.Type.InfinitySign(x) != 0 {
				days.Ints[row] = 0
			}
		}
		shifted := []*vector.Vector{&days, &days}
		shifted[date] = dates
		return k(out, shifted)
	}
}
