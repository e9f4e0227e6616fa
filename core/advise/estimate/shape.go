package estimate

import (
	"cmp"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

type shapeKey struct {
	class                        *class
	column, chunkRows, pageBytes int
	encoding, codec              string
	bloom                        bool
}

// shapesOf returns the shapes of a partition's priced columns.
func (m *Model) shapesOf(s *layout.Spec, part int) (shapes map[int]*shape, err error) {
	shapes = map[int]*shape{}
	for _, column := range s.Stored() {
		if m.Priced == nil || m.Priced[column] {
			if shapes[column], err = m.shapeOf(s, column, m.classOf(part, column)); err != nil {
				return nil, err
			}
		}
	}
	return shapes, nil
}

func (m *Model) shapeOf(s *layout.Spec, column int, c *class) (learnt *shape, err error) {
	chunkRows := c.chunkRows(s)
	o := s.Options([]int{column})
	// The page index shows where pages end. It is the mock that leaves it out.
	o.SortedBy, o.NoPageIndex = nil, false
	key, probeRows := shapeKey{c, column, chunkRows, o.PageBytes, "", s.Codec.String(), o.Bloom != nil}, m.probeRows(column)
	probeRows = max(min(probeRows, 4096), probeRows*c.rows.Len()/m.probed.Len())
	if o.Encodings != nil {
		key.encoding = o.Encodings[0]
	} else if m.care == Rough && slices.Contains(s.Format.Encodings, "auto") {
		o.Encodings = []string{"auto"}
	}
	if m.care == Rough {
		key.chunkRows, probeRows = 2048, min(4096, probeRows/3)
	}
	if known := m.shapes[key]; known != nil {
		return known, nil
	}
	w := weigher{s.Format, o, probeRows, m.sample.cells(column) * dearness(s.Codec, o.Encodings...), &m.Work}
	rows := c.rows.Project([]int{column})
	blockRows := min(key.chunkRows, 2*probeRows, rows.Len())
	if learnt, err = w.weigh(rows, blockRows); err != nil {
		return nil, err
	}
	if m.care == Projected {
		err = w.project(learnt, rows, blockRows, key.chunkRows, m.sample.realRows()/float64(m.probed.Len()))
	} else {
		// A larger chunk has more distinct values, though not in proportion.
		growth := math.Sqrt(float64(key.chunkRows) / float64(blockRows))
		learnt.fixed, learnt.bloom = learnt.fixed*growth, learnt.bloom*growth*growth
		if learnt.pageRows >= float64(blockRows) && blockRows < chunkRows {
			learnt.pageRows = max(learnt.pageRows, float64(o.PageBytes)/learnt.perRow)
		}
	}
	learnt.pageRows = min(learnt.pageRows, float64(cmp.Or(s.Format.PageRows, math.MaxInt)))
	learnt.chunkRows = float64(chunkRows)
	m.shapes[key] = learnt
	return learnt, err
}

// weigher writes probes of one column.
type weigher struct {
	format    *source.Definition
	options   source.Options
	probeRows int
	cells     float64 // For each row.
	work      *float64
}

// count is how many blocks a probe takes.
func (w weigher) count(rows table.View, blockRows int) int {
	return min(32, max(1, min(w.probeRows, rows.Len())/blockRows))
}

func (w weigher) weigh(rows table.View, blockRows int) (*shape, error) {
	count := w.count(rows, blockRows)
	p, err := writeProbe(w.format, rows, count, blockRows, w.options)
	if err != nil {
		return nil, err
	}
	s, err := p.shape()
	if err == nil {
		*w.work += cellsAProbe + float64(count*blockRows)*(w.cells+cellsAPage/s.pageRows)
	}
	return s, err
}
