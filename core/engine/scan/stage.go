package scan

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/aggregate"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// stage is a step of a running query.
type stage interface {
	// add takes a batch that has rows, and reports whether no more are wanted.
	add(b *expr.Batch) (enough bool, err error)
	// finish follows the last batch.
	finish() error
}

// stages returns the first stage of a run that ends in the collector.
func (p *Plan) stages(last *collector, budget int64) stage {
	next, reads := stage(last), columnsOf(p.outputs)
	if p.distinct != nil {
		next = newGrouper(p.distinct, next, budget)
		reads = columnsOf(p.distinct.keys)
	}
	if p.having != nil {
		next = &filterer{filter: expr.NewFilter(p.having, reads), next: next}
	}
	if p.grouping != nil {
		next = newGrouper(p.grouping, next, budget)
	}
	if p.where != nil {
		next = &filterer{filter: expr.NewFilter(p.where, p.selected), next: next}
	}
	return next
}

type filterer struct {
	filter *expr.Filter
	next   stage
	passed int64
}

func (f *filterer) add(b *expr.Batch) (bool, error) {
	if err := f.filter.Apply(b); err != nil || b.Len() == 0 {
		return false, err
	}
	f.passed += int64(b.Len())
	return f.next.add(b)
}

func (f *filterer) finish() error {
	f.filter.Recycle()
	return f.next.finish()
}

type grouper struct {
	keys       []*expr.Node
	args       []*expr.Node // Of each aggregate; nil for count(*).
	groups     *aggregate.Groups
	aggregates []*aggregate.Aggregate
	values     []*vector.Vector
	next       stage
	budget     int64
}

func newGrouper(plan *grouping, next stage, budget int64) *grouper {
	g := &grouper{next: next, budget: budget, values: make([]*vector.Vector, len(plan.keys))}
	var columnTypes []types.Type
	for _, key := range plan.keys {
		g.keys = append(g.keys, key.Canonical())
		columnTypes = append(columnTypes, key.Type)
	}
	g.groups = aggregate.NewGroups(columnTypes)
	for _, n := range plan.aggregates {
		call, _ := n.Aggregate()
		var argType types.Type
		if call.Arg != nil {
			argType = call.Arg.Type
		}
		g.args = append(g.args, call.Arg)
		g.aggregates = append(g.aggregates, aggregate.New(call.Aggregation, argType, n.Type, call.Distinct))
	}
	return g
}

func (g *grouper) add(b *expr.Batch) (bool, error) {
	if err := evalAll(g.keys, b, g.values); err != nil {
		return false, err
	}
	groups := g.groups.Assign(g.values, b.Len())
	for i, arg := range g.args {
		if arg == nil {
			continue
		}
		v, err := arg.Eval(b)
		if err != nil {
			return false, err
		}
		g.aggregates[i].Add(v, groups, g.groups.Rows())
	}
	return false, g.checkSize()
}

func (g *grouper) checkSize() error {
	size := g.groups.Size()
	for _, a := range g.aggregates {
		size += a.Size()
	}
	if size > g.budget {
		return phrase.Errorf("the query's groups and distinct values pass the memory budget of %s; filter the rows, or use fewer keys",
			phrase.Bytes(g.budget))
	}
	return nil
}

func (g *grouper) finish() error {
	if err := g.handOn([]aggregate.Block{{Groups: g.groups, Len: g.groups.Len()}}, g.groups.Rows()); err != nil {
		return err
	}
	g.recycle()
	return g.next.finish()
}

// handOn gives the groups to the next stage, in batches. A key or an aggregate is worked out only for the groups that it is asked for.
func (g *grouper) handOn(blocks []aggregate.Block, rows []int64) error {
	var block aggregate.Block
	var before, start int // The groups of earlier blocks, and those of this block's earlier batches.
	var ids []uint32
	var b *expr.Batch
	b = expr.NewBatch(len(g.keys)+len(g.aggregates), func(column int, wanted []uint32, dst *vector.Vector) error {
		isKey := column < len(g.keys)
		first := start
		if !isKey {
			first += before
		}
		ids = kernels.Sequence(ids, first, b.Len())
		for i, row := range wanted {
			ids[i] = uint32(first) + row
		}
		if !isKey {
			return g.aggregates[column-len(g.keys)].Results(dst, ids, rows)
		}
		if block.IDs != nil {
			kernels.Gather(ids, block.IDs, ids)
		}
		block.Groups.Key(dst, column, ids)
		return nil
	})
	for _, block = range blocks {
		for start = 0; start < block.Len; start += vector.BatchRows {
			b.Start(min(vector.BatchRows, block.Len-start))
			if err := g.handOnBatch(b); err != nil {
				return err
			}
		}
		before += block.Len
	}
	b.Recycle()
	return nil
}

func (g *grouper) handOnBatch(b *expr.Batch) error {
	// Whether a query fails must not depend on which groups a later stage keeps.
	for i, a := range g.aggregates {
		if !a.CanFail() {
			continue
		}
		if _, err := b.Column(len(g.keys) + i); err != nil {
			return err
		}
	}
	_, err := g.next.add(b)
	return err
}

// recycle follows handOn. Later stages have copied what they keep.
func (g *grouper) recycle() {
	for _, a := range slices.Backward(g.aggregates) {
		a.Recycle()
	}
	g.groups.Recycle()
}

func evalAll(nodes []*expr.Node, b *expr.Batch, values []*vector.Vector) (err error) {
	for i := 0; i < len(nodes) && err == nil; i++ {
		values[i], err = nodes[i].Eval(b)
	}
	return err
}
