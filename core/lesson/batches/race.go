package batches

import (
	"cmp"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
	"github.com/scanlab/scanlab/core/lesson/internal/stopwatch"
)

// Race is the same sum, taken in several ways. Every figure is measured.
type Race struct {
	SQL string `json:"sql"`
	// Rows counts the values that each way went through: those not null in the first maxRows rows.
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

// experiment says what to time.
type experiment struct {
	field types.Field
	// least, unless nil, adds a filter that drops smaller values.
	least  *types.Value
	sizes  []int
	method stopwatch.Method
}

// summable reports whether the two engines take a type.
func summable(t types.Type) bool { return t.IsNumber() && t.Lane() != types.WideLane }

// run times the sum of a flat vector of a summable type.
func (e experiment) run(v *vector.Vector, progress func(done float64)) (*Race, error) {
	if v.Type.IsFloat() {
		p := pipeline[float64]{values: withoutNulls(v.Floats, v)}
		if e.least != nil {
			p.least = &e.least.Float
		}
		return race(e, p, progress, func(sum float64) string { return types.Of(types.Float64).Format(types.Value{Float: sum}) })
	}
	p := pipeline[int64]{values: withoutNulls(v.Ints, v)}
	if mayOverflow(p.values) {
		return nil, phrase.Errorf("the sum of %s may pass 64 bits, which these two small engines don't handle; choose another column",
			e.field.Name)
	}
	if e.least != nil {
		p.least = &e.least.Int
	}
	return race(e, p, progress, func(sum int64) string { return v.Type.Format(types.Value{Int: sum}) })
}

func withoutNulls[T number](values []T, v *vector.Vector) []T {
	kept := make([]T, 0, len(values))
	for i, value := range values {
		if !v.IsNull(i) {
			kept = append(kept, value)
		}
	}
	return kept
}

func mayOverflow(values []int64) bool {
	const safeSum = 9e18 // A little under 2⁶³.
	sum := 0.0
	for _, value := range values {
		sum += math.Abs(float64(value))
	}
	return sum > safeSum
}

func (e experiment) query() string {
	name := sql.Name(e.field.Name)
	text := "SELECT sum(" + name + ") FROM t"
	if e.least != nil {
		text += " WHERE " + name + " >= " + sql.Literal(e.field.Type, *e.least)
	}
	return text
}

func race[T number](e experiment, p pipeline[T], progress func(float64), format func(T) string) (*Race, error) {
	if len(p.values) == 0 {
		return nil, phrase.Errorf("%s has no values to add up; choose another column", e.field.Name)
	}
	const nanosPerMilli = 1e6
	r := &Race{SQL: e.query(), Rows: len(p.values), Agree: true}
	var timings []stopwatch.Timing
	for i, size := range slices.Concat([]int{0}, e.sizes) {
		var sum T
		var calls int64
		batch := make([]T, size)
		timing, err := e.method.Time(func() error {
			sum, calls = p.run(batch)
			return nil
		})
		if err != nil {
			return nil, err
		}
		timings = append(timings, timing)
		r.Entrants = append(r.Entrants, Entrant{
			Batch:       size,
			Sum:         format(sum),
			Calls:       calls,
			Millis:      timing,
			NanosPerRow: timing.Scaled(nanosPerMilli / float64(r.Rows)),
			Speedup:     timings[0].Median / timing.Median,
		})
		r.Agree = r.Agree && r.Entrants[i].Sum == r.Entrants[0].Sum
		progress(float64(i+1) / float64(len(e.sizes)+1))
	}
	r.Summary = summary(r.Entrants)
	r.Method = e.method.Describe(timings...)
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
