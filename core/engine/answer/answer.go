// Package answer makes a query's answer a table of its own: pieces to write, or a dataset to scan.
package answer

import (
	"cmp"
	"math"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Schema returns the columns of an answer as a table has them: each with a name of its own, and with a type that a file can hold.
func Schema(plan *scan.Plan) types.Schema {
	schema := make(types.Schema, len(plan.Output))
	for i, name := range types.UniqueNames(plan.Output.Names()) {
		schema[i] = types.Field{Name: name, Type: plan.Output[i].Type}
		if schema[i].Type.Kind == types.Null {
			schema[i].Type = types.Of(types.Int32)
		}
	}
	return schema
}

// Size bounds a piece of an answer. A piece may pass Bytes by one batch.
type Size struct {
	Rows  int
	Bytes int64
}

// Runner runs a plan on some dataset.
type Runner func(scan.Options) (*scan.Result, error)

// Pieces runs a query, and hands its answer to visit in order. It stops after Options.MaxRows rows, unless that is 0.
func Pieces(plan *scan.Plan, run Runner, o scan.Options, most Size, visit func(*table.Table) error) (*scan.Result, error) {
	c := &cutter{
		schema: Schema(plan),
		most:   most,
		left:   cmp.Or(o.MaxRows, math.MaxInt),
		visit:  visit,
		taken:  vector.NewBatch(len(plan.Output)),
	}
	c.piece = table.NewBuilder(c.schema, 0)
	o.MaxRows = 0
	o.Emit = c.add
	result, err := run(o)
	if err != nil {
		return nil, err
	}
	return result, c.flush()
}

// cutter collects batches into pieces.
type cutter struct {
	schema types.Schema
	most   Size
	left   int
	visit  func(*table.Table) error
	piece  *table.Builder
	taken  []*vector.Vector
	rows   []uint32
}

func (c *cutter) add(batch []*vector.Vector) (enough bool, err error) {
	for start := 0; start < batch[0].Len && c.left > 0; {
		n := min(batch[0].Len-start, c.left, c.most.Rows-c.piece.Len(), vector.BatchRows)
		if err := c.piece.Append(c.part(batch, start, n)); err != nil {
			return false, err
		}
		start += n
		c.left -= n
		if c.piece.Len() < c.most.Rows && c.piece.Size() < c.most.Bytes {
			continue
		}
		if err := c.flush(); err != nil {
			return false, err
		}
	}
	return c.left == 0, nil
}

func (c *cutter) part(batch []*vector.Vector, start, n int) []*vector.Vector {
	if n == batch[0].Len {
		return batch
	}
	c.rows = kernels.Sequence(c.rows, start, n)
	for i, v := range batch {
		c.taken[i].Take(v, c.rows)
	}
	return c.taken
}

func (c *cutter) flush() error {
	if c.piece.Len() == 0 {
		return nil
	}
	full := c.piece.Table()
	if err := c.visit(full); err != nil {
		return err
	}
	c.piece = table.NewBuilder(c.schema, full.Len())
	return nil
}
