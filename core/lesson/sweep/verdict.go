package sweep

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/internal/partition"
)

// labelOf names a layout as the cell model sees it.
func labelOf(spec *layout.Spec) string {
	keys := strings.Join(partition.Keys(spec), ", ")
	label := phrase.T("Rows, one file")
	switch {
	case spec.Format.Columnar && keys != "":
		label = phrase.F("Columns, by %s", keys)
	case spec.Format.Columnar && spec.FileRows > 0:
		label = phrase.T("Columns, several files")
	case spec.Format.Columnar:
		label = phrase.T("Columns, one file")
	case keys != "":
		label = phrase.F("Rows, by %s", keys)
	case spec.FileRows > 0:
		label = phrase.T("Rows, several files")
	}
	rest := *spec
	rest.Partition = nil
	if !slices.Contains([]string{"csv", "parquet"}, rest.String()) {
		label += " (" + rest.String() + ")"
	}
	return label
}

// verdict says which layout wins at the chosen constant, and how far that can be trusted.
func (r Ranking) verdict(layouts []Layout, constant float64) string {
	var winners []string
	for _, i := range r.Winners {
		winners = append(winners, phrase.F("“%s”", layouts[i].Label))
	}
	at := strconv.FormatFloat(constant, 'f', -1, 64)
	if constant == float64(int64(constant)) {
		at = phrase.Count(int64(constant))
	}
	if len(winners) > 1 {
		return phrase.F("At a constant of %s there is a tie: %s.", at, strings.Join(winners, phrase.T(", ")))
	}
	s := r.Stretches[slices.IndexFunc(r.Stretches, func(s Stretch) bool { return s.Winners[0] == r.Winners[0] })]
	switch {
	case len(r.Stretches) == 1:
		return phrase.F("%s is cheapest, whatever the constant.", winners[0])
	case s.To == nil:
		return phrase.F("At a constant of %s, %s is cheapest, but only because the constant is above %s.", at, winners[0], s.From.text())
	case s.From.Value == 0:
		return phrase.F("At a constant of %s, %s is cheapest, but only while the constant stays below %s.", at, winners[0], s.To.text())
	}
	return phrase.F("At a constant of %s, %s is cheapest, but only for constants from %s to %s.",
		at, winners[0], s.From.text(), s.To.text())
}

func (p Point) text() string {
	if strings.Contains(p.Exact, "/") {
		return phrase.F("%s (about %.2f)", p.Exact, p.Value)
	}
	return phrase.Count(int64(p.Value))
}
