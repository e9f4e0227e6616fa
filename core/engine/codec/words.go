package codec

import "unsafe"

// words reads and writes a slice with no check of bounds, for loops that check once for each step.
// Like Arrow, it takes the machine to be little-endian.
type words struct{ start unsafe.Pointer }

func wordsOf(b []byte) words { return words{unsafe.Pointer(unsafe.SliceData(b))} }

func (w words) load(at int) uint64 { return *(*uint64)(unsafe.Add(w.start, at)) }

func (w words) byteAt(at int) byte { return *(*byte)(unsafe.Add(w.start, at)) }

func (w words) store(at int, word uint64) { *(*uint64)(unsafe.Add(w.start, at)) = word }

// move16 copies 16 bytes, which it reads before it writes any.
func (w words) move16(at int, source words, from int) {
	low, high := source.load(from), source.load(from+8)
	w.store(at, low)
	w.store(at+8, high)
}

// move48 copies 48 bytes that don't overlap.
func (w words) move48(at int, source words, from int) {
	*(*[48]byte)(unsafe.Add(w.start, at)) = *(*[48]byte)(unsafe.Add(source.start, from))
}
