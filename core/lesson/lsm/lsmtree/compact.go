package lsmtree

import (
	"cmp"
	"slices"
)

// Capacity is the entries that a level of one run may hold, or that one run of a tiered level holds.
func (t *Tree) Capacity(level int) int {
	capacity := t.Memtable
	for range level {
		capacity *= t.Ratio
	}
	return capacity
}

// compact moves files from a level that is too full to the next.
func (t *Tree) compact(level int) {
	if level == 0 || t.Tiered {
		runs := t.Levels[level]
		if len(runs) >= t.Ratio {
			t.Levels[level] = nil
			t.pushDown(level, runs)
		}
		return
	}
	// The files take turns, so that every key range moves down equally often.
	for len(t.Levels[level]) > 0 && t.Levels[level][0].Len() > t.Capacity(level) {
		run := t.Levels[level][0]
		at, _ := run.overlapping(t.resume[level], t.resume[level])
		at %= len(run)
		t.resume[level] = run[at].High() + 1
		t.Levels[level] = nil
		t.addRun(level, slices.Concat(run[:at], run[at+1:]))
		t.pushDown(level, []Run{run[at : at+1]})
	}
}

// pushDown puts runs that were taken from a level, newest first, into the next.
func (t *Tree) pushDown(from int, runs []Run) {
	step := Step{Kind: Move, Level: from + 1}
	t.ensureLevel(step.Level)
	low, high := Bounds(runs)
	var before, after Run
	if !t.Tiered && len(t.Levels[step.Level]) > 0 {
		old := t.Levels[step.Level][0]
		start, end := old.overlapping(low, high)
		before = old[:start]
		after = old[end:]
		t.Levels[step.Level] = nil
		runs = append(slices.Clip(runs), old[start:end])
	}
	step.Files = slices.Concat(runs...)
	slices.SortFunc(step.Files, func(a, b *File) int { return cmp.Compare(a.Low(), b.Low()) })
	if overlap(step.Files) {
		entries := t.dropTombstones(merge(runs), step.Level)
		step.Kind = Compact
		step.Inputs = len(step.Files)
		step.Dropped = step.Files.Len() - len(entries)
		step.Files = t.writeRun(entries)
		t.Counts.Compactions++
		t.Counts.Compacted += len(entries)
		// A small result stays on its level. Otherwise, rewriting the same keys would add levels without end.
		if t.Tiered && len(slices.Concat(t.Levels[step.Level:]...)) == 0 && len(entries) <= t.Capacity(from) {
			step.Level = from
		}
	}
	t.addRun(step.Level, slices.Concat(before, step.Files, after))
	t.report(step)
}

func overlap(sorted Run) bool {
	for i := 1; i < len(sorted); i++ {
		if sorted[i].Low() <= sorted[i-1].High() {
			return true
		}
	}
	return false
}

// merge returns the newest version of each key in some runs, the newest of which is first.
func merge(runs []Run) (merged []Entry) {
	for _, run := range runs {
		older := make([]Entry, 0, run.Len())
		for _, f := range run {
			older = append(older, f.Entries...)
		}
		merged = overlay(merged, older)
	}
	return merged
}

// overlay merges two sorted lists. Where both have a key, it keeps the newer entry.
func overlay(newer, older []Entry) []Entry {
	out := make([]Entry, 0, len(newer)+len(older))
	for len(newer) > 0 && len(older) > 0 {
		switch {
		case older[0].Key < newer[0].Key:
			out = append(out, older[0])
			older = older[1:]
		case older[0].Key == newer[0].Key:
			older = older[1:]
		default:
			out = append(out, newer[0])
			newer = newer[1:]
		}
	}
	return append(append(out, newer...), older...)
}

// dropTombstones leaves out each tombstone whose key no file can hold, on this level or below.
func (t *Tree) dropTombstones(entries []Entry, level int) []Entry {
	older := slices.Concat(t.Levels[level:]...)
	return slices.DeleteFunc(entries, func(e Entry) bool {
		return e.Deleted && !slices.ContainsFunc(older, func(run Run) bool {
			start, end := run.overlapping(e.Key, e.Key)
			return start < end
		})
	})
}
