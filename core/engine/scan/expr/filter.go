package expr

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Filter narrows batches to the rows where a condition is true, one term of its AND at a time.
type Filter struct {
	terms []term
	kept  []uint32
	flat  vector.Vector
}

type term struct {
	node   *Node
	wanted func(column int) bool // Whether a later term or stage reads a column.

	// A test of one column of ints or floats against a range needs no evaluation.
	ranged bool
	lo, hi types.Value

	results *vector.Vector // The dictionary, or its results, that passes was made from.
	passes  []uint8        // 1 for each entry of the dictionary that passes.
	passing int            // The number of those.
	entries []uint32
}

// NewFilter returns the filter of a condition. after lists the columns that are read once it has run.
func NewFilter(condition *Node, after []int) *Filter {
	f := new(Filter)
	kernels.Uint32s.Lend(&f.kept)
	f.add(condition)
	// Terms that can fail go last, behind guards, so that they see only rows which no layout could have skipped.
	for _, t := range slices.Clone(f.terms) {
		if !t.node.fallible || t.ranged {
			continue
		}
		if guard := t.node.guard(); guard != nil {
			f.add(guard)
		}
	}
	slices.SortStableFunc(f.terms, func(a, b term) int { return a.cost() - b.cost() })
	lastUse := map[int]int{}
	for i, t := range f.terms {
		for _, column := range t.node.Columns {
			lastUse[column] = i
		}
		f.terms[i].wanted = func(column int) bool { return lastUse[column] > i }
	}
	for _, column := range after {
		lastUse[column] = len(f.terms)
	}
	return f
}

func (f *Filter) add(n *Node) {
	if n.op == opAnd {
		for _, arg := range n.args {
			f.add(arg)
		}
		return
	}
	t := term{node: n}
	if len(n.Columns) == 1 && n.firstColumn().Type.Lane() == types.IntLane {
		t.lo.Int, t.hi.Int, t.ranged = intRange(n.Predicate())
	} else if n.op == opCompare && n.args[0].op == opColumn && n.args[0].Type.IsFloat() {
		t.lo.Float, t.hi.Float, t.ranged = floatRange(n.Predicate())
	}
	f.terms = append(f.terms, t)
}

func (n *Node) firstColumn() *Node {
	for n.op != opColumn {
		n = n.args[slices.IndexFunc(n.args, func(arg *Node) bool { return len(arg.Columns) > 0 })]
	}
	return n
}

func intRange(p source.Predicate) (lo, hi int64, ok bool) {
	if p.Op == source.In && len(p.Values) == 1 {
		return p.Values[0].Int, p.Values[0].Int, true
	}
	lo = math.MinInt64
	hi = math.MaxInt64
	ok = p.Op == source.Between
	if p.Low != nil {
		lo = p.Low.Value.Int
		if p.Low.Open {
			ok = ok && lo < math.MaxInt64
			lo++
		}
	}
	if p.High != nil {
		hi = p.High.Value.Int
		if p.High.Open {
			ok = ok && hi > math.MinInt64
			hi--
		}
	}
	return lo, hi, ok && lo <= hi
}

// floatRange gives a hi of NaN where the range has no top.
func floatRange(p source.Predicate) (lo, hi float64, ok bool) {
	lo = math.Inf(-1)
	hi = math.NaN()
	ok = p.Op == source.Between
	inside := func(b *source.Bound, toward float64) float64 {
		ok = ok && !math.IsNaN(b.Value.Float) && !math.IsInf(b.Value.Float, 0)
		if b.Open {
			return math.Nextafter(b.Value.Float, toward)
		}
		return b.Value.Float
	}
	if p.Low != nil {
		lo = inside(p.Low, math.Inf(1))
	}
	if p.High != nil {
		hi = inside(p.High, math.Inf(-1))
	}
	return lo, hi, ok
}

// cost ranks a term. Cheaper terms run first.
func (t *term) cost() int {
	switch {
	case t.ranged:
		return 0
	case t.node.fallible:
		return 3
	case t.node.op == opLike:
		return 2
	}
	return 1
}

// Recycle passes the filter's memory on to a later one.
func (f *Filter) Recycle() { kernels.Uint32s.Recycle(&f.kept) }

// Apply narrows the batch.
func (f *Filter) Apply(b *Batch) error {
	for i := 0; i < len(f.terms) && b.Len() > 0; i++ {
		t := &f.terms[i]
		f.kept = kernels.Sized(f.kept, b.Len())
		n, err := f.test(t, b)
		if err != nil {
			return err
		}
		b.Keep(f.kept[:n], t.wanted)
	}
	return nil
}

// test lists the rows that pass in f.kept and returns how many. Where all pass it may list none.
func (f *Filter) test(t *term, b *Batch) (int, error) {
	if t.node.op != opColumn && len(t.node.Columns) == 1 {
		v, err := b.Column(t.node.Columns[0])
		if err != nil {
			return 0, err
		}
		if passes := t.byEntry(v); passes != nil {
			switch {
			case t.passing == 0:
				return 0, nil
			case t.passing == len(passes):
				return v.Len, nil
			case v.Run:
				return v.Len * int(passes[v.Codes[0]]), nil
			}
			return kernels.SelectCodes(f.kept, v.Codes, passes), nil
		}
		if t.ranged {
			return t.selectRows(f.kept, v), nil
		}
	}
	v, err := t.node.Eval(b)
	if err != nil {
		return 0, err
	}
	return kernels.SelectInts(f.kept, v.Flat(&f.flat).Ints, 1, 1), nil
}

// byEntry returns 1 for each entry of v's dictionary that passes, or nil.
func (t *term) byEntry(v *vector.Vector) []uint8 {
	if t.ranged && v.Dict != nil {
		if t.results != v.Dict {
			t.results = v.Dict
			t.passes = kernels.Sized(t.passes, v.Dict.Len)
			clear(t.passes)
			t.entries = kernels.Sized(t.entries, v.Dict.Len)
			t.passing = t.selectRows(t.entries, v.Dict)
			for _, entry := range t.entries[:t.passing] {
				t.passes[entry] = 1
			}
		}
		return t.passes
	}
	results := t.node.byEntry(v)
	if results == nil {
		return nil
	}
	if t.results != results {
		t.results = results
		t.passes = kernels.Sized(t.passes, results.Len)
		t.passing = 0
		for i, x := range results.Ints {
			t.passes[i] = uint8(x)
			t.passing += int(x)
		}
	}
	return t.passes
}

// selectRows tests a flat vector against the range.
func (t *term) selectRows(kept []uint32, v *vector.Vector) (n int) {
	// Null rows hold zero, which the range may let through.
	zeroPasses := t.lo.Int <= 0 && t.hi.Int >= 0
	if v.Type.IsFloat() {
		n = kernels.SelectFloats(kept, v.Floats, t.lo.Float, t.hi.Float)
		zeroPasses = true
	} else {
		n = kernels.SelectInts(kept, v.Ints, t.lo.Int, t.hi.Int)
	}
	if len(v.Nulls) > 0 && zeroPasses {
		return len(slices.DeleteFunc(kept[:n], func(row uint32) bool { return v.Nulls[row] }))
	}
	return n
}
