package javazone

import (
	"testing"
	"time"
)

// The offsets are those that java.util.TimeZone gives in OpenJDK 17.
func TestOffsetsAreJavas(t *testing.T) {
	for _, c := range []struct {
		zone, instant string
		want          time.Duration
	}{
		{"America/Los_Angeles", "1753-01-01T00:00:00Z", -8 * time.Hour},
		{"Asia/Shanghai", "1899-12-31T23:59:59Z", 8 * time.Hour},
		{"Asia/Shanghai", "1900-01-01T00:00:00Z", 8*time.Hour + 5*time.Minute + 43*time.Second},
		{"Australia/Sydney", "1800-01-01T00:00:00Z", 10 * time.Hour},
		{"Europe/Dublin", "1800-07-01T00:00:00Z", 0},
		{"Europe/Stockholm", "1943-07-01T00:00:00Z", 2 * time.Hour},
		{"Africa/Casablanca", "2024-07-01T00:00:00Z", time.Hour},
		{"Africa/Casablanca", "9999-07-01T00:00:00Z", 0},
		{"PST", "9999-07-01T00:00:00Z", -7 * time.Hour},
		{"IST", "2024-07-01T00:00:00Z", 330 * time.Minute},
		{"EST", "2024-07-01T00:00:00Z", -5 * time.Hour},
		{"GMT+8", "2024-07-01T00:00:00Z", 8 * time.Hour},
		{"GMT-3:30", "2024-07-01T00:00:00Z", -210 * time.Minute},
		{"GMT+0545", "1800-07-01T00:00:00Z", 345 * time.Minute},
		{"Etc/GMT+8", "2024-07-01T00:00:00Z", -8 * time.Hour},
	} {
		zone, err := Load(c.zone)
		if err != nil {
			t.Fatalf("%s: %v", c.zone, err)
		}
		instant, _ := time.Parse(time.RFC3339, c.instant)
		if got := time.Duration(Offsets(zone)(instant.Unix())) * time.Second; got != c.want {
			t.Errorf("%s at %s has the offset %s, want %s", c.zone, c.instant, got, c.want)
		}
	}
}

func TestAnUnknownZoneIsNotTakenForAnother(t *testing.T) {
	for _, name := range []string{"Nowhere/Town", "Local", "GMT+", "GMT+99"} {
		if zone, err := Load(name); err == nil {
			t.Errorf("%s was read as %s", name, zone)
		}
	}
}
