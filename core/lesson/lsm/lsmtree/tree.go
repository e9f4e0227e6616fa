// Package lsmtree is a log-structured merge tree of integer keys, which counts what it writes and reads.
//
//	write ─▶ log, and the sorted table in memory
//	                  │ flush
//	level 0   [run] [run] [run]              newest first; runs overlap
//	                  │ compaction
//	level 1   [file][file][file][file]       a run: files in key order
//
// Files never change. A delete is an entry too, a tombstone, which hides older
// versions until compactions have dropped them all.
package lsmtree

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/bloom"
)

// Config shapes a tree.
type Config struct {
	// Memtable is the writes between flushes, and the most entries in a file.
	Memtable int
	// Ratio is how many times larger each level is than the one above, and at least 2.
	Ratio int
	// Tiered lets every level gather runs, as level 0 does. Otherwise each later level is one run.
	Tiered bool
	// BloomBits is the bits for each key of a file's filter, or 0 for none.
	BloomBits int
	// PageEntries is the entries in a page of a file.
	PageEntries int
}

// Entry is one version of a key.
type Entry struct {
	Key int64
	// Version counts writes from 1, and stands for the value.
	Version int32
	Deleted bool
}

func byKey(e Entry, key int64) int { return cmp.Compare(e.Key, key) }

// File is a sorted file. Its filter and the first key of each page are taken to be in memory.
type File struct {
	ID      int
	Entries []Entry
	filter  bloom.Filter
}

// Low is the least key.
func (f *File) Low() int64 { return f.Entries[0].Key }

// High is the greatest key.
func (f *File) High() int64 { return f.Entries[len(f.Entries)-1].Key }

// Run is files in key order that don't overlap.
type Run []*File

// Len counts the entries.
func (r Run) Len() (n int) {
	for _, f := range r {
		n += len(f.Entries)
	}
	return n
}

// overlapping returns the positions from start up to end of the files that overlap a range of keys.
func (r Run) overlapping(low, high int64) (start, end int) {
	start, _ = slices.BinarySearchFunc(r, low, func(f *File, key int64) int { return cmp.Compare(f.High(), key) })
	end = start
	for end < len(r) && r[end].Low() <= high {
		end++
	}
	return start, end
}

// Bounds returns the least and the greatest key of some runs, or zeros if there are none.
func Bounds(runs []Run) (low, high int64) {
	if len(runs) == 0 {
		return 0, 0
	}
	low, high = runs[0][0].Low(), runs[0][0].High()
	for _, run := range runs {
		low = min(low, run[0].Low())
		high = max(high, run[len(run)-1].High())
	}
	return low, high
}

// Counts is the work so far. Writes, Flushed and Compacted are in entries.
type Counts struct {
	Writes, Flushed, Compacted int
	Flushes, Compactions       int
	PagesRead                  int // By lookups and ranges.
}

// Tree is an LSM tree. Only the tree may change its fields, except Counts and Trace.
type Tree struct {
	Config
	Counts Counts
	// Trace is called for each step just after it is taken, and may look at the tree.
	Trace func(Step)

	Log    []Entry // Since the last flush, oldest first.
	Memory []Entry // Sorted.
	Levels [][]Run // The newest run of each level is first.

	files   int
	version int32
	resume  []int64 // For each level, the key at which its next compaction starts.
}

// New returns an empty tree.
func New(c Config) *Tree { return &Tree{Config: c} }

// Clone returns a tree that shares this one's files.
func (t *Tree) Clone() *Tree {
	clone := *t
	clone.Log = slices.Clone(t.Log)
	clone.Memory = slices.Clone(t.Memory)
	clone.resume = slices.Clone(t.resume)
	clone.Trace = nil
	// Runs and lists of runs are replaced, never changed.
	clone.Levels = slices.Clone(t.Levels)
	return &clone
}

// Stored counts the entries in memory and in files, old versions and tombstones included.
func (t *Tree) Stored() int {
	n := len(t.Memory)
	for _, run := range slices.Concat(t.Levels...) {
		n += run.Len()
	}
	return n
}

// Put writes a new version of a key.
func (t *Tree) Put(key int64) { t.write(Entry{Key: key}) }

// Delete writes a tombstone. It does not look whether the key exists.
func (t *Tree) Delete(key int64) { t.write(Entry{Key: key, Deleted: true}) }

func (t *Tree) write(e Entry) {
	t.version++
	t.Counts.Writes++
	e.Version = t.version
	t.Log = append(t.Log, e)
	if at, found := slices.BinarySearchFunc(t.Memory, e.Key, byKey); found {
		t.Memory[at] = e
	} else {
		t.Memory = slices.Insert(t.Memory, at, e)
	}
	t.report(Step{Kind: Write, Entry: e})
	if len(t.Log) >= t.Memtable {
		t.flush()
	}
}

func (t *Tree) flush() {
	run := t.writeRun(t.Memory)
	t.Log = t.Log[:0]
	t.Memory = nil
	t.addRun(0, run)
	t.Counts.Flushes++
	t.Counts.Flushed += run.Len()
	t.report(Step{Kind: Flush, Files: run})
	for level := 0; level < len(t.Levels); level++ { //nolint:intrange // Compacting may add a level.
		t.compact(level)
	}
}

func (t *Tree) addRun(level int, run Run) {
	t.ensureLevel(level)
	if len(run) > 0 {
		t.Levels[level] = slices.Concat([]Run{run}, t.Levels[level])
	}
}

func (t *Tree) ensureLevel(level int) {
	if level == len(t.Levels) {
		t.Levels = append(t.Levels, nil)
		t.resume = append(t.resume, 0)
	}
}

func (t *Tree) writeRun(entries []Entry) (run Run) {
	for part := range slices.Chunk(entries, t.Memtable) {
		t.files++
		// A file has its own memory, so that it does not keep alive the rest of the merge that made it.
		f := &File{ID: t.files, Entries: slices.Clone(part)}
		if t.BloomBits > 0 {
			f.filter = bloom.New((len(part)*t.BloomBits + 7) / 8)
			for _, e := range part {
				f.filter.Add(bloom.HashInt(e.Key))
			}
		}
		run = append(run, f)
	}
	return run
}
