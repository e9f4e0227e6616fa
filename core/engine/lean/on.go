//go:build lean

package lean

// Build reports whether this is the lean build.
const Build = true
