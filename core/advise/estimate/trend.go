package estimate

import (
	"cmp"
	"math"

	"github.com/scanlab/scanlab/core/engine/table"
)

// rates is a shape for each row: all bytes of data, those of them that are fixed, pages, and bytes of Bloom filter.
type rates [4]float64

func (s *shape) rates(chunkRows int) rates {
	rows := float64(chunkRows)
	return rates{s.perRow + s.fixed/rows, s.fixed / rows, 1 / s.pageRows, s.bloom / rows}
}

// blocks is some rows of one column, to be cut into chunks of a size.
type blocks struct {
	rows table.View
	size int
}

// project takes a shape from blocks of a sample to chunks of a table that is denser by a factor.
// It follows the weight as the rows are thinned, and as the blocks shrink, and continues each the other way.
func (w weigher) project(s *shape, rows table.View, blockRows, chunkRows int, denser float64) error {
	const fewest = 64
	r, half := s.rates(blockRows), Share(rows, 0.5)
	if quarter := Share(half, 0.5); quarter.Len() >= fewest && blockRows >= 4 {
		size, larger := min(blockRows, quarter.Len()), float64(chunkRows)/float64(blockRows)
		span := blocks{rows, min(size, max(4*fewest, int(float64(size)/denser)))}
		if filled, ok := w.fillIn(span, denser, chunkRows); ok {
			weighed, err := w.weigh(filled.rows, filled.size)
			if err != nil {
				return err
			}
			r = weighed.rates(filled.size)
		} else if repeated, bits, ok := w.repeat(blocks{rows, blockRows}, larger); ok {
			weighed, err := w.weigh(repeated.rows, repeated.size)
			if err != nil {
				return err
			}
			r = weighed.rates(repeated.size)
			r[0] += bits / 8
		} else if err := cmp.Or(
			w.follow(&r, [3]blocks{{quarter, size}, {half, size}, {rows, size}}, denser, span),
			w.follow(&r, [3]blocks{{rows, blockRows / 4}, {rows, blockRows / 2}, {rows, blockRows}}, larger, blocks{rows, blockRows})); err != nil {
			return err
		}
	}
	n, fixed := float64(chunkRows), min(r[0], r[1])
	s.perRow = r[0] - fixed
	s.fixed = fixed * n
	s.pageRows = 1 / r[2]
	s.bloom = r[3] * n
	return nil
}

// follow weighs three steps, each with twice the rows of the one before, and scales r to where
// factor times the rows lead. span is the rows that would then grow into one chunk.
func (w weigher) follow(r *rates, steps [3]blocks, factor float64, span blocks) error {
	if factor <= 1 {
		return nil
	}
	var points [3]rates
	for i, step := range steps {
		weighed, err := w.weigh(step.rows, step.size)
		if err != nil {
			return err
		}
		points[i] = weighed.rates(step.size)
	}
	// Where values start to repeat, bytes follow the share that is distinct, and that share can be foreseen.
	first, last := w.distinctShare(steps[0], 1), w.distinctShare(steps[2], 1)
	final := min(last, max(last/factor, w.distinctShare(span, factor)))
	for i := range r {
		from, to := points[0][i], points[2][i]
		share := trend(from, points[1][i], to, math.Log2(factor))
		if first > 1.03*last && from > to && to > 0 {
			share = max(final/last, min(share, 1-(last-final)*(from-to)/(first-last)/to))
		}
		r[i] *= share
	}
	return nil
}

// distinctShare is the share of distinct values in blocks that had factor times their rows.
// The values still to come are estimated, after Chao, from those seen once and twice.
func (w weigher) distinctShare(b blocks, factor float64) float64 {
	var values table.Vector
	var ids []uint32
	var seen, once, twice, rows float64
	interner := table.NewInterner(b.rows.Schema[0].Type)
	for block := range spread(b.rows, w.count(b.rows, b.size), b.size) {
		block.Read(0, &values)
		interner.Reset(values.Type)
		ids = interner.Intern(&values, ids)
		counts := make([]uint8, interner.Len())
		for _, id := range ids {
			counts[id] = min(3, counts[id]+1)
		}
		for _, n := range counts {
			once, twice = once+float64(table.Bit[int](n == 1)), twice+float64(table.Bit[int](n == 2))
		}
		seen, rows = seen+float64(len(counts)), rows+float64(len(ids))
	}
	if unseen := once * once / (2*twice + 1); unseen > 0 {
		seen += unseen * (1 - math.Exp(-(factor-1)*once/unseen))
	}
	return seen / (rows * factor)
}

// trend continues three figures, each taken at twice the rows of the one before, for some more doublings. It
// returns the result as a share of the last. Differences of sorted values lose a bit at each
// doubling, so they fall evenly; runs and dictionaries halve their fall each time.
func trend(first, second, last, doublings float64) float64 {
	fall := second - last
	if doublings <= 0 || fall <= 0 || first <= last || last == 0 {
		return 1
	}
	easing, value := min(1, max(0.5, fall/max(first-second, 1e-12))), last
	// Two steps together are less noisy than the last alone.
	fall = (first - last) * easing / (1 + easing)
	for ; doublings > 0; doublings-- {
		fall *= easing
		value -= min(fall, value/2) * min(1, doublings)
	}
	return value / last
}
