package gate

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

// accidents lists the six accidents, after the delivery that has none.
func accidents() []accident {
	every := func(sample.Reading) bool { return true }
	lost := func(sample.Reading) []string { return nil }
	upTo := func(last string) func(sample.Reading) bool {
		return func(r sample.Reading) bool { return r.Subscriber <= last }
	}
	return []accident{{
		name:  "none",
		story: phrase.T("Every reading arrives intact."),
		hits:  func(sample.Reading) bool { return false },
	}, {
		name:    "late_arrival",
		story:   phrase.T("The readings of A001 to A040 have not arrived."),
		hits:    upTo("A040"),
		deliver: lost,
	}, {
		name:    "duplicated",
		story:   phrase.T("The readings of A001 to A060 arrive twice."),
		hits:    upTo("A060"),
		deliver: func(r sample.Reading) []string { return []string{intact(r), intact(r)} },
	}, {
		name:    "schema_changed",
		story:   phrase.T("The field index is renamed index_value."),
		hits:    every,
		deliver: func(r sample.Reading) []string { return []string{line(r, "index_value", digits(r.Index))} },
	}, {
		name:    "unit_changed",
		story:   phrase.T("The index is in litres, but the unit still says m3."),
		hits:    every,
		deliver: func(r sample.Reading) []string { return []string{line(r, "index", digits(r.Index*1000))} },
	}, {
		name:    "missing_partition",
		story:   phrase.T("The whole north region is missing."),
		hits:    func(r sample.Reading) bool { return r.Region == "north" },
		deliver: lost,
	}, {
		name:    "type_drift",
		story:   phrase.T("The index arrives as text."),
		hits:    every,
		deliver: func(r sample.Reading) []string { return []string{line(r, "index", `"`+digits(r.Index)+`"`)} },
	}}
}

func digits(n int64) string { return strconv.FormatInt(n, 10) }

func intact(r sample.Reading) string { return line(r, "index", digits(r.Index)) }

// line needs no escaping: the sample's text is letters, digits and hyphens.
func line(r sample.Reading, indexName, index string) string {
	return `{"subscriber":"` + r.Subscriber + `","period":"` + r.Period + `","region":"` + r.Region + `","type":"` + r.Type +
		`","` + indexName + `":` + index + `,"unit":"` + r.Unit + `"}`
}
