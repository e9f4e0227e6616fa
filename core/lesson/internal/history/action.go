// Package history is shared by the lessons on B+ trees, hash indexes and LSM trees.
// It reads the actions that a reader has taken on an index, and replays them.
//
//	insert 5, 9, pear, harbor/12     delete 9        find 5      range 5..12
//	ascending 100                    random 100      update 50   drop 50
//
// The actions of the second line generate their keys: new keys in order, new keys at
// random, and existing keys at random, to rewrite or to delete. The same
// actions always generate the same keys.
package history

// The verbs.
const (
	Insert    = "insert"
	Delete    = "delete"
	Find      = "find"
	Range     = "range"
	Ascending = "ascending"
	Random    = "random"
	Update    = "update"
	Drop      = "drop"
)

// The limits of a history.
const (
	MaxActions = 1000
	MaxCount   = 200_000   // Keys in one action.
	MaxTotal   = 1_000_000 // Keys in all actions.
	// MaxNarrated is the most keys of an action that is narrated step by step.
	MaxNarrated = 50
)

// Action is one line of a history.
type Action struct {
	Text string
	Verb string
	Keys []Key // Nil where the action generates its keys.
	// Count is how many keys it works on.
	Count int
}

// Bulk reports whether the action has too many keys to narrate each step.
func (a Action) Bulk() bool { return a.Count > MaxNarrated }

// Deletes reports whether the action removes keys.
func (a Action) Deletes() bool { return a.Verb == Delete || a.Verb == Drop }

// IsRead reports whether the action changes nothing.
func (a Action) IsRead() bool { return a.Verb == Find || a.Verb == Range }
