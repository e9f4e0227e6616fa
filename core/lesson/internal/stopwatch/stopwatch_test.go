package stopwatch

import (
	"strings"
	"testing"
	"time"
)

// timed runs the usual method on a clock that each piece of work moves on by the next cost.
func timed(t *testing.T, cost func(call int) time.Duration) (timing Timing, calls int) {
	t.Helper()
	m, err := WithRuns(0)
	var clock time.Time
	m.now = func() time.Time { return clock }
	if err == nil {
		timing, err = m.Time(func() error {
			clock = clock.Add(cost(calls))
			calls++
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return timing, calls
}

func TestTwoWarmUpsAreLeftOutOfTheMedianOfSeven(t *testing.T) {
	costs := []time.Duration{900, 400, 5, 3, 90, 4, 8, 6, 7}
	got, calls := timed(t, func(call int) time.Duration { return costs[call] * time.Millisecond })
	want := Timing{6, 3, 90}
	if got != want || calls != 9 {
		t.Errorf("got %+v from %d calls, want %+v", got, calls, want)
	}
}

func TestShortWorkIsRepeatedAndDivided(t *testing.T) {
	got, calls := timed(t, func(int) time.Duration { return 250 * time.Microsecond })
	if got.Median != 0.25 || calls != 9*8 {
		t.Errorf("got %+v from %d calls", got, calls)
	}
}

func TestScatteredTimesAreFlaggedButOneSlowRunIsNot(t *testing.T) {
	for timing, want := range map[Timing]bool{{10, 9, 80}: false, {10, 4, 11}: true} {
		got := Usual.Describe(timing)
		if strings.Contains(got, "busy") != want {
			t.Errorf("%+v: %s", timing, got)
		}
	}
}

func TestAnAbsurdNumberOfRunsIsRefused(t *testing.T) {
	for _, runs := range []int{-1, mostRuns + 1} {
		if _, err := WithRuns(runs); err == nil {
			t.Errorf("%d runs were accepted", runs)
		}
	}
}
