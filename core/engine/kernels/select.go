package kernels

import "math"

// Each Select function writes the numbers of the rows that pass to kept, which has room for all rows, and returns how many.
// It writes every row's number, but advances only after a row that passes, so the loop has no branch to mispredict.
// If the caller expects few rows to pass, it sets rare. The loop then skips each block of rows in which none passes.

// FewPassed reports whether so few rows passed that the next call of a Select function should set rare.
func FewPassed(passed, rows int) bool { return 64*passed < rows }

// SelectCodes passes the rows whose code has a 1 in passes.
func SelectCodes(kept, codes []uint32, passes []uint8, rare bool) (n int) {
	row := 0
	always := Bit[uint8](!rare)
	for ; row+8 <= len(codes); row += 8 {
		c := (*[8]uint32)(codes[row : row+8])
		p0 := passes[c[0]]
		p1 := passes[c[1]]
		p2 := passes[c[2]]
		p3 := passes[c[3]]
		p4 := passes[c[4]]
		p5 := passes[c[5]]
		p6 := passes[c[6]]
		p7 := passes[c[7]]
		if always|p0|p1|p2|p3|p4|p5|p6|p7 != 0 {
			n += listFour((*[4]uint32)(kept[n:n+4]), uint32(row), int(p0), int(p1), int(p2)) + int(p3)
			n += listFour((*[4]uint32)(kept[n:n+4]), uint32(row+4), int(p4), int(p5), int(p6)) + int(p7)
		}
	}
	for ; row < len(codes); row++ {
		kept[n] = uint32(row)
		n += int(passes[codes[row]])
	}
	return n
}

// listFour writes the numbers of four rows, given a 1 for each of the first three that passes. It returns how many of those three pass.
func listFour(out *[4]uint32, row uint32, a, b, c int) int {
	out[0], out[a&3] = row, row+1
	out[(a+b)&3] = row + 2
	out[(a+b+c)&3] = row + 3
	return a + b + c
}

// SelectInts passes the values from lo to hi, where lo is at most hi.
func SelectInts(kept []uint32, values []int64, lo, hi int64, rare bool) (n int) {
	row := 0
	span := uint64(hi - lo)
	always := Bit[int](!rare)
	for ; row+4 <= len(values); row += 4 {
		v := (*[4]int64)(values[row : row+4])
		a := Bit[int](uint64(v[0]-lo) <= span)
		b := Bit[int](uint64(v[1]-lo) <= span)
		c := Bit[int](uint64(v[2]-lo) <= span)
		d := Bit[int](uint64(v[3]-lo) <= span)
		if always|a|b|c|d != 0 {
			n += listFour((*[4]uint32)(kept[n:n+4]), uint32(row), a, b, c) + d
		}
	}
	for ; row < len(values); row++ {
		kept[n] = uint32(row)
		n += Bit[int](uint64(values[row]-lo) <= span)
	}
	return n
}

// SelectFloats passes the values from lo to hi. NaN is above every number. hi may be NaN, but lo may not.
func SelectFloats(kept []uint32, values []float64, lo, hi float64, rare bool) (n int) {
	row := 0
	noUpper := Bit[int](math.IsNaN(hi))
	always := Bit[int](!rare)
	for ; row+4 <= len(values); row += 4 {
		v := (*[4]float64)(values[row : row+4])
		a := (noUpper | Bit[int](v[0] <= hi)) &^ Bit[int](v[0] < lo)
		b := (noUpper | Bit[int](v[1] <= hi)) &^ Bit[int](v[1] < lo)
		c := (noUpper | Bit[int](v[2] <= hi)) &^ Bit[int](v[2] < lo)
		d := (noUpper | Bit[int](v[3] <= hi)) &^ Bit[int](v[3] < lo)
		if always|a|b|c|d != 0 {
			n += listFour((*[4]uint32)(kept[n:n+4]), uint32(row), a, b, c) + d
		}
	}
	for ; row < len(values); row++ {
		kept[n] = uint32(row)
		n += (noUpper | Bit[int](values[row] <= hi)) &^ Bit[int](values[row] < lo)
	}
	return n
}
