package codecs

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Ranking says which codec finishes a job first. It is modelled from measured
// trials: the bytes cross the link and the codec works, one after the other.
type Ranking struct {
	// Totals follows the trials, at the bandwidth that was asked for.
	Totals []Total `json:"totals"`
	Winner string  `json:"winner"`
	// Ranges lists the winners from the slowest link to the fastest.
	Ranges  []WinningRange `json:"reigns"`
	Summary string         `json:"summary"`
}

// Total is a job's time with one codec, in milliseconds.
type Total struct {
	Codec    string  `json:"codec"`
	Work     float64 `json:"work"`
	Transfer float64 `json:"transfer"`
	Total    float64 `json:"total"`
}

// WinningRange is the bandwidths, in bytes per second, at which one codec is fastest.
type WinningRange struct {
	Codec string  `json:"codec"`
	From  float64 `json:"from"`
	// To is absent for the last, which has no end.
	To float64 `json:"to,omitempty"`
}

// cost is a job's milliseconds of work, and the bytes that it moves.
type cost struct {
	codec       string
	work, bytes float64
}

// job gives the cost of one use of a codec.
type job func(Trial) cost

var jobs = map[string]job{
	"read":  func(t Trial) cost { return cost{t.Codec, t.Read.Median, float64(t.Bytes)} },
	"write": func(t Trial) cost { return cost{t.Codec, t.Write.Median, float64(t.Bytes)} },
	"both":  func(t Trial) cost { return cost{t.Codec, t.Read.Median + t.Write.Median, 2 * float64(t.Bytes)} },
}

// rank takes at least one trial, and a bandwidth above 0.
func rank(trials []Trial, costOf job, bandwidth float64) *Ranking {
	r := &Ranking{}
	var costs []cost
	for _, t := range trials {
		c := costOf(t)
		costs = append(costs, c)
		transfer := 1000 * c.bytes / bandwidth
		r.Totals = append(r.Totals, Total{Codec: t.Codec, Work: c.work, Transfer: transfer, Total: c.work + transfer})
	}
	r.Ranges = winningRanges(costs)
	at := slices.IndexFunc(r.Ranges, func(w WinningRange) bool { return w.To == 0 || bandwidth < w.To })
	r.Winner = r.Ranges[at].Codec
	r.Summary = summary(r.Ranges[at:], bandwidth)
	return r
}

// winningRanges starts with the smallest output, which wins on a slow enough link, and follows the winners upwards.
func winningRanges(costs []cost) (list []WinningRange) {
	best := slices.MinFunc(costs, func(a, b cost) int { return cmp.Or(cmp.Compare(a.bytes, b.bytes), cmp.Compare(a.work, b.work)) })
	from := 0.0
	for {
		lessWork := slices.DeleteFunc(slices.Clone(costs), func(c cost) bool { return c.work >= best.work })
		if len(lessWork) == 0 {
			return append(list, WinningRange{Codec: best.codec, From: from})
		}
		next := slices.MinFunc(lessWork, func(a, b cost) int {
			return cmp.Or(cmp.Compare(breakEven(best, a), breakEven(best, b)), cmp.Compare(a.work, b.work))
		})
		to := breakEven(best, next)
		list = append(list, WinningRange{Codec: best.codec, From: from, To: to})
		from = to
		best = next
	}
}

// breakEven returns the bandwidth at which a codec with less work catches up with a smaller one.
func breakEven(smaller, faster cost) float64 {
	return 1000 * (faster.bytes - smaller.bytes) / (smaller.work - faster.work)
}

// summary takes the range that holds the bandwidth, and those after it.
func summary(ranges []WinningRange, bandwidth float64) string {
	speed := func(bandwidth float64) string { return phrase.Bytes(int64(min(bandwidth, 1e18))) + "/s" }
	name := func(w WinningRange) string {
		if w.Codec == "none" {
			return phrase.T("no codec at all")
		}
		return w.Codec
	}
	now := ranges[0]
	if len(ranges) == 1 {
		return phrase.F("At %s, and on any faster link, the quickest is %s.", speed(bandwidth), name(now))
	}
	return phrase.F("At %s the quickest is %s. From %s up, it is %s.", speed(bandwidth), name(now), speed(now.To), name(ranges[1]))
}
