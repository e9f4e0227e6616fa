// Package stopwatch times work the same way for every lesson.
package stopwatch

import (
	"slices"
	"time"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

const (
	// shortestRun is 20 steps of the clock that Chromium gives a page.
	shortestRun = 2 * time.Millisecond
	mostRuns    = 25
)

// Timing is how long one piece of work took, in milliseconds. It is measured.
type Timing struct {
	Median  float64 `json:"median"`
	Fastest float64 `json:"fastest"`
	Slowest float64 `json:"slowest"`
}

// Scaled returns the timing multiplied by a factor.
func (t Timing) Scaled(factor float64) Timing {
	return Timing{t.Median * factor, t.Fastest * factor, t.Slowest * factor}
}

// Method is a number of runs, after warm-ups that don't count.
type Method struct {
	warmUps, runs int
	now           func() time.Time
}

// Usual is two warm-ups and seven runs.
var Usual = Method{warmUps: 2, runs: 7, now: time.Now}

// WithRuns returns the method with this many runs; 0 means Usual. One run, for
// a first look, has one warm-up, and any more have two.
func WithRuns(runs int) (Method, error) {
	if runs == 0 {
		return Usual, nil
	}
	if runs < 1 || runs > mostRuns {
		return Method{}, phrase.Errorf("choose from 1 to %d runs", mostRuns)
	}
	return Method{warmUps: min(runs, 2), runs: runs, now: time.Now}, nil
}

// Describe states the method, and warns if these timings vary too much to trust.
func (m Method) Describe(timings ...Timing) string {
	text := phrase.F("Each time is the median of %s after %s, on this device, with the data already in memory. "+
		"Work that takes under 2 ms is repeated within a run, and its time divided.",
		phrase.N(m.runs, "%s timed run", "%s timed runs"), phrase.N(m.warmUps, "%s warm-up", "%s warm-ups"))
	if slices.ContainsFunc(timings, func(t Timing) bool { return t.Median > 1.5*t.Fastest }) {
		return phrase.F("%s Some runs differed widely, so the device may have been busy.", text)
	}
	return text
}

// Time runs work by the method, and stops at its first error.
func (m Method) Time(work func() error) (Timing, error) { return m.TimeWith(func(float64) {}, work) }

// TimeWith is Time for long work: it reports its progress between runs.
func (m Method) TimeWith(progress func(done float64), work func() error) (Timing, error) {
	var times []float64
	for range m.warmUps + m.runs {
		millis, err := m.run(work)
		if err != nil {
			return Timing{}, err
		}
		times = append(times, millis)
		progress(float64(len(times)) / float64(m.warmUps+m.runs))
	}
	times = times[m.warmUps:]
	slices.Sort(times)
	median := (times[(m.runs-1)/2] + times[m.runs/2]) / 2
	return Timing{Median: median, Fastest: times[0], Slowest: times[m.runs-1]}, nil
}

// run repeats work for at least shortestRun, and returns the milliseconds that each repeat took.
func (m Method) run(work func() error) (float64, error) {
	start := m.now()
	var took time.Duration
	repeats := 0
	for took < shortestRun {
		// Reading the clock is slow in a browser, so the repeats double between two readings.
		for range max(1, repeats) {
			if err := work(); err != nil {
				return 0, err
			}
			repeats++
		}
		took = m.now().Sub(start)
	}
	return took.Seconds() * 1000 / float64(repeats), nil
}
