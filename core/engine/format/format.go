// Package format lists the storage formats. Each lives in a package below this one.
package format

import (
	"github.com/scanlab/scanlab/core/engine/format/btree"
	"github.com/scanlab/scanlab/core/engine/format/csv"
	"github.com/scanlab/scanlab/core/engine/format/heap"
	"github.com/scanlab/scanlab/core/engine/format/jsonl"
	"github.com/scanlab/scanlab/core/engine/format/orc"
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/format/segments"
	"github.com/scanlab/scanlab/core/engine/source"
)

// All holds the formats, rows before columns.
var All = []*source.Definition{
	csv.Definition,
	jsonl.Definition,
	heap.Definition,
	btree.Definition,
	parquet.Definition,
	orc.Definition,
	segments.Definition,
}

// Named returns the format with this name, or nil.
func Named(name string) *source.Definition {
	for _, d := range All {
		if d.Name == name {
			return d
		}
	}
	return nil
}
