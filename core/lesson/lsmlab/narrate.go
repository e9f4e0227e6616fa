package lsmlab

import (
	"maps"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/script"
	"github.com/scanlab/scanlab/core/lsm"
)

// fileStates is the state in which each kind of step leaves its files.
var fileStates = map[lsm.StepKind]string{
	lsm.Flush: "new", lsm.Compact: "new", lsm.Move: "moved", lsm.Filtered: "filtered", lsm.Searched: "read", lsm.Scanned: "read",
}

func (l *Lab) hear(s lsm.Step, telling script.Telling) {
	if s.Kind == lsm.Write {
		clear(l.now.states)
	}
	for _, f := range s.Files {
		l.now.states[f.ID] = fileStates[s.Kind]
	}
	if l.story.Add(l.sentence(s), telling) {
		paused := l.now
		paused.tree, paused.states = l.tree.Clone(), maps.Clone(l.now.states)
		l.shown = &paused
	}
}

func entries(n int) string { return phrase.N(n, "%s entry", "%s entries") }
func files(n int) string   { return phrase.N(n, "%s file", "%s files") }

func (l *Lab) sentence(s lsm.Step) string {
	switch {
	case s.Kind == lsm.Write && s.Entry.Deleted:
		return phrase.F("Append a tombstone for %d to the log, and put it in the memory table. No file is touched.", s.Entry.Key)
	case s.Kind == lsm.Write:
		return phrase.F("Append %d to the log, and put it in order in the memory table.", s.Entry.Key)
	case s.Kind == lsm.Flush:
		return phrase.F("The memory table is full. Flush its %s as a sorted file in level 0, and empty the log.", entries(s.Files.Len()))
	case s.Kind == lsm.Compact:
		return phrase.F("A level is full. Merge %s into %s in level %d. Old versions and spent tombstones dropped: %s.", files(s.Inputs), files(len(s.Files)), s.Level, phrase.Count(s.Dropped))
	case s.Kind == lsm.Move:
		return phrase.F("A level is full, but nothing overlaps, so move %s to level %d without rewriting.", files(len(s.Files)), s.Level)
	case s.Kind == lsm.InMemory && s.Found:
		return phrase.F("The memory table has an entry for %d, and nothing is newer.", l.now.low)
	case s.Kind == lsm.InMemory:
		return phrase.F("%d is not in the memory table, so try the runs from the newest on.", l.now.low)
	case s.Kind == lsm.Outside:
		return phrase.F("In a run of level %d, no file's range of keys takes in %d. Nothing is read.", s.Level, l.now.low)
	case s.Kind == lsm.Filtered:
		return phrase.F("A file of level %d spans %d, but its Bloom filter says that it is not there. Nothing is read.", s.Level, l.now.low)
	case s.Kind == lsm.Scanned:
		return phrase.F("Read %s from a run of level %d.", phrase.N(s.Pages, "%s page", "%s pages"), s.Level)
	case s.Found:
		return phrase.F("Read a page of a file in level %d. It has an entry for %d, so older runs don't matter.", s.Level, l.now.low)
	case l.tree.BloomBits > 0:
		return phrase.F("Read a page of a file in level %d, and %d is not there: a false positive of its filter.", s.Level, l.now.low)
	}
	return phrase.F("Read a page of a file in level %d, and %d is not there. A Bloom filter would probably have saved this read.", s.Level, l.now.low)
}
