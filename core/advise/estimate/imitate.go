package estimate

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// fillIn makes up the rows that a sample lacks, in a column that mostly ascends. This is needed because
// runs and small differences encode far better than a sample suggests. If the real table repeats its
// values, rows are repeated; integers that don't repeat are interpolated.
func (w prober) fillIn(span blocks, denser float64, chunkRows int) (filled blocks, ok bool) {
	var values vector.Vector
	span.rows.Read(0, &values)
	ranks := sorting.Ranks(nil, &values)
	falls := 0
	ties := 0
	for i := 1; i < len(ranks); i++ {
		switch {
		case ranks[i] < ranks[i-1]:
			falls++
		case ranks[i] == ranks[i-1]:
			ties++
		}
	}
	copies, interpolated := denser, 5*ties < len(ranks)
	if 10*falls > len(ranks)-ties || interpolated && (len(values.Ints) == 0 || values.MayHaveNulls()) {
		return filled, false
	}
	if !interpolated {
		copies = w.distinctShare(span, 1) / w.distinctShare(span, denser)
	}
	filled.size = min(chunkRows, 2*w.probeRows, int(copies*float64(len(ranks))))
	var rows []uint32
	for block, count := 0, min(32, max(2, w.probeRows/filled.size)); block < count; block++ {
		first := (float64(len(ranks)) - float64(filled.size)/copies) * (float64(block) + 0.5) / float64(count)
		for i := range filled.size {
			rows = append(rows, uint32(min(len(ranks)-1, int(first+float64(i)/copies))))
		}
	}
	if !interpolated {
		filled.rows = span.rows.Take(rows)
		return filled, true
	}
	t, err := table.New(span.rows.Schema, interpolate(&values, rows, ties+falls == 0, denser))
	if err != nil {
		return filled, false
	}
	filled.rows = t.View()
	return filled, true
}

// interpolate returns these rows of values, with the copies of each spread at random up to the next value.
func interpolate(values *vector.Vector, rows []uint32, strict bool, denser float64) *vector.Vector {
	// Times are often whole seconds or minutes, and what is filled in must be too.
	step := commonStep(values.Ints)
	out, random := new(vector.Vector), rand.New(rand.NewPCG(1, 1))
	out.Take(values, rows)
	// If no value repeats and the range has just enough room for the real rows, the column counts up as ids do.
	room := float64(values.Ints[values.Len-1]-values.Ints[0]) / float64(max(1, step))
	if strict && room < 1.1*denser*float64(values.Len) {
		for i := 1; i < out.Len; i++ {
			out.Ints[i] = out.Ints[i-1] + int64(step)
		}
		return out
	}
	for start, end := 0, 0; start < len(rows); start = end {
		for end < len(rows) && rows[end] == rows[start] {
			end++
		}
		if row := int(rows[start]); row+1 < values.Len && values.Ints[row+1] > values.Ints[row] {
			for i := start + 1; i < end; i++ {
				out.Ints[i] += int64(step * random.Uint64N(uint64(values.Ints[row+1]-values.Ints[row])/step))
			}
			slices.Sort(out.Ints[start:end])
		}
	}
	return out
}

// repeat imitates a chunk that is larger by a factor, for a column in random order. It draws a block's rows again,
// until values repeat as often as in that chunk. bits is how much longer the real chunk's dictionary codes are.
func (w prober) repeat(b blocks, larger float64) (repeated blocks, bits float64, ok bool) {
	now, then := w.distinctShare(b, 1), w.distinctShare(b, larger)
	if then > 0.7*now || followEachOther(b.rows.Slice(0, b.size)) {
		return repeated, 0, false
	}
	size := b.size
	length := min(int(float64(size)*now/then), 4*max(size, w.probeRows))
	rows, random := kernels.Sequence(nil, 0, size), rand.New(rand.NewPCG(1, 1))
	for len(rows) < length {
		rows = append(rows, uint32(random.IntN(size)))
	}
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	// Values that are new in the chunk are rare ones, so only about their share of the rows needs longer codes.
	if w.options.Encodings == nil || w.options.Encodings[0] == w.format.Encodings[0] {
		bits = min(1, 2*now) * max(0, math.Log2(larger*float64(b.size)/float64(len(rows))))
	}
	return blocks{b.rows.Take(rows), len(rows)}, bits, true
}

// commonStep is the greatest number that divides every difference between some values, or 0 if they are all the same.
func commonStep(values []int64) (step uint64) {
	for i := 1; i < len(values); i++ {
		for gap := uint64(max(values[i], values[i-1]) - min(values[i], values[i-1])); gap != 0; {
			step, gap = gap, step%gap
		}
	}
	return step
}
