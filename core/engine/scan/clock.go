package scan

import "time"

var started = time.Now()

// Clock is the time since the program started. In a browser it is cheaper than time.Now, which also reads the date.
func Clock() time.Duration { return time.Since(started) }

// Millis is a duration as results report it, to the microsecond.
func Millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
