package api

import (
	"github.com/scanlab/scanlab/core/advise/estimate"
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

// extrapolate returns nil for a layout of all the rows.
func (p *Prepared) extrapolate(built *catalog.Built, cost scan.Cost) (*Extrapolated, error) {
	if built.Share >= 1 {
		return nil, nil
	}
	_, rows, err := p.Shape(p.Recipe)
	if err != nil {
		return nil, err
	}
	whole, err := p.Project(built, estimate.Measure(built.Data, cost), rows)
	if err != nil {
		return nil, BlameScan(err)
	}
	c := whole.Costs[0]
	return &Extrapolated{
		SampleRows:    built.Data.Rows(),
		TableRows:     rows,
		Bytes:         c.Bytes(),
		DataBytes:     c.DataBytes,
		MetadataBytes: c.MetadataBytes,
		StoredBytes:   whole.Stored,
	}, nil
}

// Project estimates the figures that a layout would have for a table of more rows.
func (p *Prepared) Project(built *catalog.Built, measured estimate.Figures, rows int64) (estimate.Figures, error) {
	if built.Spec == nil {
		return estimate.More(rows, measured), nil
	}
	t, err := p.Table(p.Recipe)
	if err != nil {
		return measured, err
	}
	subject := estimate.Subject{Rows: t.View(), RealRows: rows, Plans: []*scan.Plan{p.Plan}, Profile: p.Options.Profile}
	return estimate.Project(subject, built.Spec, measured, p.Budget())
}
