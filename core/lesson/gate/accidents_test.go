package gate

import (
	"fmt"
	"slices"
	"testing"
)

func july(t *testing.T) []Delivery {
	t.Helper()
	readings, err := newYear()
	if err != nil {
		t.Fatal(err)
	}
	deliveries, err := readings.deliverAll("2026-07")
	if err != nil {
		t.Fatal(err)
	}
	return deliveries
}

func TestEachAccidentGivesThePublishedCounts(t *testing.T) {
	var got []string
	for _, d := range july(t) {
		var checks []string
		for _, a := range d.Alarms {
			checks = append(checks, a.Check)
		}
		reason := []string{string(d.Reason)}
		got = append(got, fmt.Sprintln(d.Name, d.Arrived, d.Corrupted, d.Rejected, d.Written, d.Recoverable, reason, checks))
	}
	want := []string{
		"none 2400 0 0 2400 0 [] []\n",
		"late_arrival 2360 40 0 2360 0 [] [count]\n",
		"duplicated 2460 60 0 2460 0 [] [unique]\n",
		"schema_changed 2400 200 200 2200 200 [missing_field] [schema count]\n",
		"unit_changed 2400 200 0 2400 0 [] [range]\n",
		"missing_partition 2354 46 0 2354 0 [] [count]\n",
		"type_drift 2400 200 200 2200 200 [wrong_type] [schema count]\n",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTheSumsShowWhatEachAccidentCosts(t *testing.T) {
	const jul, aug = 6, 7
	deliveries := july(t)
	truth := deliveries[0]
	if truth.Sum != 58_454 || truth.Monthly[jul] != 5_340 {
		t.Fatalf("intact sums are %d and %d", truth.Sum, truth.Monthly[jul])
	}
	for _, d := range deliveries[1:] {
		var holds bool
		switch d.Name {
		case "duplicated":
			holds = slices.Equal(d.Monthly, truth.Monthly)
		case "unit_changed": // July's excess and August's deficit cancel.
			holds = d.Sum == truth.Sum && d.Monthly[jul] > 1e9 && d.Monthly[aug] < -1e9
		case "schema_changed", "type_drift":
			holds = d.Sum == truth.Sum-truth.Monthly[jul]-truth.Monthly[aug] && d.RepairedSum == truth.Sum
		default:
			holds = d.Monthly[jul] < truth.Monthly[jul] && d.Monthly[aug] < truth.Monthly[aug] && d.RepairedSum == d.Sum
		}
		if !holds {
			t.Errorf("%s: sum %d, repaired %d, by month %v", d.Name, d.Sum, d.RepairedSum, d.Monthly)
		}
	}
}
