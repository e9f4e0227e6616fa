// Package operations gathers every operation, for the full browser engine, the command and the generator of types.
package operations

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/advanced"
	"github.com/scanlab/scanlab/core/lesson"
)

// All returns the product's operations and the lessons', in the order of their names.
func All() []api.Operation {
	all := slices.Concat(api.BasicOperations(), advanced.Operations(), lesson.Operations())
	slices.SortFunc(all, func(a, b api.Operation) int { return strings.Compare(a.Name, b.Name) })
	return all
}
