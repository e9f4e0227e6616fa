// Package batches times one sum through two small engines: in one an operator
// returns a row for each call, and in the other a batch. Both read the same
// values in memory, so the difference is the cost of the calls.
package batches

import (
	"cmp"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/stopwatch"
)

// MaxRows is the most rows that are summed, and the largest batch.
const MaxRows = 1 << 20

const maxSizes = 12

// DefaultSizes are the batch sizes that a race opens with.
var DefaultSizes = []int{1, 4, 16, 64, 256, 1024, 4096, 65536}

// Race is the same sum, taken in several ways. Every figure is measured.
type Race struct {
	SQL string `json:"sql"`
	// Rows counts the values that each way went through: those not null in the first MaxRows rows.
	Rows int `json:"rows"`
	// Entrants starts with a row at a time.
	Entrants []Entrant `json:"entrants"`
	Agree    bool      `json:"agree"`
	Method   string    `json:"method"`
	Summary  string    `json:"summary"`
}

// Entrant is one way to take the sum.
type Entrant struct {
	// Batch is the rows that a call returns, or 0 for the engine that has no batches.
	Batch  int              `json:"batch"`
	Sum    string           `json:"sum"`
	Calls  int64            `json:"calls"`
	Millis stopwatch.Timing `json:"millis"`
	// NanosPerRow is the same time for each row.
	NanosPerRow stopwatch.Timing `json:"nanosPerRow"`
	// Speedup is how many times as fast as a row at a time it was.
	Speedup float64 `json:"speedup"`
}

// Setup says what to time.
type Setup struct {
	Field table.Field
	// Least, unless nil, adds a filter that drops smaller values.
	Least  *table.Value
	Sizes  []int
	Method stopwatch.Method
}

// Summable reports whether the two engines take a type.
func Summable(t table.Type) bool { return t.IsNumber() && t.Lane() != table.WideLane }

// CheckSizes returns batch sizes in ascending order, each once.
func CheckSizes(sizes []int) ([]int, error) {
	sizes = slices.Compact(slices.Sorted(slices.Values(sizes)))
	if len(sizes) == 0 || len(sizes) > maxSizes || sizes[0] < 1 || sizes[len(sizes)-1] > MaxRows {
		return nil, phrase.Errorf("list from 1 to %d batch sizes, each from 1 to %s", maxSizes, phrase.Count(MaxRows))
	}
	return sizes, nil
}

// Run times the sum of a flat vector of a Summable type.
func (s Setup) Run(v *table.Vector, progress func(done float64)) (*Race, error) {
	if v.Type.IsFloat() {
		p := pipeline[float64]{values: present(v.Floats, v)}
		if s.Least != nil {
			p.least = &s.Least.Float
		}
		return race(s, p, progress, func(sum float64) string { return table.Of(table.Float64).Format(table.Value{Float: sum}) })
	}
	p, size := pipeline[int64]{values: present(v.Ints, v)}, 0.0
	for _, value := range p.values {
		size += math.Abs(float64(value))
	}
	if size > 9e18 {
		return nil, phrase.Errorf("the sum of %s may pass 64 bits, which these two small engines don't handle; choose another column", s.Field.Name)
	}
	if s.Least != nil {
		p.least = &s.Least.Int
	}
	return race(s, p, progress, func(sum int64) string { return v.Type.Format(table.Value{Int: sum}) })
}

func present[T number](values []T, v *table.Vector) []T {
	kept := make([]T, 0, len(values))
	for i, value := range values {
		if !v.IsNull(i) {
			kept = append(kept, value)
		}
	}
	return kept
}

func race[T number](s Setup, p pipeline[T], progress func(float64), format func(T) string) (*Race, error) {
	name := sql.Name(s.Field.Name)
	if len(p.values) == 0 {
		return nil, phrase.Errorf("%s has no values to add up; choose another column", s.Field.Name)
	}
	r := &Race{SQL: "SELECT sum(" + name + ") FROM t", Rows: len(p.values), Agree: true}
	if s.Least != nil {
		r.SQL += " WHERE " + name + " >= " + sql.Literal(s.Field.Type, *s.Least)
	}
	var timings []stopwatch.Timing
	for i, size := range slices.Concat([]int{0}, s.Sizes) {
		var sum T
		e, batch := Entrant{Batch: size}, make([]T, size)
		timing, err := s.Method.Time(func() error {
			sum, e.Calls = p.run(batch)
			return nil
		})
		if err != nil {
			return nil, err
		}
		perRow := 1e6 / float64(r.Rows)
		e.Sum = format(sum)
		e.Millis = timing
		e.Speedup = 1
		e.NanosPerRow = stopwatch.Timing{Median: timing.Median * perRow, Fastest: timing.Fastest * perRow, Slowest: timing.Slowest * perRow}
		if i > 0 {
			e.Speedup, r.Agree = r.Entrants[0].Millis.Median/timing.Median, r.Agree && e.Sum == r.Entrants[0].Sum
		}
		r.Entrants, timings = append(r.Entrants, e), append(timings, timing)
		progress(float64(i+1) / float64(len(s.Sizes)+1))
	}
	r.Summary, r.Method = summary(r.Entrants), s.Method.Describe(timings...)
	return r, nil
}

func summary(entrants []Entrant) string {
	best := slices.MaxFunc(entrants[1:], func(a, b Entrant) int { return cmp.Compare(a.Speedup, b.Speedup) })
	if best.Speedup < 1.05 {
		return phrase.F("No batch size here was clearly faster than a row at a time, which took %s calls.", phrase.Count(entrants[0].Calls))
	}
	return phrase.F("Batches of %s took %s calls in place of %s, and ran %.1f times as fast as a row at a time.",
		phrase.Count(best.Batch), phrase.Count(best.Calls), phrase.Count(entrants[0].Calls), best.Speedup)
}
