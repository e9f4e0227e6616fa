package main

import "runtime/debug"

const (
	// ballastBytes delays the first garbage collections. The collector runs each time the heap doubles, and
	// stops every worker. The ballast is never used, so it takes no real memory.
	ballastBytes = 32 << 20
	// headroom is what the heap may hold beyond a small budget.
	headroom = 64 << 20
)

// limitMemory keeps the process within twice the budget and 100 MB.
func (h *host) limitMemory() {
	h.ballast = make([]byte, ballastBytes)
	// Near the limit, the collector runs more often instead of letting the heap double.
	debug.SetMemoryLimit(ballastBytes + h.budget + max(h.budget/2, headroom))
	h.limitReads(1)
}

// limitReads divides the room for bytes that are read from files among the workers of a scan.
// A reader briefly holds its last buffer and a larger one, which is twice this room.
func (h *host) limitReads(workers int) {
	const extra = 32 << 20 // A Parquet reader holds up to this much, whatever the budget.
	h.readLimit.Bytes = (h.budget + extra) / int64(workers)
}
