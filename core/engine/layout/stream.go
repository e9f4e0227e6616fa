package layout

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Scratch is a temporary file, which is written and then read. Its host removes it.
type Scratch interface {
	io.Writer
	store.Blob
}

// Spill sorts a dataset that does not fit in memory, and writes it. SpillTo makes one.
// It is a function so that a binary that never spills does not contain the external sort.
type Spill func(data *source.Dataset, w *writer, progress func(done float64)) error

// SpillTo returns a Spill that keeps sorted runs in the files that newScratch makes.
func SpillTo(newScratch func() (Scratch, error)) Spill {
	return func(data *source.Dataset, w *writer, progress func(done float64)) error {
		sample, err := sampleFor(data, w.spec)
		if err != nil {
			return err
		}
		sorter := &externalSort{ordering: newOrdering(w.spec, sample), newScratch: newScratch}
		if err := pieces(data, w.budget/4, func(done float64) { progress(done / 2) }, sorter.addRun); err != nil {
			return err
		}
		w.progress = func(done float64) { progress((1 + done) / 2) }
		return sorter.merge(func(rows table.View) error { return w.add(rows, false) })
	}
}

// Stream writes a dataset's rows as the files that Write would, with about budget
// bytes of memory however many there are. spill may be nil where the layout keeps the input's order.
func Stream(data *source.Dataset, s *Spec, budget int64, create Create, spill Spill, progress func(done float64)) ([]source.File, error) {
	w := newWriter(s, data.Rows(), budget, create, nil)
	w.streamed = true
	if s.Reorders() {
		return w.finish(spill(data, w, progress))
	}
	add := func(rows table.View) error { return w.add(rows, false) }
	return w.finish(pieces(data, min(budget/8, 64<<20), progress, add))
}

// pieces reads a dataset as tables of about size bytes.
func pieces(data *source.Dataset, size int64, progress func(done float64), visit func(table.View) error) error {
	b := table.NewBuilder(data.Schema, 0)
	err := scan.Batches(data, progress, func(batch []*vector.Vector) (bool, error) {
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
		taken := vector.NewBatch(len(data.Schema))
		err = scan.Batches(data, nil, func(batch []*vector.Vector) (bool, error) {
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
