package parquet

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet/keyvalue"
	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// MetadataKeeper makes the key-value metadata of a new file from that of the files which its rows came from.
type MetadataKeeper interface {
	// Add takes values that are being written to a column.
	Add(column int, values *vector.Vector)
	// Pairs returns the metadata of the finished file. reordered says that its rows may have changed their order.
	Pairs(rows int64, reordered bool) []types.KeyValue
}

// newKeeper is nil in the small binary.
var newKeeper func(types.Schema) MetadataKeeper

// InstallMetadataKeeper hands the writer its source of keepers. Call it before any other use of the engine.
func InstallMetadataKeeper(start func(types.Schema) MetadataKeeper) { newKeeper = start }

func keeperFor(schema types.Schema) (MetadataKeeper, error) {
	if !keyvalue.Needed(schema) {
		return noMetadata{}, nil
	}
	if newKeeper == nil {
		return nil, part.Absent("key-value metadata")
	}
	return newKeeper(schema), nil
}

type noMetadata struct{}

func (noMetadata) Add(int, *vector.Vector) {}

func (noMetadata) Pairs(int64, bool) []types.KeyValue { return nil }
