package orc

import (
	"time"

	"github.com/scanlab/scanlab/core/engine/format/javazone"
	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// clock converts an instant to the time that the writer's wall clock and calendar showed. All its times are in seconds.
type clock struct {
	zone   string
	offset func(instant int64) int64 // From UTC; nil for UTC itself.
	start  int64                     // The offset when 2015 began in the zone.
	hybrid bool
}

// clockOf returns the clock of the file's writer in a time zone. The oldest files name none, and are read as UTC.
func (f *file) clockOf(name string) (clock, error) {
	c := clock{zone: name, hybrid: f.isHybrid()}
	if name == "" || name == "GMT" || name == "UTC" || name == "Etc/UTC" {
		return c, nil
	}
	zone, offset, err := f.loadZone(name)
	if err != nil {
		return clock{}, phrase.Errorf("the ORC file's timestamps were written in the time zone %q, "+
			"whose rules are not known here; write it in UTC", name)
	}
	_, start := time.Date(2015, 1, 1, 0, 0, 0, 0, zone).Zone()
	c.offset, c.start = offset, int64(start)
	return c, nil
}

// loadZone returns the rules that the file's writer had for a zone. Only ORC Java departs from the time zone database.
func (f *file) loadZone(name string) (*time.Location, func(instant int64) int64, error) {
	zone, err := javazone.Load(name)
	if err != nil {
		return nil, nil, err
	}
	if f.writer == javaWriter {
		return zone, javazone.Offsets(zone), nil
	}
	if own, err := time.LoadLocation(name); err == nil {
		zone = own
	}
	return zone, func(instant int64) int64 {
		_, offset := time.Unix(instant, 0).In(zone).Zone()
		return int64(offset)
	}, nil
}

func (c *clock) wallTime(instant int64) int64 {
	wall := instant
	if c.offset != nil {
		wall += c.offset(instant)
	}
	if c.hybrid {
		return julian.Timestamp(wall, secondsPerDay)
	}
	return wall
}
