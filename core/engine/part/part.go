// Package part names the error of a binary that lacks a part of the engine.
//
// Go has no dynamic linking, so the site has two binaries. The small one holds what most first answers need.
// Rare formats, codecs, text encodings, zip and time zones are installed by the main of the other,
// and by the command: see package full. Without that, using one fails with ErrAbsent.
// The page then loads the full binary and asks again.
package part

import (
	"errors"
	"fmt"
)

// ErrAbsent says that the work needs a part that was not installed. It is no fault of the input:
// pass it on, or wrap it, and never replace it with another error.
var ErrAbsent = errors.New("absent from this binary")

// Absent returns ErrAbsent for the part with this name.
func Absent(name string) error {
	return fmt.Errorf("%s: %w", name, ErrAbsent)
}
