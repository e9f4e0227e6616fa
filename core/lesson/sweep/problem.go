package sweep

import (
	"math"
	"math/big"
	"strconv"
)

// problem is layouts and weighted queries, measured.
type problem struct {
	// touches has a row for each layout, with an entry for each query.
	touches [][]Touch
	// weights are finite and not negative, as is constant.
	weights  []float64
	constant float64
	inBytes  bool
	// baseline is the layout that gains are counted from.
	baseline int
}

// Ranking sets the layouts' costs side by side, for one query or for the weighted sum of all.
type Ranking struct {
	Costs []Cost `json:"costs"`
	// Winners are cheapest at the chosen constant.
	Winners   []int     `json:"winners"`
	Stretches []Stretch `json:"stretches"`
}

// Cost is one layout's line, and how it stands against the baseline.
type Cost struct {
	// Value is Files × the constant + Amount.
	Value  float64 `json:"value"`
	Files  float64 `json:"files"`
	Amount float64 `json:"amount"`
	// Gain is the baseline's cost less this one, and GainAtZero is that with a constant of 0.
	Gain       float64 `json:"gain"`
	GainAtZero float64 `json:"gainAtZero"`
	// Depends says that the gain changes with the constant.
	Depends bool `json:"depends"`
	// BreakEven is the constant above 0 at which the gain changes sign, if there is one.
	BreakEven *Point `json:"breakEven,omitempty"`
}

// solve ranks the layouts for each query, and for the whole workload.
func (p problem) solve() (queries []Ranking, total Ranking) {
	sums := make([]line, len(p.touches))
	for i := range sums {
		sums[i] = line{new(big.Rat), new(big.Rat)}
	}
	for q, w := range p.weights {
		weight := asTyped(w)
		lines := make([]line, len(p.touches))
		for i, row := range p.touches {
			lines[i] = p.line(row[q])
			sums[i].base.Add(sums[i].base, new(big.Rat).Mul(weight, lines[i].base))
			sums[i].files.Add(sums[i].files, new(big.Rat).Mul(weight, lines[i].files))
		}
		queries = append(queries, p.rank(lines))
	}
	return queries, p.rank(sums)
}

func (p problem) line(t Touch) line {
	amount := t.Rows * int64(t.Columns)
	if p.inBytes {
		amount = t.Bytes
	}
	return line{big.NewRat(amount, 1), big.NewRat(int64(t.Files), 1)}
}

func (p problem) rank(lines []line) Ranking {
	constant := asTyped(p.constant)
	r := Ranking{Winners: cheapest(lines, constant), Stretches: envelope(lines)}
	for _, l := range lines {
		gain := lines[p.baseline].minus(l)
		c := Cost{
			Value:      float(l.at(constant)),
			Files:      float(l.files),
			Amount:     float(l.base),
			Gain:       float(gain.at(constant)),
			GainAtZero: float(gain.base),
			Depends:    gain.files.Sign() != 0,
		}
		root := gain.root()
		if root != nil && root.Sign() > 0 {
			c.BreakEven = new(pointAt(root))
		}
		r.Costs = append(r.Costs, c)
	}
	return r
}

// asTyped reads a float as the number that was typed, so that 0.1 is one tenth, and 0.333333333333333 one third.
func asTyped(f float64) *big.Rat {
	const (
		mostTypedDigits    = 12
		largestDenominator = 100_000
		precision          = 1e-14
	)
	// A float that a few digits give exactly was typed as a decimal. Any other may be a fraction.
	short, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'g', mostTypedDigits, 64), 64)
	for denominator := 2.0; short != f && denominator <= largestDenominator; denominator++ {
		numerator := math.Round(f * denominator)
		if math.Abs(numerator/denominator-f) <= precision*f {
			return big.NewRat(int64(numerator), int64(denominator))
		}
	}
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'f', -1, 64))
	return r
}
