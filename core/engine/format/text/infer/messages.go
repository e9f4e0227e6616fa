package infer

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Ambiguity is the error for input that has several readings. A read option chooses one.
type Ambiguity struct {
	Message string
	// Choices holds options, such as "dates=dmy", any one of which would settle it.
	Choices []string
}

func (d *Ambiguity) Error() string { return d.Message }

// Ask returns an Ambiguity, which asks the user to set one of some read options.
func Ask(message string, choices ...string) error { return &Ambiguity{message, choices} }

// List joins the first few names, and counts the rest.
func List(names []string) string {
	const listed = 6
	if len(names) > listed {
		return phrase.F("%s and %s more", strings.Join(names[:listed], ", "), phrase.Count(len(names)-listed))
	}
	return strings.Join(names, ", ")
}
