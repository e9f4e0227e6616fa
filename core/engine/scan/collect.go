package scan

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Answer is a query's result.
type Answer struct {
	// Columns holds the first rows, as many as Options.MaxRows allows.
	Columns []*vector.Vector
	// Rows and Checksum cover all the rows.
	Rows     int64
	Checksum string
	// DependsOnOrder marks a LIMIT that does not fix which rows stay.
	DependsOnOrder bool
	// Fixed is equal for any two right answers, also where DependsOnOrder lets their rows differ.
	Fixed string
}

// collector is the last stage: it orders and limits, and holds no more rows than it may return.
type collector struct {
	plan   *Plan
	limit  int64
	shown  int // The most rows to return.
	budget int64
	emit   Visit
	toSkip int64 // What is left of the OFFSET of rows in no order.
	enough bool  // emit wants no more.

	values []*vector.Vector // The outputs of the current batch.
	kept   []*vector.Vector // The outputs of the rows that may be returned.
	seen   int64            // The rows of the answer so far, also those that are not kept.
	sum    table.Checksum
	top    top
	rows   []uint32
	taken  vector.Vector
	answer Answer
}

func newCollector(p *Plan, o Options) *collector {
	c := &collector{
		plan:   p,
		limit:  p.limit,
		shown:  o.MaxRows,
		budget: o.Budget,
		emit:   o.Emit,
		toSkip: p.offset,
		values: make([]*vector.Vector, len(p.outputs)),
	}
	if c.limit == noLimit || c.limit > math.MaxInt32 {
		c.limit = math.MaxInt64
	}
	if o.MaxRows <= 0 || o.Emit != nil {
		c.shown = math.MaxInt32
	}
	c.top = top{plan: p, room: c.room()}
	for _, n := range p.outputs {
		c.kept = append(c.kept, vector.Of(n.Type))
	}
	return c
}

// isTopN reports whether the query has ORDER BY with LIMIT or OFFSET, so that only sorting tells which rows are in the answer.
func (c *collector) isTopN() bool {
	return len(c.plan.order) > 0 && (c.limit != math.MaxInt64 || c.plan.offset > 0)
}

// room is the most rows worth holding. The row after a limit shows whether a tie spans it.
func (c *collector) room() int {
	if c.isTopN() {
		return int(min(c.limit, math.MaxInt32)) + 1
	}
	return c.shown
}

func (c *collector) add(b *expr.Batch) (enough bool, err error) {
	if c.limit == 0 {
		return true, nil
	}
	if len(c.plan.order) > 0 {
		return false, c.addSorted(b)
	}
	c.skip(b)
	if b.Len() == 0 {
		return false, nil
	}
	left, offered := c.limit-c.plan.offset-c.seen, int64(b.Len())
	if left == 0 || c.enough {
		c.answer.DependsOnOrder = c.answer.DependsOnOrder || left == 0
		return true, nil
	}
	if offered >= left {
		c.rows = kernels.Sequence(c.rows, 0, int(left))
		b.Keep(c.rows, everyColumn)
		enough = true
		// Any further groups are still offered. With rows of the table, it stays unknown whether more follow.
		c.answer.DependsOnOrder = c.answer.DependsOnOrder || offered > left || firstOf(c.plan.grouping, c.plan.distinct) == nil
	}
	if err := c.count(b); err != nil {
		return false, err
	}
	if c.emit != nil {
		c.enough, err = c.emit(c.values[:len(c.plan.Output)])
		return enough || c.enough, err
	}
	return enough, c.keep(min(b.Len(), c.shown-c.kept[0].Len))
}

// skip drops the rows of a batch that come before the OFFSET.
func (c *collector) skip(b *expr.Batch) {
	if c.toSkip > 0 {
		n := int(min(c.toSkip, int64(b.Len())))
		c.toSkip -= int64(n)
		c.rows = kernels.Sequence(c.rows, n, b.Len()-n)
		b.Keep(c.rows, everyColumn)
		c.answer.DependsOnOrder = b.Len() > 0
	} else if c.plan.offset > 0 {
		c.answer.DependsOnOrder = true
	}
}

// count adds to the total and the checksum some rows that are sure to be in the answer, though they may not be shown.
func (c *collector) count(b *expr.Batch) error {
	if err := evalAll(c.plan.outputs, b, c.values); err != nil {
		return err
	}
	c.seen += int64(b.Len())
	if c.emit == nil {
		c.sum.Add(c.values[:len(c.plan.Output)])
	}
	return nil
}

func (c *collector) addSorted(b *expr.Batch) error {
	offered := b.Len()
	process := c.count
	if c.isTopN() {
		process = c.checkFailures
	}
	if err := process(b); err != nil {
		return err
	}
	if c.top.last != nil || offered > c.room() {
		if err := c.top.narrow(b); err != nil || b.Len() == 0 {
			return err
		}
	}
	if err := evalAll(c.plan.outputs, b, c.values); err != nil {
		return err
	}
	if b.Len() > c.room() && c.textBytes() > copiedText {
		best := c.order(c.values)[:c.room()]
		slices.Sort(best)
		b.Keep(best, everyColumn)
		if err := evalAll(c.plan.outputs, b, c.values); err != nil {
			return err
		}
	}
	return c.keep(b.Len())
}

// copiedText is the most text of a batch that is copied before it is known which of its rows come first.
const copiedText = 1 << 20

