package scan

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/valueset"
	"github.com/scanlab/scanlab/core/engine/types"
)

// evidence is what is known of one column in one unit.
type evidence struct {
	types.Field
	source.Stats
	by     Mechanism
	folder string // The folder that it comes from, if any.
}

// test judges a leaf by the evidence on its column.
func (e *evidence) test(p *source.Predicate) verdict {
	switch {
	case e.AllNulls:
		return e.allOrNone(p.Op == source.IsNull, func() string { return phrase.F("%s is null in every row", e.Name) })
	case p.Op == source.IsNull || p.Op == source.NotNull:
		if e.NoNulls {
			return e.allOrNone(p.Op == source.NotNull, func() string { return phrase.F("%s has no nulls", e.Name) })
		}
		return verdict{}
	case !e.HasMin && !e.HasMax:
		return verdict{}
	}
	v := e.testBounds(p)
	if e.Type.IsFloat() && !e.NoNaN {
		v.all = false
		if v.skip && admitsNaN(e.Type, p) {
			return e.read(false, func() string {
				return phrase.F("%s may contain NaN, which sorts above every number but is not counted in the maximum", e.Name)
			})
		}
	}
	return v
}

func admitsNaN(t types.Type, p *source.Predicate) bool {
	if p.Op == source.In {
		return math.IsNaN(p.Values[len(p.Values)-1].Float)
	}
	return valueset.Interval{Low: p.Low, High: p.High}.Has(t, types.Value{Float: math.NaN()})
}

func (e *evidence) testBounds(p *source.Predicate) verdict {
	t := e.Type
	low, high := p.Low, p.High
	if p.Op == source.In {
		low = &source.Bound{Value: p.Values[0]}
		high = &source.Bound{Value: p.Values[len(p.Values)-1]}
	}
	wanted := valueset.Interval{Low: low, High: high}
	switch {
	case e.HasMax && wanted.Below(t, e.Max):
		return e.skip(func() string {
			if low.Open {
				return phrase.F("%s: max %s is not above %s", e.Name, e.show(e.Max), e.show(low.Value))
			}
			return phrase.F("%s: max %s is below %s", e.Name, e.show(e.Max), e.show(low.Value))
		})
	case e.HasMin && wanted.Above(t, e.Min):
		return e.skip(func() string {
			if high.Open {
				return phrase.F("%s: min %s is not below %s", e.Name, e.show(e.Min), e.show(high.Value))
			}
			return phrase.F("%s: min %s is above %s", e.Name, e.show(e.Min), e.show(high.Value))
		})
	case !e.HasMin || !e.HasMax:
		return verdict{}
	case p.Op == source.Between:
		all := e.NoNulls && !wanted.Below(t, e.Min) && !wanted.Above(t, e.Max)
		return e.read(all, func() string {
			return phrase.F("%s ranges from %s to %s, so some rows may match the filter", e.Name, e.show(e.Min), e.show(e.Max))
		})
	}
	return e.testList(p.Values)
}

// testList judges a list of values, where both the minimum and the maximum are known.
func (e *evidence) testList(values []types.Value) verdict {
	candidates := e.within(values)
	if len(candidates) == 0 {
		return e.skip(func() string {
			return phrase.F("%s ranges from %s to %s, which includes none of the filter's values", e.Name, e.show(e.Min), e.show(e.Max))
		})
	}
	return e.read(e.NoNulls && e.Type.Compare(e.Min, e.Max) == 0, func() string {
		value := e.show(candidates[0])
		if e.by == Hidden {
			return phrase.F("%s ranges from %s to %s, which includes %s", e.Name, e.show(e.Min), e.show(e.Max), value)
		}
		return phrase.F("%s ranges from %s to %s, so this group may contain %s", e.Name, e.show(e.Min), e.show(e.Max), value)
	})
}

// within returns those of some ascending values that the bounds allow.
func (e *evidence) within(values []types.Value) []types.Value {
	if e.HasMin {
		first, _ := slices.BinarySearchFunc(values, e.Min, e.Type.Compare)
		values = values[first:]
	}
	if e.HasMax && (e.NoNaN || !e.Type.IsFloat()) {
		end, found := slices.BinarySearchFunc(values, e.Max, e.Type.Compare)
		if found {
			end++
		}
		values = values[:end]
	}
	return values
}

func (e *evidence) skip(why func() string) verdict {
	return e.withOrigin(verdict{skip: true, why: why})
}

// read is the verdict where some rows may match. all says that every row does.
func (e *evidence) read(all bool, why func() string) verdict {
	return e.withOrigin(verdict{all: all, why: why})
}

// allOrNone is the verdict where either every row matches, or none does.
func (e *evidence) allOrNone(all bool, why func() string) verdict {
	return e.withOrigin(verdict{skip: !all, all: all, why: why})
}

// withOrigin notes in a verdict where its evidence comes from.
func (e *evidence) withOrigin(v verdict) verdict {
	v.by = e.by
	why := v.why
	switch {
	case e.folder == "":
	case e.by == Hidden:
		v.why = func() string { return phrase.F("in folder %s, %s", e.folder, why()) }
	case v.skip:
		v.why = func() string { return phrase.F("folder %s does not meet the filter on %s", e.folder, e.Name) }
	default:
		v.why = func() string { return phrase.F("folder %s meets the filter on %s", e.folder, e.Name) }
	}
	return v
}

func (e *evidence) show(v types.Value) string {
	const longest = 48
	text := []rune(e.Type.Format(v))
	if len(text) > longest {
		text = append(text[:longest], '…')
	}
	if e.Type.Lane() == types.BytesLane {
		return "'" + string(text) + "'"
	}
	return string(text)
}
