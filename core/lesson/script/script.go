// Package script reads the actions that the index widgets replay.
//
//	insert 5, 9, pear, harbor/12     delete 9        find 5      range 5..12
//	ascending 100                    random 100      update 50   drop 50
//
// Those of the second line make up their keys: new ones in order, new ones at
// random, and present ones at random, to be rewritten or deleted. The same
// actions always make the same keys.
package script

import (
	"errors"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/typed"
)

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

// The limits of a script.
const (
	MaxActions = 1000
	MaxCount   = 200_000 // Keys in one action.
	MaxTotal   = 1_000_000
	// MaxTold is the most keys of an action that is told step by step.
	MaxTold = 50
)

// Action is one line of a script.
type Action struct {
	Text string
	Verb string
	Keys []Key // Those that were typed.
	// Count is how many keys it works on.
	Count int
}

// Bulk reports whether the action has too many keys to tell each step.
func (a Action) Bulk() bool { return a.Count > MaxTold }

// Deletes reports whether the action removes keys.
func (a Action) Deletes() bool { return a.Verb == Delete || a.Verb == Drop }

// Reads reports whether the action changes nothing.
func (a Action) Reads() bool { return a.Verb == Find || a.Verb == Range }

// Parse reads a script, and leaves out its empty lines.
func Parse(lines []string) (actions []Action, err error) {
	total := 0
	for _, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		a, err := parseAction(line)
		if err != nil {
			return nil, err
		}
		actions, total = append(actions, a), total+a.Count
		if len(actions) > MaxActions || total > MaxTotal {
			return nil, phrase.Errorf("a history holds at most %s actions on %s keys; undo some, or start again", phrase.Count(MaxActions), phrase.Count(MaxTotal))
		}
	}
	return actions, nil
}

func parseAction(line string) (a Action, err error) {
	verb, rest, _ := strings.Cut(line, " ")
	a.Text, a.Verb = line, strings.ToLower(verb)
	texts := []string{rest}
	switch a.Verb {
	case Insert, Delete:
		if texts, err = splitList(rest); err != nil {
			return a, err
		}
	case Find:
	case Range:
		texts = strings.Split(rest, "..")
		if len(texts) != 2 {
			return a, phrase.Errorf("a range has two ends, as in range 5..12")
		}
	case Ascending, Random, Update, Drop:
		n, err := typed.Count(rest)
		if err != nil || n < 1 || n > MaxCount {
			return a, phrase.Errorf("the number of keys must be a whole number from 1 to %s", phrase.Count(MaxCount))
		}
		a.Count = int(n)
		return a, nil
	default:
		return a, phrase.Errorf("%.20q is not an action; use insert, delete, find, range, ascending, random, update or drop", verb)
	}
	a.Count = len(texts)
	if a.Count > MaxCount {
		return a, phrase.Errorf("a list holds at most %s keys", phrase.Count(MaxCount))
	}
	a.Keys = make([]Key, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		a.Keys[i], err = ParseKey(texts[i])
	}
	if err == nil && a.Verb == Range && Compare(a.Keys[0], a.Keys[1].Last()) > 0 {
		err = phrase.Errorf("the range ends before it starts; put %s first", a.Keys[1])
	}
	return a, err
}

// splitList reads the keys of an action. In a script, a comma that has two readings separates keys.
func splitList(list string) ([]string, error) {
	texts, err := typed.Items(list)
	if _, ambiguous := errors.AsType[*typed.AmbiguousError](err); err != nil && !ambiguous {
		return nil, err
	}
	if len(texts) == 0 {
		return []string{""}, nil
	}
	return texts, nil
}

// Tree is a tree of keys.
type Tree = bplustree.Tree[Key]

// NewTree returns an empty tree that keeps its pages full for ascending keys.
func NewTree(entries int) *Tree {
	return bplustree.New(bplustree.Config[Key]{Compare: Compare, Capacity: entries, PackAscending: true})
}

// Quietly runs work on a tree, and leaves no count or trace of it.
func Quietly(t *Tree, work func()) {
	counts, trace := t.Counts, t.Trace
	t.Trace = nil
	work()
	t.Counts, t.Trace = counts, trace
}

// NumberBounds returns the least and the greatest number that starts a key of the tree, or zeros.
func NumberBounds(t *Tree) (least, greatest float64) {
	Quietly(t, func() {
		for key := range t.Descend(Key{first: startsWithText}, NoKey) {
			least, _ = t.Edge(t.Root(), false).Keys[0].Number()
			greatest, _ = key.Number()
			break
		}
	})
	return least, greatest
}

// Pick returns a key of a tree that has some.
func Pick(t *Tree, random *rand.Rand) Key {
	p := t.Page(t.Root())
	for !p.IsLeaf() {
		p = t.Page(p.Children[random.IntN(len(p.Children))])
	}
	return p.Keys[random.IntN(len(p.Keys))]
}

// On yields the keys of an action that changes a tree. Each must be applied before the next is asked for.
func (a Action) On(t *Tree) iter.Seq[Key] {
	if a.Keys != nil {
		return slices.Values(a.Keys)
	}
	least, greatest := NumberBounds(t)
	random := rand.New(rand.NewPCG(uint64(t.Len()), uint64(a.Count)))
	// New keys are drawn from ten times as many numbers as there will be keys: from 1 on, or around those there are.
	from, width := 1.0, max(99, 10*(t.Len()+a.Count))
	if greatest > float64(width) {
		width = max(width, int(greatest-least))
		from = max(1, math.Floor((least+greatest-float64(width))/2))
	}
	return func(yield func(Key) bool) {
		for i := range a.Count {
			key := Number(math.Floor(greatest) + float64(i+1))
			switch {
			case a.Verb == Random:
				Quietly(t, func() {
					for taken := true; taken; taken = t.Has(key) {
						key = Number(from + float64(random.IntN(width)))
					}
				})
			case a.Verb == Ascending:
			case t.Len() == 0:
				return
			default:
				key = Pick(t, random)
			}
			if !yield(key) {
				return
			}
		}
	}
}
