package format

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

// Names lists the formats' names.
func Names() (names []string) {
	for _, d := range All {
		names = append(names, d.Name)
	}
	return names
}

// Find is Named for a name that a user typed.
func Find(name string) (*source.Definition, error) {
	if d := Named(name); d != nil {
		return d, nil
	}
	return nil, phrase.Errorf("a layout starts with a format, one of %s", strings.Join(Names(), ", "))
}
