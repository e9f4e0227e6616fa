package scan

import (
	"math"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// verdict says whether a unit may hold a matching row. Folders, files, row
// groups and pages are all judged by the functions in this file.
type verdict struct {
	skip bool
	all  bool // Every row is known to lie within the bounds, so a closer look can skip nothing.
	by   Mechanism
	// why is nil where nothing is known. It is a function because few reasons are ever shown.
	why func() string
}

// usable drops the parts of a predicate that can't rule out any unit. With none left, it gives an empty AND.
func usable(p source.Predicate) source.Predicate {
	always := func(p source.Predicate) bool { return p.Op == source.And && len(p.Terms) == 0 }
	terms := make([]source.Predicate, len(p.Terms))
	for i, term := range p.Terms {
		terms[i] = usable(term)
	}
	if p.Op == source.Opaque || p.Op == source.Or && slices.ContainsFunc(terms, always) {
		return source.Predicate{Op: source.And}
	}
	p.Terms = slices.DeleteFunc(terms, always)
	return p
}

// judge combines the verdicts of a predicate's leaves.
func judge(p *source.Predicate, leaf func(*source.Predicate) verdict) verdict {
	if p.Op != source.And && p.Op != source.Or {
		return leaf(p)
	}
	if p.Op == source.Or && len(p.Terms) == 0 {
		return verdict{skip: true, by: Statistics, why: func() string { return phrase.T("no row can meet the WHERE clause") }}
	}
	// One skip settles an AND, and one possible match settles an OR.
	result := verdict{skip: p.Op == source.Or, all: p.Op == source.And}
	var reasons []func() string
	for i := range p.Terms {
		v := judge(&p.Terms[i], leaf)
		if v.skip != result.skip {
			return v
		}
		result.all, result.by = result.all && v.all, max(result.by, v.by)
		if v.why != nil {
			reasons = append(reasons, v.why)
		}
	}
	if len(reasons) > 0 {
		result.why = func() string { return joinReasons(reasons) }
	}
	return result
}

func joinReasons(reasons []func() string) string {
	const most = 3
	var texts []string
	for _, why := range reasons {
		if len(texts) == most {
			return strings.Join(texts, "; ") + "; …"
		}
		if text := why(); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "; ")
}

// evidence is what is known of one column in one unit.
type evidence struct {
	table.Field
	source.Stats
	by     Mechanism
	folder string // The folder that it comes from, if any.
}

// test judges a leaf by the evidence on its column.
func (e *evidence) test(p *source.Predicate) verdict {
	switch {
	case e.AllNulls:
		return e.say(p.Op != source.IsNull, true, func() string { return phrase.F("%s is null in every row", e.Name) })
	case p.Op == source.IsNull || p.Op == source.NotNull:
		if e.NoNulls {
			return e.say(p.Op == source.IsNull, true, func() string { return phrase.F("%s has no nulls", e.Name) })
		}
		return verdict{}
	case !e.HasMin && !e.HasMax:
		return verdict{}
	}
	v := e.testBounds(p)
	if e.Type.IsFloat() && !e.NoNaN {
		v.all = false
		if v.skip && admitsNaN(e.Type, p) {
			return e.say(false, false, func() string {
				return phrase.F("%s may contain NaN, which sorts above every number but is not counted in the maximum", e.Name)
			})
		}
	}
	return v
}

func admitsNaN(t table.Type, p *source.Predicate) bool {
	if p.Op == source.In {
		return math.IsNaN(p.Values[len(p.Values)-1].Float)
	}
	nan := table.Value{Float: math.NaN()}
	return !below(t, nan, p.Low) && !above(t, nan, p.High)
}

func below(t table.Type, v table.Value, low *source.Bound) bool {
	return low != nil && t.Compare(v, low.Value) < table.Bit[int](low.Open)
}

func above(t table.Type, v table.Value, high *source.Bound) bool {
	return high != nil && t.Compare(v, high.Value) > -table.Bit[int](high.Open)
}

func (e *evidence) testBounds(p *source.Predicate) verdict {
	t := e.Type
	low := p.Low
	high := p.High
	if p.Op == source.In {
		low, high = &source.Bound{Value: p.Values[0]}, &source.Bound{Value: p.Values[len(p.Values)-1]}
	}
	switch {
	case e.HasMax && below(t, e.Max, low):
		return e.say(true, false, func() string {
			if low.Open {
				return phrase.F("%s: max %s is not above %s", e.Name, e.show(e.Max), e.show(low.Value))
			}
			return phrase.F("%s: max %s is below %s", e.Name, e.show(e.Max), e.show(low.Value))
		})
	case e.HasMin && above(t, e.Min, high):
		return e.say(true, false, func() string {
			if high.Open {
				return phrase.F("%s: min %s is not below %s", e.Name, e.show(e.Min), e.show(high.Value))
			}
			return phrase.F("%s: min %s is above %s", e.Name, e.show(e.Min), e.show(high.Value))
		})
	case !e.HasMin || !e.HasMax:
		return verdict{}
	case p.Op == source.Between:
		all := e.NoNulls && !below(t, e.Min, low) && !above(t, e.Max, high)
		return e.say(false, all, func() string {
			return phrase.F("%s ranges from %s to %s, so some rows may match the filter", e.Name, e.show(e.Min), e.show(e.Max))
		})
	}
	candidates := e.within(p.Values)
	if len(candidates) == 0 {
		return e.say(true, false, func() string {
			return phrase.F("%s ranges from %s to %s, which includes none of the filter's values", e.Name, e.show(e.Min), e.show(e.Max))
		})
	}
	return e.say(false, e.NoNulls && t.Compare(e.Min, e.Max) == 0, func() string {
		if e.by == Hidden {
			return phrase.F("%s ranges from %s to %s, which includes %s", e.Name, e.show(e.Min), e.show(e.Max), e.show(candidates[0]))
		}
		return phrase.F("%s ranges from %s to %s, so this group may contain %s", e.Name, e.show(e.Min), e.show(e.Max), e.show(candidates[0]))
	})
}

// within returns those of some ascending values that the bounds allow.
func (e *evidence) within(values []table.Value) []table.Value {
	if e.HasMin {
		first, _ := slices.BinarySearchFunc(values, e.Min, e.Type.Compare)
		values = values[first:]
	}
	if e.HasMax && (e.NoNaN || !e.Type.IsFloat()) {
		last, found := slices.BinarySearchFunc(values, e.Max, e.Type.Compare)
		values = values[:last+table.Bit[int](found)]
	}
	return values
}

func (e *evidence) say(skip, all bool, why func() string) verdict {
	v := verdict{skip: skip, all: all && !skip, by: e.by, why: why}
	switch {
	case e.folder == "":
	case e.by == Hidden:
		v.why = func() string { return phrase.F("in folder %s, %s", e.folder, why()) }
	case skip:
		v.why = func() string { return phrase.F("folder %s does not meet the filter on %s", e.folder, e.Name) }
	default:
		v.why = func() string { return phrase.F("folder %s meets the filter on %s", e.folder, e.Name) }
	}
	return v
}

func (e *evidence) show(v table.Value) string {
	const longest = 48
	text := []rune(e.Type.Format(v))
	if len(text) > longest {
		text = append(text[:longest], '…')
	}
	if e.Type.Lane() == table.BytesLane {
		return "'" + string(text) + "'"
	}
	return string(text)
}
