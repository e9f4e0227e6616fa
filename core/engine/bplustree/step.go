package bplustree

// StepKind says what a step did.
type StepKind uint8

// The kinds of step, with what the fields of Step mean for each.
const (
	Descend StepKind = iota // Read the inner Page, and followed the entry at Slot to Other.
	Reach                   // Read the leaf Page, where Key is or would be at Slot.
	Walk                    // Followed the link from the leaf Other to the leaf Page.
	Put                     // Put Key at Slot of the leaf Page, which may now be too full.
	Remove                  // Took Key from Slot of the leaf Page, which may now be too empty.
	Split                   // Moved the upper entries of Page to the new Other, and gave Key to Parent.
	Grow                    // Split the root in that way, under the new root Parent.
	Borrow                  // Moved an entry from Other to Page. Key now separates them in Parent.
	Merge                   // Moved all of Other into Page, and took Key from Parent.
	Shrink                  // Dropped the root Other, whose one child Page takes its place.
)

// Step is one thing that an operation did.
type Step[K any] struct {
	Kind                StepKind
	Page, Other, Parent PageID
	Slot                int
	Key                 K
	// Packed marks a split at the end of a page, not in its middle.
	Packed bool
}

func (t *Tree[K]) report(s Step[K]) {
	if t.Trace != nil {
		t.Trace(s)
	}
}
