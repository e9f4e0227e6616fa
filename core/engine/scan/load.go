package scan

import (
	"cmp"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Batches calls visit with every column of each batch of a dataset, until it has had enough.
func Batches(data *source.Dataset, progress func(done float64), visit func(batch []*table.Vector) (enough bool, err error)) error {
	return BatchesOf(data, data.Schema.Positions(), progress, visit)
}

// BatchesOf is Batches for some columns, in ascending order.
func BatchesOf(data *source.Dataset, columns []int, progress func(done float64), visit func(batch []*table.Vector) (enough bool, err error)) error {
	return newScanner(data, expr.NewScope(data.Schema), columns, &visitor{visit, columns, make([]*table.Vector, len(columns))}, Options{Progress: progress}).run()
}

// Partitions returns the part of a dataset that the names of its folders don't rule out.
func (p *Plan) Partitions(data *source.Dataset) *source.Dataset {
	s := &scanner{data: data, scope: p.scope}
	bounds := usable(p.bounds)
	kept := &source.Dataset{Schema: data.Schema}
	for _, file := range data.Files {
		if !judge(&bounds, func(p *source.Predicate) verdict { return s.folderVerdict(&file, p) }).skip {
			kept.Files = append(kept.Files, file)
		}
	}
	return kept
}

type visitor struct {
	visit   func([]*table.Vector) (bool, error)
	columns []int
	batch   []*table.Vector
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

// LoadShare is Load for the rows that table.Sampled picks.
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
	b, taken := table.NewBuilder(data.Schema, int(max(0, rows))), table.NewBatch(len(data.Schema))
	var picked []uint32
	var passed int64
	err := Batches(data, progress, func(batch []*table.Vector) (bool, error) {
		// Dictionaries grow fastest at first, so the size is only projected once it is substantial.
		size := float64(b.Size())
		if expected := max(size, size*rows/float64(b.Len()+1)); size > float64(budget) || size > float64(budget)/8 && expected > 1.5*float64(budget) {
			return false, tooLarge(expected)
		}
		if share >= 1 {
			return false, b.Append(batch)
		}
		picked, passed = table.Sampled(picked, passed, batch[0].Len, share), passed+int64(batch[0].Len)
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
	err := Batches(data, progress, func(batch []*table.Vector) (bool, error) {
		sum.Add(batch)
		return false, nil
	})
	return sum.String(), err
}
