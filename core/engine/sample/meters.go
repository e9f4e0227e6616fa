package sample

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Reading is what a water meter showed at the end of a month. Empty text is a missing field.
type Reading struct {
	Subscriber, Period, Region, Type string
	Index                            int64
	Unit                             string
}

const (
	metersSeed  = 20260218
	subscribers = 200
)

// Periods lists the months in which meters are read.
var Periods = []string{
	"2026-01", "2026-02", "2026-03", "2026-04", "2026-05", "2026-06",
	"2026-07", "2026-08", "2026-09", "2026-10", "2026-11", "2026-12",
}

var (
	regions     = []string{"east", "west", "north", "south", "central"}
	meterTypes  = []string{"residential", "commercial"}
	usageSchema = types.Schema{
		field("subscriber", types.Text),
		field("period", types.Text),
		field("region", types.Text),
		field("type", types.Text),
		field("index", types.Int64),
		field("unit", types.Text),
		field("m3", types.Int64),
	}
)

// Readings returns the 2,400 raw readings, by subscriber and then by period.
func Readings() []Reading {
	readings := make([]Reading, 0, subscribers*len(Periods))
	for i := range subscribers {
		draw := seeded(metersSeed + 37*i)
		r := Reading{Subscriber: fmt.Sprintf("A%03d", i+1), Unit: "m3"}
		r.Region = regions[draw.below(len(regions))]
		r.Type = meterTypes[draw.below(len(meterTypes))]
		r.Index = int64(10000 + draw.below(60000))
		for p, period := range Periods {
			growth := seeded(metersSeed + 101*i + 7*p)
			r.Period = period
			r.Index += int64(4 + growth.below(46))
			readings = append(readings, r)
		}
	}
	return readings
}

// Use is a reading, with the water used since the period before.
type Use struct {
	*Reading
	M3 int64
}

// Uses is the pipeline whose output is the meters sample. It drops readings
// that lack a required field and repeats of a subscriber's period, and adds m3:
// the index minus that of the period before. A reading with none before it is left out.
func Uses(readings []Reading) []Use {
	years := map[string][]*Reading{}
	for i := range readings {
		r := &readings[i]
		p := slices.Index(Periods, r.Period)
		if p < 0 || r.Subscriber == "" || r.Region == "" || r.Unit == "" {
			continue
		}
		year := years[r.Subscriber]
		if year == nil {
			year = make([]*Reading, len(Periods))
			years[r.Subscriber] = year
		}
		year[p] = cmp.Or(year[p], r)
	}
	uses := make([]Use, 0, len(readings))
	for _, subscriber := range slices.Sorted(maps.Keys(years)) {
		year := years[subscriber]
		for p, r := range year {
			if p > 0 && r != nil && year[p-1] != nil {
				uses = append(uses, Use{r, r.Index - year[p-1].Index})
			}
		}
	}
	return uses
}

func meters() (*table.Table, error) {
	columns := make([]*vector.Vector, len(usageSchema))
	for c, f := range usageSchema {
		columns[c] = vector.Of(f.Type)
	}
	for _, u := range Uses(Readings()) {
		for c, value := range [...]types.Value{
			{Bytes: u.Subscriber}, {Bytes: u.Period}, {Bytes: u.Region}, {Bytes: u.Type}, {Int: u.Index}, {Bytes: u.Unit}, {Int: u.M3},
		} {
			columns[c].Append(value)
		}
	}
	return table.New(usageSchema, columns...)
}
