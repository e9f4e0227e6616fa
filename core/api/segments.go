package api

import (
	"cmp"

	"github.com/scanlab/scanlab/core/engine/format/segments"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/slots"
)

func init() {
	register("segments", "Append records under a double-increment index, and share them among workers", appendRecords)
}

func appendRecords(c *call, r slots.Setup) (*slots.Segmented, error) {
	r.Slots = cmp.Or(r.Slots, segments.Slots)
	r.Workers = cmp.Or(r.Workers, 1)
	r.Partitions = cmp.Or(r.Partitions, 1)
	if err := cmp.Or(
		bounded("rows", r.Rows, 0, slots.MostRows), bounded("slots", r.Slots, 2, segments.Slots),
		bounded("workers", r.Workers, 1, slots.MostWorkers), bounded("partitions", r.Partitions, 1, slots.MostPartitions),
	); err != nil {
		return nil, err
	}
	return slots.Run(r, c.Step(phrase.T("Appending records")))
}
