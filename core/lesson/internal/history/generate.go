package history

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// KeysFor yields the keys of an action that changes a tree. The caller must apply each key before it takes the next.
func (a Action) KeysFor(t *Tree) iter.Seq[Key] {
	if a.Keys != nil {
		return slices.Values(a.Keys)
	}
	least, greatest := NumberBounds(t)
	random := rand.New(rand.NewPCG(uint64(t.Len()), uint64(a.Count)))
	from, width := randomRange(least, greatest, t.Len()+a.Count)
	return func(yield func(Key) bool) {
		for i := range a.Count {
			var key Key
			switch {
			case a.Verb == Ascending:
				key = Number(math.Floor(greatest) + float64(i+1))
			case a.Verb == Random:
				key = absentKey(t, random, from, width)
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

// randomRange returns the numbers that new keys are drawn from: at least ten for each key that the tree will hold.
// They start at 1, or lie around the tree's keys if those are large.
func randomRange(least, greatest float64, keys int) (from float64, width int) {
	width = max(99, 10*keys)
	if greatest <= float64(width) {
		return 1, width
	}
	width = max(width, int(greatest-least))
	return max(1, math.Floor((least+greatest-float64(width))/2)), width
}

func absentKey(t *Tree, random *rand.Rand, from float64, width int) (key Key) {
	Unrecorded(t, func() {
		for {
			key = Number(from + float64(random.IntN(width)))
			if !t.Has(key) {
				return
			}
		}
	})
	return key
}
