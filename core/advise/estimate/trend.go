package estimate

import (
	"cmp"
	"math"

	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// rates is a shape divided by its rows.
type rates [4]float64

// The positions in rates.
const (
	dataRate  = iota // All bytes of data.
	fixedRate        // Those of them that every read pays.
	pageRate
	bloomRate
)

func (s *shape) rates(chunkRows int) rates {
	rows := float64(chunkRows)
	return rates{s.perRow + s.fixed/rows, s.fixed / rows, 1 / s.pageRows, s.bloom / rows}
}

// blocks is some rows of one column, to be cut into chunks of a size.
type blocks struct {
	rows table.View
	size int
}

// project extrapolates a shape from blocks of a sample to chunks of a table that is denser by a factor. Unless it can
// imitate the real chunks, it measures the bytes with fewer rows and with smaller blocks, and extends both trends the other way.
func (w prober) project(s *shape, rows table.View, blockRows, chunkRows int, denser float64) error {
	const fewest = 64
	r, half := s.rates(blockRows), Share(rows, 0.5)
	if quarter := Share(half, 0.5); quarter.Len() >= fewest && blockRows >= 4 {
		size, larger := min(blockRows, quarter.Len()), float64(chunkRows)/float64(blockRows)
		span := blocks{rows, min(size, max(4*fewest, int(float64(size)/denser)))}
		if filled, ok := w.fillIn(span, denser, chunkRows); ok {
			measured, err := w.measure(filled.rows, filled.size)
			if err != nil {
				return err
			}
			r = measured.rates(filled.size)
		} else if repeated, bits, ok := w.repeat(blocks{rows, blockRows}, larger); ok {
			measured, err := w.measure(repeated.rows, repeated.size)
			if err != nil {
				return err
			}
			r = measured.rates(repeated.size)
			r[dataRate] += bits / 8
		} else if err := cmp.Or(
			w.follow(&r, [3]blocks{{quarter, size}, {half, size}, {rows, size}}, denser, span),
			w.follow(&r, [3]blocks{{rows, blockRows / 4}, {rows, blockRows / 2}, {rows, blockRows}}, larger, blocks{rows, blockRows}),
		); err != nil {
			return err
		} else if followEachOther(rows.Slice(0, blockRows)) && followEachOther(rows.Slice(0, span.size)) {
			// Values that follow each other even in a sample may do so in steps so regular that they take almost no bytes.
			// The shorter stretch tells that from values that are alike only because they share a cell.
			s.mayFall = max(s.mayFall, 0.8)
		}
	}
	// The further the bytes were moved from what was measured, the less sure they are.
	moved := s.rates(blockRows)[dataRate] / r[dataRate]
	s.doubt = leastDoubt * math.Pow(denser, 0.02) * math.Pow(max(moved, 1/moved), 0.4)
	// Real neighbours may also be more alike than any sample shows, the more so the sparser it is.
	s.mayFall = max(s.mayFall, min(0.3, 0.05*math.Log(denser)))
	n, fixed := float64(chunkRows), min(r[dataRate], r[fixedRate])
	s.perRow = r[dataRate] - fixed
	s.fixed = fixed * n
	s.pageRows = 1 / r[pageRate]
	s.bloom = r[bloomRate] * n
	return nil
}

// followEachOther reports whether neighbouring values are more alike than any two of them.
func followEachOther(rows table.View) bool {
	ranks, _ := layout.Ranks(rows, layout.Key{})
	return !isRandom(ranks)
}

// follow measures three steps, each with twice the rows of the one before, and scales r by
// their trend to factor times the rows. span is the rows that would then grow into one chunk.
func (w prober) follow(r *rates, steps [3]blocks, factor float64, span blocks) error {
	if factor <= 1 {
		return nil
	}
	var points [3]rates
	for i, step := range steps {
		measured, err := w.measure(step.rows, step.size)
		if err != nil {
			return err
		}
		points[i] = measured.rates(step.size)
	}
	// Once values start to repeat, the bytes follow the share of distinct values, which can be predicted.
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
func (w prober) distinctShare(b blocks, factor float64) float64 {
	var values vector.Vector
	var ids []uint32
	var seen, once, twice, rows float64
	interner := intern.New(b.rows.Schema[0].Type)
	for block := range spread(b.rows, w.count(b.rows, b.size), b.size) {
		block.Read(0, &values)
		interner.Reset(values.Type)
		ids = interner.Intern(&values, ids)
		counts := make([]uint8, interner.Len())
		for _, id := range ids {
			counts[id] = min(3, counts[id]+1)
		}
		for _, n := range counts {
			switch n {
			case 1:
				once++
			case 2:
				twice++
			}
		}
		seen += float64(len(counts))
		rows += float64(len(ids))
	}
	if unseen := once * once / (2*twice + 1); unseen > 0 {
		seen += unseen * (1 - math.Exp(-(factor-1)*once/unseen))
	}
	return seen / (rows * factor)
}

// trend extends three figures, each taken at twice the rows of the one before, by some more doublings.
// It returns the result as a share of the last figure. Deltas of sorted values lose one bit at each doubling,
// so their size falls by equal steps. For runs and dictionaries, each step is half of the one before.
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
