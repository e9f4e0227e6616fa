// Package lesson lists the lessons. Each lives in a package below this one, with its requests,
// their validation, its cache keys and its experiment.
package lesson

import (
	"slices"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/lesson/bloomfilter"
	"github.com/scanlab/scanlab/core/lesson/dremellevels"
	"github.com/scanlab/scanlab/core/lesson/gate"
	"github.com/scanlab/scanlab/core/lesson/hashindex"
	"github.com/scanlab/scanlab/core/lesson/height"
	"github.com/scanlab/scanlab/core/lesson/indexes"
	"github.com/scanlab/scanlab/core/lesson/lsm"
	"github.com/scanlab/scanlab/core/lesson/segmentindex"
	"github.com/scanlab/scanlab/core/lesson/treeexplorer"
)

// Operations returns the operations of every lesson. A new lesson adds its line here.
func Operations() []api.Operation {
	return slices.Concat(
		api.BatchesOperations(),
		api.BillOperations(),
		api.CodecsOperations(),
		api.EncodingsOperations(),
		api.OrcOperations(),
		api.PruningOperations(),
		api.ScannedOperations(),
		api.SizesOperations(),
		api.SmallfilesOperations(),
		api.StripOperations(),
		api.SweepOperations(),
		bloomfilter.Operations(),
		dremellevels.Operations(),
		gate.Operations(),
		hashindex.Operations(),
		height.Operations(),
		indexes.Operations(),
		lsm.Operations(),
		segmentindex.Operations(),
		treeexplorer.Operations(),
	)
}
