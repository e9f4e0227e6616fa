package lsmlab

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/lesson/script"
	"github.com/scanlab/scanlab/core/lsm"
)

const (
	// listedMemtable and listedEntries are the sizes up to which a tree's keys are listed one by one.
	listedMemtable = 8
	listedEntries  = 160
	// barsPerRun is the most bars that a run's files are drawn as.
	barsPerRun = 48
)

// LsmView is an LSM tree at one step of an action.
type LsmView struct {
	script.Story
	// Listed says that the tree is small enough for the log, the memory table and the files to list their entries.
	Listed bool       `json:"listed"`
	Log    LsmFile    `json:"log"`
	Memory LsmFile    `json:"memory"`
	Levels []LsmLevel `json:"levels"`
	// Low and High bound the keys of all files.
	Low  int64 `json:"low"`
	High int64 `json:"high"`
	// Writes, LiveKeys and Costs are as they stand after the whole action.
	Writes   int        `json:"writes"`
	LiveKeys int        `json:"liveKeys"`
	Costs    []LsmCosts `json:"costs"`
}

// LsmLevel is the runs of a level, the newest first.
type LsmLevel struct {
	Runs    [][]LsmFile `json:"runs"`
	Entries int         `json:"entries"`
	// Capacity is the entries that it may hold, or 0 where it gathers runs instead.
	Capacity int `json:"capacity"`
}

// LsmFile is a file, or several neighbours that are drawn as one.
type LsmFile struct {
	Files   int   `json:"files"`
	Low     int64 `json:"low"`
	High    int64 `json:"high"`
	Entries int   `json:"entries"`
	// State is "new", "moved", "read", "filtered" or "".
	State string     `json:"state"`
	Keys  []LsmEntry `json:"keys"`
}

// LsmEntry is one version of a key.
type LsmEntry struct {
	Key     int64 `json:"key"`
	Deleted bool  `json:"deleted,omitempty"`
	// Stale marks a version that a newer entry hides, and Marked one of the keys wanted.
	Stale  bool `json:"stale,omitempty"`
	Marked bool `json:"marked,omitempty"`
}

// View draws the step that the last action was paused at, or else its outcome.
func (l *Lab) View() LsmView {
	c := cmp.Or(l.shown, &l.now)
	t := c.tree
	v := LsmView{
		Story: l.story, Listed: t.Memtable <= listedMemtable && t.Stored() <= listedEntries, Levels: []LsmLevel{},
		Writes: l.tree.Counts.Writes, LiveKeys: l.bplus.Len(), Costs: l.costs(),
	}
	// Entries are drawn from the newest to the oldest, so the first version seen of a key is its newest.
	newest := map[int64]int32{}
	draw := func(entries []lsm.Entry) LsmFile {
		file := LsmFile{Entries: len(entries), Keys: []LsmEntry{}}
		for i := 0; v.Listed && i < len(entries); i++ {
			e := entries[i]
			newest[e.Key] = max(newest[e.Key], e.Version)
			file.Keys = append(file.Keys, LsmEntry{e.Key, e.Deleted, e.Version < newest[e.Key], c.sought && e.Key >= c.low && e.Key <= c.high})
		}
		return file
	}
	v.Memory = draw(t.Memory)
	v.Log = draw(t.Log)
	for level, runs := range t.Levels {
		drawn := LsmLevel{Runs: [][]LsmFile{}}
		if level > 0 && !t.Tiered {
			drawn.Capacity = t.Capacity(level)
		}
		for _, run := range runs {
			drawn.Runs, drawn.Entries = append(drawn.Runs, c.bars(run, v.Listed, draw)), drawn.Entries+run.Len()
		}
		v.Levels = append(v.Levels, drawn)
	}
	for i, run := range slices.Concat(t.Levels...) {
		if i == 0 {
			v.Low, v.High = run[0].Low(), run[0].High()
		}
		v.Low, v.High = min(v.Low, run[0].Low()), max(v.High, run[len(run)-1].High())
	}
	return v
}

func (c *scene) bars(run lsm.Run, listed bool, draw func([]lsm.Entry) LsmFile) (bars []LsmFile) {
	each := 1
	if !listed {
		each = (len(run) + barsPerRun - 1) / barsPerRun
	}
	for group := range slices.Chunk(run, each) {
		bar := draw(group[0].Entries)
		bar.Files = len(group)
		bar.Entries = group.Len()
		bar.Low = group[0].Low()
		bar.High = group[len(group)-1].High()
		for _, f := range group {
			bar.State = cmp.Or(bar.State, c.states[f.ID])
		}
		bars = append(bars, bar)
	}
	return bars
}
