package lsmtree

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/bloom"
)

// Get returns the newest version of a key, unless that is a tombstone. It tries each run from the newest on.
func (t *Tree) Get(key int64) (Entry, bool) {
	step := search(Step{Kind: InMemory}, t.Memory, key)
	t.report(step)
	for level := 0; level < len(t.Levels) && !step.Found; level++ {
		for i := 0; i < len(t.Levels[level]) && !step.Found; i++ {
			run := t.Levels[level][i]
			start, end := run.overlapping(key, key)
			step = Step{Level: level, Files: run[start:end]}
			switch {
			case start == end:
				step.Kind = Outside
			case t.BloomBits > 0 && !run[start].filter.MayContain(bloom.HashInt(key)):
				step.Kind = Filtered
			default:
				step.Kind = Searched
				step.Pages = 1
				step = search(step, run[start].Entries, key)
				t.Counts.PagesRead++
			}
			t.report(step)
		}
	}
	return step.Entry, step.Found && !step.Entry.Deleted
}

func search(step Step, entries []Entry, key int64) Step {
	var at int
	at, step.Found = slices.BinarySearchFunc(entries, key, byKey)
	if step.Found {
		step.Entry = entries[at]
	}
	return step
}

// Range returns the live entries from low to high. No filter can rule out a range, so every run that overlaps it is read.
func (t *Tree) Range(low, high int64) []Entry {
	start, end := between(t.Memory, low, high)
	found := slices.Clone(t.Memory[start:end])
	for level, runs := range t.Levels {
		for _, run := range runs {
			first, last := run.overlapping(low, high)
			step := Step{Kind: Scanned, Level: level, Files: run[first:last]}
			var older []Entry
			for _, f := range step.Files {
				start, end := between(f.Entries, low, high)
				older = append(older, f.Entries[start:end]...)
				firstPage, lastPage := start/t.PageEntries, max(start, end-1)/t.PageEntries
				step.Pages += lastPage - firstPage + 1
			}
			found = overlay(found, older)
			t.Counts.PagesRead += step.Pages
			if step.Pages > 0 {
				t.report(step)
			}
		}
	}
	return slices.DeleteFunc(found, func(e Entry) bool { return e.Deleted })
}

func between(entries []Entry, low, high int64) (start, end int) {
	start, _ = slices.BinarySearchFunc(entries, low, byKey)
	end, found := slices.BinarySearchFunc(entries, high, byKey)
	if found {
		end++
	}
	return start, max(start, end)
}
