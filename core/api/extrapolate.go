package api

import (
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/scan"
)

// Extrapolated is what a query would read of the whole table, worked out from a sample.
type Extrapolated struct {
	SampleRows    int64 `json:"sampleRows"`
	TableRows     int64 `json:"tableRows"`
	Bytes         int64 `json:"bytes"`
	DataBytes     int64 `json:"dataBytes"`
	MetadataBytes int64 `json:"metadataBytes"`
	StoredBytes   int64 `json:"storedBytes"`
}

// Extrapolator works out those figures from what a query cost on a layout of a sample.
type Extrapolator func(p *Prepared, built *catalog.Built, cost scan.Cost) (*Extrapolated, error)

// extrapolate is nil in the small binary, where a query on a sample fails with part.ErrAbsent.
var extrapolate Extrapolator

// InstallExtrapolator hands the engine its extrapolator. Call it before any other use of the engine.
func InstallExtrapolator(e Extrapolator) { extrapolate = e }
