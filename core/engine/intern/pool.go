package intern

import (
	"sync"

	"github.com/scanlab/scanlab/core/engine/types"
)

// pool lets a query reuse the hash tables of earlier ones, since fresh memory is slow on first use.
var pool sync.Pool

// maxRecycledBytes is the size of the largest Interner that is kept.
const maxRecycledBytes = 64 << 20

// Spare is New, with the memory of a recycled one if there is any.
func Spare(t types.Type) *Interner {
	in, ok := pool.Get().(*Interner)
	if !ok {
		return New(t)
	}
	in.Reset(t)
	return in
}

// Recycle ends the use of the Interner and of its Values.
func (in *Interner) Recycle() {
	in.dict = nil
	if in.Size() <= maxRecycledBytes {
		in.fresh.Reset(types.Type{}, 0)
		pool.Put(in)
	}
}
