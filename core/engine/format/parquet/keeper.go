package parquet

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet/keyvalue"
	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/table"
)

// MetadataKeeper makes the key-value metadata of a new file from that of the files which its rows came from.
type MetadataKeeper interface {
	// Add takes values that are being written to a column.
	Add(column int, values *table.Vector)
	// Pairs returns the metadata of the finished file. reordered says that its rows may have changed their order.
	Pairs(rows int64, reordered bool) []table.KeyValue
}

// newKeeper is nil in the small binary.
var newKeeper func(table.Schema) MetadataKeeper

// InstallMetadataKeeper hands the writer its source of keepers. Call it before any other use of the engine.
func InstallMetadataKeeper(start func(table.Schema) MetadataKeeper) { newKeeper = start }

func keeperFor(schema table.Schema) (MetadataKeeper, error) {
	if !keyvalue.Needed(schema) {
		return noMetadata{}, nil
	}
	if newKeeper == nil {
		return nil, part.Absent("key-value metadata")
	}
	return newKeeper(schema), nil
}

type noMetadata struct{}

func (noMetadata) Add(int, *table.Vector) {}

func (noMetadata) Pairs(int64, bool) []table.KeyValue { return nil }