func (c *collector) textBytes() (size int64) {
	for _, v := range c.values {
		size += v.TextBytes()
	}
	return size
}

// checkFailures evaluates the outputs that can fail, on every row. The rows that a top N drops early
// depend on their order, but whether the query fails must not.
func (c *collector) checkFailures(b *expr.Batch) error {
	for _, n := range c.plan.outputs {
		if !n.CanFail() {
			continue
		}
		if _, err := n.Eval(b); err != nil {
			return err
		}
	}
	return nil
}

// keep holds the first n rows of the batch.
func (c *collector) keep(n int) error {
	most := min(c.budget, math.MaxInt32)
	size := c.size()
	for i, v := range c.values {
		if n < v.Len {
			c.rows = kernels.Sequence(c.rows, 0, n)
			c.taken.Take(v, c.rows)
			v = &c.taken
		}
		size += v.CopyBytes()
		if size > math.MaxInt32 || size/2 > most {
			return c.overBudget()
		}
		c.kept[i].AppendVector(v)
	}
	held := c.kept[0].Len
	// Sorting after every batch would be slow, so extra rows are held until they are many or large.
	tooMany := held > 2*c.room()+50
	if len(c.plan.order) > 0 && (tooMany || held > c.room() && c.size() > most/2) {
		c.sortAndCut(c.room())
		c.top.setLast(c.kept, c.room()-1)
	}
	if c.size() > most {
		return c.overBudget()
	}
	return nil
}

func (c *collector) size() (size int64) {
	for _, v := range c.kept {
		size += v.Size()
	}
	return size
}

func (c *collector) overBudget() error {
	if c.plan.limit == noLimit {
		return phrase.Errorf("the answer passes the memory budget of %s; add a LIMIT, or select fewer columns", phrase.Bytes(c.budget))
	}
	return phrase.Errorf("the answer passes the memory budget of %s; lower the LIMIT, or select fewer columns", phrase.Bytes(c.budget))
}

// order returns the rows of some outputs, first to last. Rows that tie keep their order.
func (c *collector) order(outputs []*vector.Vector) []uint32 {
	sorter := sorting.NewSorter(outputs[0].Len)
	for _, key := range slices.Backward(c.plan.order) {
		sorter.By(outputs[key.output], key.descending, key.nullsFirst)
	}
	return sorter.Order
}

func (c *collector) sortAndCut(n int) {
	order := c.order(c.kept)
	c.take(order[:min(n, len(order))])
}

// take leaves these rows. They are copied, so that the text of the others is freed.
func (c *collector) take(rows []uint32) {
	for i, v := range c.kept {
		c.taken.Take(v, rows)
		c.kept[i] = vector.Of(v.Type)
		c.kept[i].AppendVector(&c.taken)
	}
}

func (c *collector) cut(n int) {
	if c.kept[0].Len > n {
		c.take(kernels.Sequence(nil, 0, n))
	}
}

func (c *collector) finish() error {
	a, width := &c.answer, len(c.plan.Output)
	if len(c.plan.order) > 0 {
		c.top.recycle()
		c.sortAndCut(c.room())
	}
	var fixed table.Checksum
	if c.isTopN() {
		a.DependsOnOrder = c.kept[0].Len == c.room() && c.tied(int(c.limit)-1, int(c.limit))
		c.cut(c.room() - 1)
		c.dropOffset()
		c.seen = int64(c.kept[0].Len)
		c.sum.Add(c.kept[:width])
		fixed.Add(c.sortKeys())
		c.cut(c.shown)
	}
	a.Columns = c.kept[:width]
	a.Rows = c.seen
	a.Checksum = c.sum.String()
	a.Fixed = a.Checksum
	if a.DependsOnOrder {
		a.Fixed = phrase.Count(a.Rows) + " " + fixed.String()
	}
	if c.emit == nil {
		return nil
	}
	kept := a.Columns
	a.Columns = nil
	return inBatches(kept, c.emit)
}

// dropOffset drops the sorted rows that come before the OFFSET.
func (c *collector) dropOffset() {
	held := c.kept[0].Len
	n := int(min(c.plan.offset, int64(held)))
	if n > 0 {
		c.answer.DependsOnOrder = n < held && (c.answer.DependsOnOrder || c.tied(n-1, n))
		c.take(kernels.Sequence([]uint32{}, n, held-n))
	}
}

// inBatches calls visit with the rows of some columns, a batch at a time.
func inBatches(columns []*vector.Vector, visit Visit) error {
	batch := vector.NewBatch(len(columns))
	var rows []uint32
	for start := 0; start < columns[0].Len; start += vector.BatchRows {
		rows = kernels.Sequence(rows, start, min(vector.BatchRows, columns[0].Len-start))
		for i, v := range columns {
			batch[i].Take(v, rows)
		}
		if enough, err := visit(batch); enough || err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) tied(a, b int) bool {
	for _, key := range c.plan.order {
		if v := c.kept[key.output]; key.compare(v, a, v, b) != 0 {
			return false
		}
	}
	return true
}

// sortKeys returns the kept rows' keys, with floats that tie made identical.
func (c *collector) sortKeys() (keys []*vector.Vector) {
	for _, key := range c.plan.order {
		v := vector.Of(c.kept[key.output].Type)
		v.AppendVector(c.kept[key.output])
		for i, f := range v.Floats {
			v.Floats[i] = types.CanonicalFloat(f)
		}
		keys = append(keys, v)
	}
	return keys
}
