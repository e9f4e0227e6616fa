package estimate

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// partitionClass is a group of partitions whose chunks are measured together.
type partitionClass struct {
	rows  table.View
	sizes []float64   // The real row count of each partition.
	mean  map[int]int // Caches chunkRows, by the layout's largest row group.
}

// chunkRows is the size of the chunk that the average row lies in.
func (c *partitionClass) chunkRows(s *layout.Spec) int {
	most := s.LargestGroup()
	if c.mean[most] == 0 {
		var sum, all float64
		for _, rows := range c.sizes {
			sum += rows * min(float64(most), rows)
			all += rows
		}
		c.mean[most] = int(math.Ceil(sum/all - 1e-6))
	}
	return c.mean[most]
}

// classOf returns the class in which a partition's column is measured. A search has one class for all partitions.
// A projection measures each of the largest alone, since their values differ, and groups the others by size.
func (m *Model) classOf(part, column int) *partitionClass {
	const mostShapes = 256
	alone := -1
	if m.detail == Projected && len(m.parts) > 1 {
		alone = mostShapes / m.peers(column)
	}
	if m.classes[alone] == nil {
		m.classes[alone] = m.classify(alone)
	}
	return m.classes[alone][part]
}

// classify returns each partition's class. Up to alone partitions get a class of their own; with -1, all share one.
func (m *Model) classify(alone int) []*partitionClass {
	// With fewer rows than this, a partition shows no trend.
	const leastRows = 300
	size := func(part uint32) int { return m.parts[part].End - m.parts[part].Start }
	largest := kernels.Sequence(nil, 0, len(m.parts))
	slices.SortStableFunc(largest, func(a, b uint32) int { return cmp.Compare(size(b), size(a)) })
	classes := make([]*partitionClass, len(m.parts))
	byKey := map[int]*partitionClass{}
	rows := map[*partitionClass][]uint32{}
	probed := m.probedParts
	for i, part := range largest {
		key := 0
		if alone >= 0 {
			key = bits.Len(uint(size(part))) / 2
			if i < alone && size(part) >= leastRows {
				key = -1 - i
			}
		}
		if byKey[key] == nil {
			byKey[key] = &partitionClass{rows: m.probed, mean: map[int]int{}}
		}
		classes[part] = byKey[key]
		classes[part].sizes = append(classes[part].sizes, float64(size(part))*m.sample.scale)
	}
	// The probed rows may have partitions that the sample lacks.
	for part := 0; part < len(m.parts) && alone >= 0; part++ {
		sameName := func(a, b source.Folder) bool { return a.Name == b.Name }
		sameFolders := func(p layout.Part) bool { return slices.EqualFunc(p.Folders, m.parts[part].Folders, sameName) }
		probed = probed[slices.IndexFunc(probed, sameFolders):]
		rows[classes[part]] = append(rows[classes[part]], kernels.Sequence(nil, probed[0].Start, probed[0].End-probed[0].Start)...)
	}
	for c, picked := range rows {
		c.rows = m.probed.Take(picked)
	}
	return classes
}
