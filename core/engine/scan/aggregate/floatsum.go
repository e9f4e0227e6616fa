package aggregate

import (
	"math"
	"math/big"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// floatSum sums floats exactly and rounds once, so the order of the rows can't matter.
//
// Two floats hold each running sum, which is enough for values within about 15
// orders of magnitude of each other. What they can't hold goes to a fixed-point
// number that spans every float.
type floatSum struct {
	average bool
	sums    []twoFloats
	spills  map[uint32]*fixedPoint
	flat    vector.Vector
}

type twoFloats struct{ hi, lo float64 }

// add leaves nulls in: they hold zero.
func (s *floatSum) add(v *vector.Vector, groups []uint32, total int) {
	s.sums = extend(s.sums, total)
	values := v.Flat(&s.flat).Floats
	// What rounding takes from products of whole numbers, which a variance sums, is all zeros.
	if !slices.ContainsFunc(values, func(x float64) bool { return x != 0 }) {
		return
	}
	if groups == nil {
		s.addAll(values)
	} else {
		s.addEach(values, groups)
	}
}

func (s *floatSum) addEach(values []float64, groups []uint32) {
	at := addExactly(s.sums, values, groups, 0)
	for at < len(values) {
		s.spill(groupOf(groups, at), values[at])
		at = addExactly(s.sums, values, groups, at+1)
	}
}

// addExactly adds the values from at on, and returns the place of the first that its sum can't hold.
func addExactly(sums []twoFloats, values []float64, groups []uint32, at int) int {
	for ; at < len(values); at++ {
		sum := &sums[groupOf(groups, at)]
		hi, carry := twoSum(sum.hi, values[at])
		lo, lost := twoSum(sum.lo, carry)
		if lost != 0 { // An overflow, an infinity or a NaN makes lost NaN, and so stops here too.
			break
		}
		sum.hi, sum.lo = hi, lo
	}
	return at
}

func (s *floatSum) addAll(values []float64) {
	for part := range slices.Chunk(values, kernels.SumFloatsRows) {
		if hi, lo, ok := kernels.SumFloats(part); ok {
			s.addEach([]float64{hi, lo}, nil)
		} else {
			s.addEach(part, nil)
		}
	}
}

// twoSum returns a+b rounded, and exactly what the rounding lost (Knuth's method).
func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	partB := sum - a
	return sum, (a - (sum - partB)) + (b - partB)
}

func (s *floatSum) spill(group uint32, x float64) {
	if s.spills == nil {
		s.spills = map[uint32]*fixedPoint{}
	}
	if s.spills[group] == nil {
		s.spills[group] = new(fixedPoint)
	}
	s.spills[group].add(x)
}

func (s *floatSum) finish(out *vector.Vector, row, group int, values int64) error {
	sum := s.sums[group]
	total := sum.hi + sum.lo
	if spilled := s.spills[uint32(group)]; spilled != nil {
		spilled.add(sum.hi)
		spilled.add(sum.lo)
		total = spilled.round()
	}
	if s.average {
		total /= float64(values)
	}
	out.Floats[row] = types.CanonicalFloat(total)
	return nil
}

func (s *floatSum) size() int64 { return 16*int64(len(s.sums)) + 800*int64(len(s.spills)) }

// fixedPoint counts 2^-1074, the least float, in digits of 24 bits. Each digit
// has 39 bits to spare, so no carry is needed before 2^39 additions.
type fixedPoint struct {
	digits  [2098/digitBits + 4]int64
	special float64 // The sum of the infinities and NaNs.
}

const digitBits = 24

func (f *fixedPoint) add(x float64) {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		f.special += x
		return
	}
	bits := math.Float64bits(x)
	mantissa := bits & (1<<52 - 1)
	exponent := bits >> 52 & 0x7FF
	sign := 1 - 2*int64(bits>>63)
	if exponent > 0 {
		mantissa |= 1 << 52
		exponent--
	}
	at, shift := exponent/digitBits, exponent%digitBits
	f.digits[at] += sign * int64(mantissa<<shift&(1<<digitBits-1))
	for mantissa >>= digitBits - shift; mantissa != 0; mantissa >>= digitBits {
		at++
		f.digits[at] += sign * int64(mantissa&(1<<digitBits-1))
	}
}

func (f *fixedPoint) round() float64 {
	if f.special != 0 {
		return f.special
	}
	total := new(big.Int)
	for i := len(f.digits) - 1; i >= 0; i-- {
		total.Add(total.Lsh(total, digitBits), big.NewInt(f.digits[i]))
	}
	exact := new(big.Float).SetInt(total)
	rounded, _ := exact.SetMantExp(exact, -1074).Float64()
	return rounded
}
