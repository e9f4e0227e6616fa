package codecs

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// The bandwidths that a ranking covers, in bytes a second.
const (
	MinBandwidth = 1e5
	MaxBandwidth = 1e10
)

// Jobs lists what can be ranked: a read, a write, or one of each.
var Jobs = []string{"read", "write", "both"}

// Ranking says which codec finishes a job first. It is modelled from measured
// trials: the bytes cross the link and the codec works, one after the other.
type Ranking struct {
	// Totals follows the trials, at the bandwidth that was asked for.
	Totals []Total `json:"totals"`
	Winner string  `json:"winner"`
	// Reigns lists the winners from the slowest link to the fastest.
	Reigns  []Reign `json:"reigns"`
	Summary string  `json:"summary"`
}

// Total is a job's time with one codec, in milliseconds.
type Total struct {
	Codec    string  `json:"codec"`
	Work     float64 `json:"work"`
	Transfer float64 `json:"transfer"`
	Total    float64 `json:"total"`
}

// Reign is the bandwidths, in bytes a second, at which one codec is fastest.
type Reign struct {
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

// Rank takes at least one trial, a job from Jobs and a bandwidth above 0.
func Rank(trials []Trial, job string, bandwidth float64) *Ranking {
	r, costs := &Ranking{}, make([]cost, len(trials))
	for i, t := range trials {
		c := cost{t.Codec, t.Read.Median, float64(t.Bytes)}
		switch job {
		case "write":
			c.work = t.Write.Median
		case "both":
			c.work, c.bytes = c.work+t.Write.Median, 2*c.bytes
		}
		transfer := 1000 * c.bytes / bandwidth
		costs[i], r.Totals = c, append(r.Totals, Total{t.Codec, c.work, transfer, c.work + transfer})
	}
	r.Reigns = reigns(costs)
	at := slices.IndexFunc(r.Reigns, func(reign Reign) bool { return reign.To == 0 || bandwidth < reign.To })
	r.Winner, r.Summary = r.Reigns[at].Codec, summary(r.Reigns[at:], bandwidth)
	return r
}

// reigns starts from the smallest output, which wins on a slow enough link, and
// hands over each time to the first codec with less work that catches up.
func reigns(costs []cost) (list []Reign) {
	best := slices.MinFunc(costs, func(a, b cost) int { return cmp.Or(cmp.Compare(a.bytes, b.bytes), cmp.Compare(a.work, b.work)) })
	for from := 0.0; ; {
		reign, next := Reign{Codec: best.codec, From: from}, best
		for _, c := range costs {
			if c.work >= best.work {
				continue
			}
			if meet := 1000 * (c.bytes - best.bytes) / (best.work - c.work); next == best || meet < reign.To || meet == reign.To && c.work < next.work {
				reign.To, next = meet, c
			}
		}
		list = append(list, reign)
		if next == best {
			return list
		}
		from, best = reign.To, next
	}
}

func summary(reigns []Reign, bandwidth float64) string {
	speed := func(bandwidth float64) string { return phrase.Bytes(int64(min(bandwidth, 1e18))) + "/s" }
	name := func(reign Reign) string {
		if reign.Codec == "none" {
			return phrase.T("no codec at all")
		}
		return reign.Codec
	}
	if len(reigns) == 1 {
		return phrase.F("At %s, and on any faster link, the quickest is %s.", speed(bandwidth), name(reigns[0]))
	}
	return phrase.F("At %s the quickest is %s. From %s up, it is %s.", speed(bandwidth), name(reigns[0]), speed(reigns[0].To), name(reigns[1]))
}
