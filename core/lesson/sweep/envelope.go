package sweep

import (
	"math/big"
	"slices"
)

// line is a cost as a function of the constant: base + files × constant. It is
// kept in fractions, so that ties and break-even points are exact.
type line struct{ base, files *big.Rat }

func (l line) at(constant *big.Rat) *big.Rat {
	cost := new(big.Rat).Mul(l.files, constant)
	return cost.Add(cost, l.base)
}

func (l line) minus(other line) line {
	return line{new(big.Rat).Sub(l.base, other.base), new(big.Rat).Sub(l.files, other.files)}
}

// root is the constant at which the line is zero, or nil if it is level.
func (l line) root() *big.Rat {
	if l.files.Sign() == 0 {
		return nil
	}
	root := new(big.Rat).Quo(l.base, l.files)
	return root.Neg(root)
}

// Point is a value of the constant.
type Point struct {
	Value float64 `json:"value"`
	// Exact is a whole number or a fraction in lowest terms, such as "4000/3".
	Exact string `json:"exact"`
}

func pointAt(r *big.Rat) Point { return Point{float(r), r.RatString()} }

func float(r *big.Rat) float64 {
	f, _ := r.Float64()
	return f
}

// Stretch is a range of the constant in which the same layouts are cheapest.
type Stretch struct {
	From Point `json:"from"`
	// To is absent for the last stretch, which has no end.
	To      *Point `json:"to,omitempty"`
	Winners []int  `json:"winners"`
}

// cheapest lists the lines that cost least at a constant.
func cheapest(lines []line, constant *big.Rat) (winners []int) {
	var least *big.Rat
	for i, l := range lines {
		cost := l.at(constant)
		if least == nil || cost.Cmp(least) < 0 {
			least = cost
			winners = []int{i}
		} else if cost.Cmp(least) == 0 {
			winners = append(winners, i)
		}
	}
	return winners
}

// envelope walks the lower edge of the lines, from the constant 0 upwards.
func envelope(lines []line) (stretches []Stretch) {
	for from := new(big.Rat); from != nil; {
		// Of the lines that meet here, the flattest stay cheapest beyond.
		tied := cheapest(lines, from)
		best := lines[slices.MinFunc(tied, func(a, b int) int { return lines[a].files.Cmp(lines[b].files) })]
		s := Stretch{From: pointAt(from), Winners: slices.DeleteFunc(tied, func(i int) bool { return lines[i].files.Cmp(best.files) != 0 })}
		from = nil
		for _, l := range lines {
			if l.files.Cmp(best.files) >= 0 {
				continue
			}
			meet := l.minus(best).root()
			if from == nil || meet.Cmp(from) < 0 {
				from = meet
			}
		}
		if from != nil {
			s.To = new(pointAt(from))
		}
		stretches = append(stretches, s)
	}
	return stretches
}
