package answer

import (
	"errors"
	"iter"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Dataset runs a query, and returns its answer as a dataset, with the bytes of memory that this holds.
// An answer that passes a quarter of the budget is not kept: each scan of it runs the query again.
func Dataset(data *source.Dataset, query string, budget int64, progress func(done float64)) (_ *source.Dataset, size int64, err error) {
	plan, err := scan.Prepare(query, data.Schema)
	if err != nil {
		return nil, 0, err
	}
	most := Size{Rows: 16 * vector.BatchRows, Bytes: budget / 16}
	run := func(o scan.Options) (*scan.Result, error) { return plan.Run(data, o) }
	var kept []table.View
	var rows int64
	_, err = Pieces(plan, run, scan.Options{Budget: budget, Progress: progress}, most, func(piece *table.Table) error {
		rows += int64(piece.Len())
		size += piece.Size()
		kept = append(kept, piece.View())
		if size > budget/4 {
			kept = nil
		}
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	if size <= budget/4 {
		return Of(Schema(plan), kept...), size, nil
	}
	again := &rerun{run: func(visit func(*table.Table) error) error {
		_, err := Pieces(plan, run, scan.Options{Budget: budget}, most, visit)
		return err
	}}
	return datasetOf(&pieceFormat{Schema(plan), rows, again.start}), 0, nil
}

// rerun turns a query, which pushes its pieces, into something that a cursor can pull them from.
type rerun struct {
	run  func(visit func(*table.Table) error) error
	stop func() // Ends the run before, which a scan may have left unfinished.
}

var errStopped = errors.New("the scan has ended")

func (r *rerun) start() nextPiece {
	if r.stop != nil {
		r.stop()
	}
	var failure error
	next, stop := iter.Pull(func(yield func(table.View) bool) {
		failure = r.run(func(piece *table.Table) error {
			if !yield(piece.View()) {
				return errStopped
			}
			return nil
		})
	})
	r.stop = stop
	return func() (table.View, error) {
		piece, _ := next()
		return piece, failure
	}
}
