//go:build lean

package input

import (
	"github.com/scanlab/scanlab/core/engine/lean"
	"github.com/scanlab/scanlab/core/engine/store"
)

func readZip(store.Blob, *int64, int64) ([]store.File, error) { panic(lean.Missing{}) }
