package vector

import (
	"sync"

	"github.com/scanlab/scanlab/core/engine/types"
)

// Fresh memory is slow on first use: it costs a page fault every 4 KiB, and later a garbage collection.
// On a small table that is most of a query's time, so queries pass their vectors on to later ones.
var pool sync.Pool

// Spare returns an empty vector, which may have the memory of a recycled one.
func Spare() *Vector {
	if v, ok := pool.Get().(*Vector); ok {
		return v
	}
	return new(Vector)
}

// Recycle ends the use of v, and of all that was borrowed from it.
func (v *Vector) Recycle() {
	v.Reset(types.Type{}, 0)
	pool.Put(v)
}
