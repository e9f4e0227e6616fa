package lsmtree

// StepKind says what a step did.
type StepKind uint8

// The kinds of step, with what the fields of Step mean for each.
const (
	Write    StepKind = iota // Added Entry to the log and to memory.
	Flush                    // Wrote memory out as Files, in level 0.
	Compact                  // Merged Inputs files into Files, in Level, and left out Dropped entries.
	Move                     // Moved Files to Level as they were, since none overlapped another.
	InMemory                 // Looked in memory. If Found, Entry was there.
	Outside                  // Passed over a run of Level, because no file's key range includes the key.
	Filtered                 // Passed over one of Files, in Level, because its filter ruled the key out.
	Searched                 // Read a page of one of Files, in Level. If Found, Entry was there.
	Scanned                  // Read Pages of Files, a run of Level, for a range.
)

// Step is one thing that an operation did.
type Step struct {
	Kind                   StepKind
	Level                  int
	Files                  Run
	Entry                  Entry
	Found                  bool
	Inputs, Dropped, Pages int
}

func (t *Tree) report(s Step) {
	if t.Trace != nil {
		t.Trace(s)
	}
}
