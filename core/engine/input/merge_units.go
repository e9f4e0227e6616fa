package input

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// unitDigits is how many fraction digits lie between one unit of time and the next.
const unitDigits = 3

// mergeTimestamps returns the finest of the parts' units that reaches every date. Nanoseconds reach only 1677 to 2262.
func (m *merger) mergeTimestamps(parts []part) types.Type {
	merged := types.Type{Kind: types.Timestamp, Scale: unitDigits}
	for _, p := range parts {
		merged.Scale = max(merged.Scale, p.t.Scale)
		merged.UTC = merged.UTC || p.t.UTC
	}
	for merged.Scale > unitDigits && !canCount(parts, merged, types.Type.PerDay) {
		merged.Scale -= unitDigits
	}
	m.cautionIfCut(parts, merged, types.Type.PerDay)
	return merged
}

// mergeDurations returns the finest of the parts' units that reaches every duration.
func (m *merger) mergeDurations(parts []part) (types.Type, error) {
	finest := slices.MaxFunc(parts, func(a, b part) int { return int(a.t.Unit) - int(b.t.Unit) })
	merged := finest.t
	if plain := slices.IndexFunc(parts, func(p part) bool { return p.t.Unit == types.NoUnit }); plain >= 0 {
		problem := phrase.F("column %q has %s in %s, and %s with no unit of time in %s",
			m.column, merged, finest.Path, parts[plain].t, parts[plain].Path)
		if !parts[plain].t.IsInteger() {
			return merged, m.ask(problem, parts)
		}
		return merged, m.ask(problem, parts, merged)
	}
	perSecond := func(t types.Type) int64 { return kernels.Pow10[t.Unit.Digits()] }
	for merged.Unit > types.Seconds && !canCount(parts, merged, perSecond) {
		merged.Unit--
	}
	m.cautionIfCut(parts, merged, perSecond)
	return merged, nil
}

// canCount reports whether 64 bits hold every value in the unit of a type. rate says how many of a type's unit make a fixed time.
func canCount(parts []part, t types.Type, rate func(types.Type) int64) bool {
	return allHold(parts, func(p part) bool {
		factor := rate(t) / rate(p.t)
		return factor <= 1 || p.everyInRange(func(v types.Value) bool {
			return isInfinite(p.t, v) || v.Int >= math.MinInt64/factor && v.Int <= math.MaxInt64/factor
		})
	})
}

func isInfinite(t types.Type, v types.Value) bool { return t.HasDate() && t.InfinitySign(v.Int) != 0 }

// cautionIfCut tells of a file whose values have digits that the merged type has no room for.
func (m *merger) cautionIfCut(parts []part, merged types.Type, rate func(types.Type) int64) {
	for _, p := range parts {
		divisor := rate(p.t) / rate(merged)
		if divisor > 1 && !p.every(func(v types.Value) bool { return isInfinite(p.t, v) || v.Int%divisor == 0 }) {
			m.survey.Caution(phrase.F("Column %s", m.column), phrase.F(
				"the last digits of the seconds in %s are cut, since other files have values that %s doesn't reach; %s keeps every digit",
				p.Path, p.t, m.typeChoice(m.column, types.Of(types.Text))))
			return
		}
	}
}
