package valueset_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/valueset"
	"github.com/scanlab/scanlab/core/engine/types"
)

var ints = types.Of(types.Int64)

// Bounds are even numbers, so that a value lies between any two of them.
var evenValue = rapid.Map(rapid.Int64Range(0, 6), func(x int64) types.Value { return types.Value{Int: 2 * x} })

func everyValue() []types.Value {
	values := []types.Value{{Null: true}}
	for x := range int64(15) {
		values = append(values, types.Value{Int: x - 1})
	}
	return values
}

func drawBound(t *rapid.T) *source.Bound {
	if rapid.IntRange(0, 3).Draw(t, "bounded") == 0 {
		return nil
	}
	return &source.Bound{Value: evenValue.Draw(t, "bound"), Open: rapid.Bool().Draw(t, "open")}
}

func drawPredicate(t *rapid.T, depth int) source.Predicate {
	if depth > 0 && rapid.IntRange(0, 3).Draw(t, "nested") > 0 {
		p := source.Predicate{Op: rapid.SampledFrom([]source.Op{source.And, source.Or}).Draw(t, "connective")}
		for range rapid.IntRange(0, 3).Draw(t, "terms") {
			p.Terms = append(p.Terms, drawPredicate(t, depth-1))
		}
		return p
	}
	ops := []source.Op{source.Between, source.Between, source.Between, source.In, source.IsNull, source.NotNull, source.Opaque}
	p := source.Predicate{
		Op:     rapid.SampledFrom(ops).Draw(t, "op"),
		Column: rapid.SampledFrom([]int{0, 0, 0, 0, 0, 1}).Draw(t, "column"),
		Loose:  rapid.IntRange(0, 9).Draw(t, "ignored") == 9,
	}
	switch p.Op {
	case source.Between:
		p.Low, p.High = drawBound(t), drawBound(t)
	case source.In:
		p.Values = rapid.SliceOfN(evenValue, 1, 4).Draw(t, "values")
		slices.SortFunc(p.Values, ints.Compare)
		p.Values = slices.Compact(p.Values)
	}
	return p
}

func isLoose(p *source.Predicate) bool { return p.Loose }

// admits is the model: it tests one value of column 0, and lets the leaves that say nothing of it pass.
func admits(p source.Predicate, v types.Value) bool {
	switch {
	case p.Op == source.And:
		return !slices.ContainsFunc(p.Terms, func(term source.Predicate) bool { return !admits(term, v) })
	case p.Op == source.Or:
		return slices.ContainsFunc(p.Terms, func(term source.Predicate) bool { return admits(term, v) })
	case p.Op == source.Opaque || p.Column != 0 || p.Loose:
		return true
	case p.Op == source.IsNull || v.Null:
		return p.Op == source.IsNull && v.Null
	case p.Op == source.In:
		return slices.Contains(p.Values, v)
	}
	aboveLow := p.Low == nil || v.Int > p.Low.Value.Int || v.Int == p.Low.Value.Int && !p.Low.Open
	belowHigh := p.High == nil || v.Int < p.High.Value.Int || v.Int == p.High.Value.Int && !p.High.Open
	return aboveLow && belowHigh
}

// lengthsOfRuns returns the length of each run of admitted values, in ascending order with null last.
func lengthsOfRuns(p source.Predicate) (lengths []int) {
	inRun := false
	for _, v := range slices.SortedFunc(slices.Values(everyValue()), ints.Compare) {
		admitted := admits(p, v)
		if admitted && !inRun {
			lengths = append(lengths, 0)
		}
		if admitted {
			lengths[len(lengths)-1]++
		}
		inRun = admitted
	}
	return lengths
}

func TestASetHoldsExactlyWhatItsPredicateAdmitsInTheFewestIntervals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			p := drawPredicate(t, 3)
			set, limited := valueset.Admitted(&p, 0, ints, isLoose)
			for _, v := range everyValue() {
				if got := !limited || set.Has(v); got != admits(p, v) {
					t.Fatalf("the set holds %+v: %t", v, got)
				}
			}
			if !limited {
				continue
			}
			runs := lengthsOfRuns(p)
			if len(set.Intervals) != len(runs) {
				t.Fatalf("the set has %d intervals, want %d", len(set.Intervals), len(runs))
			}
			hasLongRun := slices.ContainsFunc(runs, func(length int) bool { return length > 1 })
			hasOddValue := slices.ContainsFunc(everyValue(), func(v types.Value) bool { return v.Int%2 != 0 && admits(p, v) })
			if set.IsPoints() != (!hasLongRun && !hasOddValue) {
				t.Fatalf("runs of %v values are taken for points: %t", runs, set.IsPoints())
			}
		}
	})
}

func TestTheComplementHoldsEveryOtherValueButNull(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := source.Predicate{Op: source.And, Terms: []source.Predicate{{Op: source.NotNull}, drawPredicate(t, 2)}}
		set, _ := valueset.Admitted(&p, 0, ints, isLoose)
		gaps := valueset.Set{Type: ints, Intervals: valueset.Complement(set.Intervals)}
		for _, v := range everyValue() {
			if gaps.Has(v) != (!v.Null && !set.Has(v)) {
				t.Fatalf("the complement holds %+v: %t", v, gaps.Has(v))
			}
		}
	})
}
