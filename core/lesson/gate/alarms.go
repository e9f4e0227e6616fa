package gate

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sample"
)

// checkNames lists the gate, and then the checks that look across the readings it wrote.
var checkNames = []string{"schema", "unique", "count", "range"}

// maxUsage is the most m3 that the range check accepts from one meter in one month.
const maxUsage = 1000

// Alarm is what one check found.
type Alarm struct {
	Check   string `json:"check"`
	Finding string `json:"finding"`
}

func alarms(written []sample.Reading, rejected int) []Alarm {
	// For each meter, reported has a bit for each period in which it has a reading.
	reported := map[string]uint{}
	perPeriod := make([]int, len(sample.Periods))
	repeats := 0
	for i := range written {
		r := &written[i]
		p := slices.Index(sample.Periods, r.Period)
		before := reported[r.Subscriber]
		if before&(1<<p) != 0 {
			repeats++
		} else {
			reported[r.Subscriber] = before | 1<<p
			perPeriod[p]++
		}
	}
	implausible := 0
	for _, use := range sample.Uses(written) {
		if use.M3 < 0 || use.M3 > maxUsage {
			implausible++
		}
	}

	found := []Alarm{}
	if rejected > 0 {
		found = append(found, Alarm{"schema", phrase.F("%s readings break the contract", phrase.Count(rejected))})
	}
	if repeats > 0 {
		found = append(found, Alarm{"unique", phrase.F("%s readings repeat a subscriber and period", phrase.Count(repeats))})
	}
	fewest := slices.Min(perPeriod)
	if fewest < len(reported) {
		period := sample.Periods[slices.Index(perPeriod, fewest)]
		finding := phrase.F("%s has readings from %s of %s meters", period, phrase.Count(fewest), phrase.Count(len(reported)))
		found = append(found, Alarm{"count", finding})
	}
	if implausible > 0 {
		finding := phrase.F("%s readings run backwards, or grow by more than %s m3", phrase.Count(implausible), phrase.Count(maxUsage))
		found = append(found, Alarm{"range", finding})
	}
	return found
}

// caughtAccidents names the accidents that the gate or an added check notices, and sums that up.
func caughtAccidents(deliveries []Delivery, added []string) (caught []string, summary string) {
	caught = []string{}
	rejected, recoverable := 0, 0
	for _, d := range deliveries {
		if slices.ContainsFunc(d.Alarms, func(a Alarm) bool { return a.Check == checkNames[0] || slices.Contains(added, a.Check) }) {
			caught = append(caught, d.Name)
		}
		rejected += d.Rejected
		recoverable += d.Recoverable
	}
	if len(added) > 0 {
		return caught, phrase.F("With the added checks, %d of %d accidents are caught.", len(caught), len(deliveries)-1)
	}
	return caught, phrase.F("The gate catches %d of %d accidents. Of the %s readings that it rejects, %s still hold their measurement.",
		len(caught), len(deliveries)-1, phrase.Count(rejected), phrase.Count(recoverable))
}
