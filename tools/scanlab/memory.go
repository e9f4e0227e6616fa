package main

import (
	"runtime"
	"runtime/debug"
)

const (
	// ballastBytes spaces out the garbage collections of a small heap. The collector runs each time the heap doubles, and
	// stops every worker. The ballast is never used, so it takes no real memory.
	ballastBytes = 32 << 20
	// headroom is what the heap may hold beyond a small budget.
	headroom = 64 << 20
)

// limitMemory keeps the process within twice the budget and 100 MB.
func (h *host) limitMemory() {
	// Near the limit, the collector runs more often instead of letting the heap double.
	debug.SetMemoryLimit(ballastBytes + h.budget + max(h.budget/2, headroom))
	// A reader briefly holds its last buffer and a larger one, which is twice this room.
	const extra = 32 << 20 // A Parquet reader holds up to this much, whatever the budget.
	h.readLimit.Bytes = h.budget + extra
}

// ballast is allocated after the first collection.
var ballast []byte //nolint:unused // It only has to stay reachable.

// delayCollection lets a short command end with no garbage collection. The first one touches so
// much fresh memory that it takes as long as a lookup, and allocating the ballast would start it.
func delayCollection() {
	const usualFirstGoal = 4 << 20
	usualPercent := debug.SetGCPercent(100 * ballastBytes / usualFirstGoal)
	runtime.AddCleanup(new(*byte), func(percent int) {
		ballast = make([]byte, ballastBytes)
		debug.SetGCPercent(percent)
	}, usualPercent)
}
