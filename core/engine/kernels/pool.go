package kernels

import "sync"

// Pool passes the memory of slices from one query on to the next, since fresh memory is slow on first use.
type Pool[T any] struct{ slices sync.Pool }

// The pools for the usual kinds of scratch memory.
var (
	Uint32s Pool[uint32]
	Int64s  Pool[int64]
	Uint64s Pool[uint64]
)

// mostPooled is the length of the longest slice that a pool keeps.
const mostPooled = 1 << 20

// Lend gives each of some slices the memory of a recycled one, where the pool has one. They are then empty.
func (p *Pool[T]) Lend(slices ...*[]T) {
	for _, s := range slices {
		if spare, ok := p.slices.Get().(*[]T); ok {
			*s = *spare
		}
	}
}

// Recycle takes the memory of some slices, and sets them to nil. Nothing may use that memory afterwards.
func (p *Pool[T]) Recycle(slices ...*[]T) {
	// The last one in is the first out, so each slice tends to get the memory that it had before.
	for i := len(slices) - 1; i >= 0; i-- {
		spare := (*slices[i])[:0]
		*slices[i] = nil
		if cap(spare) > 0 && cap(spare) <= mostPooled {
			p.slices.Put(&spare)
		}
	}
}
