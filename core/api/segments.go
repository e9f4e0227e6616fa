package api

import (
	"cmp"

	"github.com/scanlab/scanlab/core/engine/format/segments"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/slots"
)

// SegmentsOperations returns the operations of this lesson.
func SegmentsOperations() []Operation {
	return []Operation{
		Define("segments", "Append records under a double-increment index, and share them among workers", appendRecords),
	}
}

func appendRecords(c *Call, r slots.Setup) (*slots.Segmented, error) {
	r.Slots = cmp.Or(r.Slots, segments.Slots)
	r.Workers = cmp.Or(r.Workers, 1)
	r.Partitions = cmp.Or(r.Partitions, 1)
	if err := cmp.Or(
		CheckRange("rows", r.Rows, 0, slots.MostRows), CheckRange("slots", r.Slots, 2, segments.Slots),
		CheckRange("workers", r.Workers, 1, slots.MostWorkers), CheckRange("partitions", r.Partitions, 1, slots.MostPartitions),
	); err != nil {
		return nil, err
	}
	return slots.Run(r, c.Step(phrase.T("Appending records")))
}
