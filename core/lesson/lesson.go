// Package lesson lists the lessons. Each lives in a package below this one, with its requests,
// their validation, its cache keys and its experiment.
package lesson

import (
	"slices"

	"github.com/scanlab/scanlab/core/api"
)

// Operations returns the operations of every lesson. A new lesson adds its line here.
func Operations() []api.Operation {
	return slices.Concat(
		api.BatchesOperations(),
		api.BillOperations(),
		api.CodecsOperations(),
		api.DremelOperations(),
		api.EncodingsOperations(),
		api.GateOperations(),
		api.IndexesOperations(),
		api.OrcOperations(),
		api.PruningOperations(),
		api.ScannedOperations(),
		api.SegmentsOperations(),
		api.SizesOperations(),
		api.SmallfilesOperations(),
		api.StripOperations(),
		api.StructuresOperations(),
		api.SweepOperations(),
		api.TreesOperations(),
	)
}
