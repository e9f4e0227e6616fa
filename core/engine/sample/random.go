package sample

// random is a linear congruential generator whose seed is scrambled first, so
// that neighbouring seeds give unrelated draws.
type random uint32

func seeded(seed int) random {
	x := uint32(seed)
	x = (x ^ x>>16) * 2246822507
	x = (x ^ x>>13) * 3266489909
	return random(x ^ x>>16)
}

// below draws u from [0, 1) and returns ⌊n·u⌋.
func (r *random) below(n int) int {
	*r = *r*1664525 + 1013904223
	return int(uint64(*r) * uint64(n) >> 32)
}

// skewed draws below n, and favours the small numbers.
func (r *random) skewed(n int) int { return r.below(r.below(n) + 1) }

// odds repeats each choice as often as its weight, so that a draw is one look-up.
type odds []uint8

func weighted(weights ...int) odds {
	var o odds
	for choice, weight := range weights {
		for range weight {
			o = append(o, uint8(choice))
		}
	}
	return o
}

func (r *random) pick(o odds) int { return int(o[r.below(len(o))]) }
