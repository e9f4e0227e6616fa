package layout

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Scratch is a temporary file, which is written and then read. Its host removes it.
type Scratch interface {
	io.Writer
	store.Blob
}

// Spill makes a Scratch.
type Spill func() (Scratch, error)

// Stream writes a dataset's rows as the files that Write would, with about budget
// bytes of memory however many there are. spill may be nil where the layout keeps the input's order.
func Stream(data *source.Dataset, s *Spec, budget int64, create Create, spill Spill, progress func(done float64)) ([]source.File, error) {
	w := newWriter(s, data.Rows(), budget, create, nil)
	w.streamed = true
	if !s.Reorders() {
		return w.finish(pieces(data, min(budget/8, 64<<20), progress, func(rows table.View) error { return w.add(rows, false) }))
	}
	sample, err := sampleFor(data, s)
	if err != nil {
		return nil, err
	}
	sorter := &externalSort{ordering: newOrdering(s, sample), spill: spill}
	if err := pieces(data, budget/4, func(done float64) { progress(done / 2) }, sorter.addRun); err != nil {
		return nil, err
	}
	w.progress = func(done float64) { progress((1 + done) / 2) }
	return w.finish(sorter.merge(func(rows table.View) error { return w.add(rows, false) }))
}

// pieces reads a dataset as tables of about size bytes.
func pieces(data *source.Dataset, size int64, progress func(done float64), visit func(table.View) error) error {
	b := table.NewBuilder(data.Schema, 0)
	err := scan.Batches(data, progress, func(batch []*table.Vector) (bool, error) {
		// Sorting takes about 24 bytes for each row, on top of the table.
		if err := b.Append(batch); err != nil || b.Size()+24*int64(b.Len()) < size {
			return false, err
		}
		full := b.Table()
		b = table.NewBuilder(data.Schema, full.Len())
		return false, visit(full.View())
	})
	if err != nil || b.Len() == 0 {
		return err
	}
	return visit(b.Table().View())
}

// sampleFor reads the rows that Order would sample.
func sampleFor(data *source.Dataset, s *Spec) (table.View, error) {
	b := table.NewBuilder(data.Schema, 0)
	stride := sampleStride(data.Rows())
	next := 0
	var err error
	if s.needsSample() {
		taken := table.NewBatch(len(data.Schema))
		err = scan.Batches(data, nil, func(batch []*table.Vector) (bool, error) {
			rows := []uint32{}
			for ; next < batch[0].Len; next += stride {
				rows = append(rows, uint32(next))
			}
			next -= batch[0].Len
			for column, v := range batch {
				taken[column].Take(v, rows)
			}
			return false, b.Append(taken)
		})
	}
	return b.Table().View(), err
}
