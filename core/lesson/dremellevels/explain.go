package dremellevels

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// explain reads an entry's two levels against its column's path, as a reader must: the records are not consulted.
func (e *LevelEntry) explain(path []PathStep) {
	var counted []string
	for _, step := range path {
		if step.Def > e.Def {
			break
		}
		e.Present++
		if step.Def > len(counted) {
			counted = append(counted, step.Name)
		}
	}
	e.WhyDef = e.whyDef(path, strings.Join(counted, ", "))
	firstAt := func(rep int) int { return slices.IndexFunc(path, func(step PathStep) bool { return step.Rep == rep }) }
	e.Repeats = firstAt(e.Rep)
	switch e.Rep {
	case 0:
		e.Repeats = -1
		e.WhyRep = phrase.F("It is this column's first entry in record %d.", e.Record)
	case 1:
		e.WhyRep = phrase.F("It starts another %s in the same record, and that is repeated field 1 on the path.", path[e.Repeats].Name)
	default:
		e.WhyRep = phrase.F("It starts another %s in the same %s, and that is repeated field %d on the path.",
			path[e.Repeats].Name, path[firstAt(e.Rep-1)].Name, e.Rep)
	}
}

func (e *LevelEntry) whyDef(path []PathStep, counted string) string {
	switch {
	case e.Present == len(path) && e.Def == 0:
		return phrase.T("Nothing on the path can be missing, so there is always a value.")
	case e.Present == len(path):
		return phrase.F("Every field on the path that could be missing is here (%s), so there is a value.", counted)
	case e.Def == 0:
		return phrase.F("There is no %s, the first field on the path that can be missing.", path[e.Present].Name)
	}
	return phrase.F("The level counts the fields that could be missing but are here (%s). There is no %s.", counted, path[e.Present].Name)
}
