// Package lean marks what the first engine that a page downloads leaves out.
//
// Go has no dynamic linking, so the site has two engines. The one built with
// the tag "lean" holds what most first answers need. A rarely used part begins
//
//	if lean.Build {
//		panic(lean.Missing{})
//	}
//
// which lets the linker drop all that lies behind it; a library that links its
// tables when it is merely imported is left out by the tag itself. api.Engine.Call turns the
// panic into an error, on which the page loads the full engine and asks again.
package lean

// Missing is the panic of a part that this build leaves out.
type Missing struct{}

func (Missing) Error() string { return "this part is not in the lean build" }
