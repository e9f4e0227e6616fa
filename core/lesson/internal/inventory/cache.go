package inventory

import (
	"fmt"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Of returns the inventory of a layout. It is small, so it stays cached after the files have been evicted.
func Of(job *catalog.Job, recipe catalog.Recipe, line string) (*Inventory, error) {
	return catalog.Cached(job, fmt.Sprintf("inventory %#v %q", recipe, line), func() (*Inventory, int64, error) {
		built, err := job.Build(recipe, line)
		if err != nil {
			return nil, 0, err
		}
		inv, err := Take(built.Data, job.Step(phrase.F("Measuring %s", built.Line)))
		if err != nil {
			return nil, 0, err
		}
		return inv, inv.memory(), nil
	})
}
