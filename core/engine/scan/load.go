package scan

import (
	"cmp"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Visit takes the columns of one batch, and reports whether no more batches are wanted.
type Visit func(batch []*vector.Vector) (enough bool, err error)

// Batches calls visit with every column of each batch of a dataset, until it has had enough.
func Batches(data *source.Dataset, progress func(done float64), visit Visit) error {
	return BatchesOf(data, data.Schema.Positions(), progress, visit)
}

// BatchesOf is Batches for some columns, in ascending order.
func BatchesOf(data *source.Dataset, columns []int, progress func(done float64), visit Visit) error {
	s := newScanner(data, expr.NewScope(data.Schema), columns, newVisitor(columns, visit), Options{Progress: progress})
	return s.run()
}

// visitor is a last stage that hands some columns of each batch to a function.
type visitor struct {
	visit   Visit
	columns []int
	batch   []*vector.Vector
}

func newVisitor(columns []int, visit Visit) *visitor {
	return &visitor{visit: visit, columns: columns, batch: make([]*vector.Vector, len(columns))}
}

func (v *visitor) add(b *expr.Batch) (_ bool, err error) {
	for i, column := range v.columns {
		if v.batch[i], err = b.Column(column); err != nil {
			return false, err
		}
	}
	return v.visit(v.batch)
}

func (*visitor) finish() error { return nil }

// Load reads a dataset into memory, or refuses as soon as it can tell that it won't fit in budget bytes.
func Load(data *source.Dataset, budget int64, progress func(done float64)) (*table.Table, error) {
	return LoadShare(data, 1, budget, progress)
}

// LoadShare is Load for the rows that kernels.SampleRows picks.
func LoadShare(data *source.Dataset, share float64, budget int64, progress func(done float64)) (*table.Table, error) {
	rows, rowBytes := share*float64(data.Rows()), 0.0
	for _, f := range data.Schema {
		rowBytes += float64(cmp.Or(f.Type.Width(), 4))
	}
	tooLarge := func(size float64) error {
		return &store.OverBudget{Fits: float64(budget) / size, Message: phrase.F(
			"in memory this table would take about %s, which passes the memory budget of %s; use a sample of it, or query it in place",
			phrase.Bytes(int64(min(size, 9e18))), phrase.Bytes(budget))}
	}
	if rows*rowBytes > float64(budget) {
		return nil, tooLarge(rows * rowBytes)
	}
	b, taken := table.NewBuilder(data.Schema, int(max(0, rows))), vector.NewBatch(len(data.Schema))
	var picked []uint32
	var passed int64
	err := Batches(data, progress, func(batch []*vector.Vector) (bool, error) {
		// Dictionaries grow fastest at first, so the size is only projected once it is substantial.
		size := float64(b.Size())
		expected := max(size, size*rows/float64(b.Len()+1))
		if size > float64(budget) || size > float64(budget)/8 && expected > 1.5*float64(budget) {
			return false, tooLarge(expected)
		}
		if share >= 1 {
			return false, b.Append(batch)
		}
		picked = kernels.SampleRows(picked, passed, batch[0].Len, share)
		passed += int64(batch[0].Len)
		for column, v := range batch {
			taken[column].Take(v, picked)
		}
		return false, b.Append(taken)
	})
	if err != nil {
		return nil, err
	}
	return b.Table(), nil
}

// Checksum reads a dataset, and returns the checksum of its rows.
func Checksum(data *source.Dataset, progress func(done float64)) (string, error) {
	var sum table.Checksum
	err := Batches(data, progress, func(batch []*vector.Vector) (bool, error) {
		sum.Add(batch)
		return false, nil
	})
	return sum.String(), err
}
