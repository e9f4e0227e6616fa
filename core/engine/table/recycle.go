package table

import "sync"

// Memory that a query has never touched costs it a page fault every 4 KiB, and then a collection.
// On a small table that is most of its time, so queries hand their buffers on to later ones.

var vectors, interners sync.Pool

// mostRecycled is the largest Interner that is kept.
const mostRecycled = 64 << 20

// SpareVector returns an empty vector, which may have the memory of a recycled one.
func SpareVector() *Vector {
	if v, ok := vectors.Get().(*Vector); ok {
		return v
	}
	return new(Vector)
}

// Recycle ends the use of v, and of all that was borrowed from it.
func (v *Vector) Recycle() {
	v.Reset(Type{}, 0)
	vectors.Put(v)
}

// SpareInterner is NewInterner, with the memory of a recycled one if there is any.
func SpareInterner(t Type) *Interner {
	in, ok := interners.Get().(*Interner)
	if !ok {
		return NewInterner(t)
	}
	in.Reset(t)
	return in
}

// Recycle ends the use of the Interner and of its Values.
func (in *Interner) Recycle() {
	in.dict = nil
	if in.Size() <= mostRecycled {
		in.fresh.Reset(Type{}, 0)
		interners.Put(in)
	}
}
