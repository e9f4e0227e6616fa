package api_test

import (
	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/full"
	"github.com/scanlab/scanlab/core/operations"
)

func newEngine(open catalog.Opener, budget int64) *api.Engine {
	full.Install()
	return api.NewEngine(operations.All(), open, budget)
}
