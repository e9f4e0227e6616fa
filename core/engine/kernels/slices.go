// Package kernels holds the small loops and the arithmetic that the engine runs on plain slices and numbers.
// It knows nothing of column types or vectors.
//
// A kernel has a scalar form, which every build has, and may have a vector form in a file named *_vector.go.
// The vector form does the whole vectors at the start, and the scalar form does the rest. A vector form is
// written once, on the types of lanes_*.go, which are 32 bytes wide on amd64 and 16 on arm64 and in WebAssembly.
//
// Several loops are unrolled, because each turn of a loop is costly in Go's WebAssembly.
package kernels

// Sized returns s with length n, reusing its memory where it can. The contents are arbitrary.
func Sized[T any](s []T, n int) []T {
	if cap(s) < n {
		s = regrown(s[:0], n)
	}
	return s[:n]
}

// Grown returns s with room for n more. It doubles where append would add a
// quarter, which copies less and leaves less garbage in a heap that never shrinks.
func Grown[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return regrown(s, n)
}

// Sequence returns s holding the n numbers from first on.
func Sequence(s []uint32, first, n int) []uint32 {
	s = Sized(s, n)
	for i := range s {
		s[i] = uint32(first + i)
	}
	return s
}

// Cleared is Sized with every element set to zero.
func Cleared[T any](s []T, n int) []T {
	if cap(s) < n {
		return regrown(s[:0], n)[:n]
	}
	clear(s[:n])
	return s[:n]
}

// AllEqual reports whether no two elements of s differ.
func AllEqual[T comparable](s []T) bool {
	for _, x := range s {
		if x != s[0] {
			return false
		}
	}
	return true
}
