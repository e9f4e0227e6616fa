// Package accidents breaks one month of the meter readings in six ways, and
// follows each delivery through the schema gate and the pipeline to the sum of m3.
package accidents

import (
	"strconv"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sample"
)

// accident says what arrives in place of a reading of the month that it hits.
type accident struct {
	name, story string
	hits        func(sample.Reading) bool
	deliver     func(sample.Reading) []string
}

func catalogue() []accident {
	every := func(sample.Reading) bool { return true }
	lost := func(sample.Reading) []string { return nil }
	upTo := func(last string) func(sample.Reading) bool {
		return func(r sample.Reading) bool { return r.Subscriber <= last }
	}
	return []accident{
		{"none", phrase.T("Every reading arrives intact."), func(sample.Reading) bool { return false }, lost},
		{"late_arrival", phrase.T("The readings of A001 to A040 have not arrived."), upTo("A040"), lost},
		{"duplicated", phrase.T("The readings of A001 to A060 arrive twice."), upTo("A060"), func(r sample.Reading) []string {
			return []string{intact(r), intact(r)}
		}},
		{"schema_changed", phrase.T("The field index is renamed index_value."), every, func(r sample.Reading) []string {
			return []string{line(r, "index_value", digits(r.Index))}
		}},
		{"unit_changed", phrase.T("The index is in litres, but the unit still says m3."), every, func(r sample.Reading) []string {
			return []string{line(r, "index", digits(r.Index*1000))}
		}},
		{"missing_partition", phrase.T("The whole north region is missing."), func(r sample.Reading) bool { return r.Region == "north" }, lost},
		{"type_drift", phrase.T("The index arrives as text."), every, func(r sample.Reading) []string {
			return []string{line(r, "index", `"`+digits(r.Index)+`"`)}
		}},
	}
}

func digits(n int64) string { return strconv.FormatInt(n, 10) }

func intact(r sample.Reading) string { return line(r, "index", digits(r.Index)) }

// line needs no escaping: the sample's text is letters, digits and hyphens.
func line(r sample.Reading, indexName, index string) string {
	return `{"subscriber":"` + r.Subscriber + `","period":"` + r.Period + `","region":"` + r.Region + `","type":"` + r.Type +
		`","` + indexName + `":` + index + `,"unit":"` + r.Unit + `"}`
}
