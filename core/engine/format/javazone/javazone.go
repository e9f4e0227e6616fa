// Package javazone reads time zones as Java's java.util.TimeZone does, because Hive and Spark write timestamps by it.
//
// It differs from Go's zones in three ways. It has names of its own, such as PST and GMT+8. It gives one history
// to places whose clocks have agreed since 1970. And before 1900 it gives a zone today's standard offset,
// where Go gives the local mean time.
package javazone

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/scanlab/scanlab/core/engine/format/julian"
)

// rulesEnd is 2100-01-01 00:00:00 UTC. From then on, a zone that has no yearly rule is at its raw offset again.
const rulesEnd = 4_102_444_800

// winterOffsets has the zones whose clocks go back from their standard time. Java takes that lower offset as the raw one.
var winterOffsets = map[string]int{"Africa/Casablanca": 0, "Africa/El_Aaiun": 0, "Africa/Windhoek": 3600}

var errUnknown = errors.New("unknown time zone")

// Load returns the zone that Java knows by a name: one of the database, a three-letter one, or an offset such as GMT+8.
func Load(name string) (*time.Location, error) {
	if long, ok := shortNames[name]; ok {
		name = long
	}
	if offset, ok := parseOffset(name); ok {
		return time.FixedZone(name, offset), nil
	}
	switch name {
	case "GMT", "UTC", "UT", "Z":
		return time.UTC, nil
	case "Local": // Go would take this machine's zone.
		return nil, errUnknown
	}
	for main, others := range merged {
		if slices.Contains(others, name) {
			return time.LoadLocation(main)
		}
	}
	return time.LoadLocation(name)
}

// LoadWithRawOffset returns the results of Load and RawOffset.
func LoadWithRawOffset(name string) (*time.Location, int, error) {
	zone, err := Load(name)
	if err != nil {
		return nil, 0, err
	}
	return zone, RawOffset(zone), nil
}

// parseOffset returns the seconds of an offset such as GMT+8, UTC-0330 or +05:30.
func parseOffset(name string) (seconds int, ok bool) {
	for _, prefix := range []string{"GMT", "UTC", "UT"} {
		name = strings.TrimPrefix(name, prefix)
	}
	hours, _, _ := strings.Cut(name, ":")
	if len(hours) == len("+8") || len(hours) == len("+830") {
		name = name[:1] + "0" + name[1:]
	}
	for _, layout := range []string{"-07", "-0700", "-07:00", "-07:00:00"} {
		if t, err := time.Parse(layout, name); err == nil {
			_, seconds = t.Zone()
			return seconds, true
		}
	}
	return 0, false
}

// RawOffset returns a zone's standard offset from UTC by its latest rules, in seconds.
func RawOffset(zone *time.Location) int {
	if offset, ok := winterOffsets[zone.String()]; ok {
		return offset
	}
	// In a year past all planned changes, one of these two days has no summer time.
	const year = 2200
	_, january := time.Date(year, time.January, 15, 0, 0, 0, 0, zone).Zone()
	_, july := time.Date(year, time.July, 15, 0, 0, 0, 0, zone).Zone()
	return min(january, july)
}

// Offsets returns a function that gives a zone's offset from UTC at an instant, as Java has it. Both are in seconds.
func Offsets(zone *time.Location) func(instant int64) int64 {
	raw := int64(RawOffset(zone))
	_, rulesDoEnd := winterOffsets[zone.String()]
	return func(instant int64) int64 {
		if instant < julian.ZoneRulesStart || rulesDoEnd && instant >= rulesEnd {
			return raw
		}
		_, offset := time.Unix(instant, 0).In(zone).Zone()
		return int64(offset)
	}
}
