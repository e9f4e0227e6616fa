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
	partitionClass               *partitionClass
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

func (m *Model) shapeOf(s *layout.Spec, column int, c *partitionClass) (result *shape, err error) {
	chunkRows := c.chunkRows(s)
	o := s.Options([]int{column})
	// A probe needs the page index to find where pages end. The mock leaves it out if the layout has none.
	o.SortedBy, o.NoPageIndex = nil, false
	key := shapeKey{
		partitionClass: c,
		column:         column,
		chunkRows:      chunkRows,
		pageBytes:      o.PageBytes,
		codec:          s.Codec.String(),
		bloom:          o.Bloom != nil,
	}
	probeRows := m.probeRows(column)
	probeRows = max(min(probeRows, 4096), probeRows*c.rows.Len()/m.probed.Len())
	if o.Encodings != nil {
		key.encoding = o.Encodings[0]
	} else if m.detail == Rough && slices.Contains(s.Format.Encodings, "auto") {
		o.Encodings = []string{"auto"}
	}
	if m.detail == Rough {
		key.chunkRows, probeRows = 2048, min(4096, probeRows/3)
	}
	if known := m.shapes[key]; known != nil {
		return known, nil
	}
	w := prober{
		format:    s.Format,
		options:   o,
		probeRows: probeRows,
		cells:     m.sample.cells(column) * slowdown(s.Codec, o.Encodings...),
		work:      &m.Work,
	}
	rows := c.rows.Project([]int{column})
	blockRows := min(key.chunkRows, 2*probeRows, rows.Len())
	if result, err = w.measure(rows, blockRows); err != nil {
		return nil, err
	}
	if m.detail == Projected {
		err = w.project(result, rows, blockRows, key.chunkRows, m.sample.realRows()/float64(m.probed.Len()))
	} else {
		// A larger chunk has more distinct values, though not in proportion.
		growth := math.Sqrt(float64(key.chunkRows) / float64(blockRows))
		result.fixed *= growth
		result.bloom = result.bloom * growth * growth
		if result.pageRows >= float64(blockRows) && blockRows < chunkRows {
			result.pageRows = max(result.pageRows, float64(o.PageBytes)/result.perRow)
		}
	}
	result.pageRows = min(result.pageRows, float64(cmp.Or(s.Format.PageRows, math.MaxInt)))
	result.chunkRows = float64(chunkRows)
	m.shapes[key] = result
	return result, err
}

// prober measures one column by writing probes.
type prober struct {
	format    *source.Definition
	options   source.Options
	probeRows int
	cells     float64 // For each row.
	work      *float64
}

// count is how many blocks a probe takes.
func (w prober) count(rows table.View, blockRows int) int {
	return min(32, max(1, min(w.probeRows, rows.Len())/blockRows))
}

func (w prober) measure(rows table.View, blockRows int) (*shape, error) {
	count := w.count(rows, blockRows)
	p, err := writeProbe(w.format, rows, count, blockRows, w.options)
	if err != nil {
		return nil, err
	}
	s, err := p.shape()
	if err == nil {
		*w.work += cellsPerProbe + float64(count*blockRows)*(w.cells+cellsPerPage/s.pageRows)
	}
	return s, err
}
