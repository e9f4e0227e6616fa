package accidents

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sample"
)

// Checks lists the gate, and then the checks that look across the readings it wrote.
var Checks = []string{"schema", "unique", "count", "range"}

// mostUsage is the most m3 that the range check believes of one meter in one month.
const mostUsage = 1000

// Alarm is what one check found.
type Alarm struct {
	Check   string `json:"check"`
	Finding string `json:"finding"`
}

func alarms(written []sample.Reading, rejected int) []Alarm {
	// reported has a bit for each period in which a meter did.
	reported := map[string]uint{}
	perPeriod := make([]int, len(sample.Periods))
	repeats := 0
	for i := range written {
		r := &written[i]
		p := slices.Index(sample.Periods, r.Period)
		if before := reported[r.Subscriber]; before&(1<<p) != 0 {
			repeats++
		} else {
			reported[r.Subscriber] = before | 1<<p
			perPeriod[p]++
		}
	}
	implausible := 0
	for _, use := range sample.Uses(written) {
		if use.M3 < 0 || use.M3 > mostUsage {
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
	if fewest := slices.Min(perPeriod); fewest < len(reported) {
		period := sample.Periods[slices.Index(perPeriod, fewest)]
		found = append(found, Alarm{"count", phrase.F("%s has readings from %s of %s meters", period, phrase.Count(fewest), phrase.Count(len(reported)))})
	}
	if implausible > 0 {
		found = append(found, Alarm{"range", phrase.F("%s readings run backwards, or grow by more than %s m3", phrase.Count(implausible), phrase.Count(mostUsage))})
	}
	return found
}

// Judge names the accidents that the gate or an added check notices, and sums that up.
func Judge(deliveries []Delivery, added []string) (caught []string, summary string) {
	caught = []string{}
	rejected, recoverable := 0, 0
	for _, d := range deliveries {
		if slices.ContainsFunc(d.Alarms, func(a Alarm) bool { return a.Check == Checks[0] || slices.Contains(added, a.Check) }) {
			caught = append(caught, d.Name)
		}
		rejected, recoverable = rejected+d.Rejected, recoverable+d.Recoverable
	}
	if len(added) > 0 {
		return caught, phrase.F("With the added checks, %d of %d accidents are caught.", len(caught), len(deliveries)-1)
	}
	return caught, phrase.F("The gate catches %d of %d accidents. Of the %s readings that it rejects, %s still hold their measurement.",
		len(caught), len(deliveries)-1, phrase.Count(rejected), phrase.Count(recoverable))
}
