package estimate

import (
	"cmp"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

func (f *mockFile) whole(group int) source.RowRange {
	return source.RowRange{End: f.groups[group].Rows}
}

// place returns where some rows of a group lie in the ordered sample.
func (f *mockFile) place(group int, rows source.RowRange) (from, to float64) {
	first := f.details[group].from
	return first + float64(rows.Start)/f.sample.scale, first + float64(rows.End)/f.sample.scale
}

// span returns the sample's rows that stand for some rows of a group. It rounds outwards, so that no value falls between two stretches.
func (f *mockFile) span(group int, rows source.RowRange) (start, end int) {
	from, to := f.place(group, rows)
	p := f.details[group].piece
	if f.sample.isPartial() {
		// A sample shows only to within this many of its rows where a row group ends.
		blur := func(at float64) float64 {
			before, length := at-float64(p.start), float64(p.end-p.start)
			return float64(f.lean) * min((to-from)/4, math.Sqrt(max(0, before*(1-before/length))))
		}
		from, to = max(float64(p.start), from-blur(from)), to+blur(to)+1
	}
	end = int(math.Ceil(min(to, float64(p.end)) - 1e-6))
	return min(int(from+1e-6), end-1), end
}

func (f *mockFile) Stats(group, inFile int) source.Stats {
	if f.spec.NoStats {
		return source.Stats{}
	}
	known := f.details[group].stats
	if known[inFile] == nil {
		known[inFile] = new(f.statsOf(group, inFile, f.whole(group)))
	}
	return *known[inFile]
}

func (f *mockFile) statsOf(group, inFile int, rows source.RowRange) source.Stats {
	start, end := f.span(group, rows)
	column, more := f.stored[inFile], 1.0
	ranks := f.ranksOf(column)[start:end]
	f.Work += cellsPerRank * float64(len(ranks))
	if f.random[column] && f.sample.isPartial() {
		more = max(1, float64(rows.End-rows.Start)/float64(len(ranks)))
	}
	const many = 64
	gaps := [...]int{0, 1, 3}[f.lean-Low]
	// A cell's rows stop at its bounds, which many rows of the sample show well.
	if p := f.details[group].piece; len(ranks) >= many && len(ranks) == p.end-p.start && f.isCut(column) {
		gaps = 0
		if cutsAtQuantiles(f.order.Cuts, column) {
			// The real table's quantiles differ from the sample's, by about the square root of the cell's rows in the sample.
			gaps = int(f.lean) * int(math.Sqrt(float64(len(ranks))))
		}
	}
	return f.sample.column(column).stats(ranks, more, gaps)
}

// offsetsShare is the share of a page index that locates the pages.
const offsetsShare = 0.4

// index returns the two parts of a chunk's page index. Those of a group's columns lie together, the offsets last.
func (f *mockFile) index(group, inFile int) (bounds, offsets store.Range) {
	starts := f.details[group].indexes
	first, length := starts[0], starts[len(starts)-1]-starts[0]
	part := func(base int64, share float64) store.Range {
		from := base + int64(share*float64(starts[inFile]-first))
		return store.Range{Offset: from, Length: base + int64(share*float64(starts[inFile+1]-first)) - from}
	}
	return part(first, 1-offsetsShare), part(first+int64((1-offsetsShare)*float64(length)), offsetsShare)
}

// readOffsets reads the offset indexes of a request's columns, each once.
func (f *mockFile) readOffsets(r source.Request) error {
	if f.spec.NoPageIndex {
		return nil
	}
	if f.located == nil {
		f.located = map[[2]int]bool{}
	}
	var wanted []store.Range
	for _, inFile := range r.Columns {
		if at := [2]int{r.Group, inFile}; !f.located[at] {
			f.located[at] = true
			_, offsets := f.index(r.Group, inFile)
			wanted = append(wanted, offsets)
		}
	}
	return f.read(wanted, store.Metadata)
}

func (f *mockFile) PageIndex(group, inFile int) ([]source.Page, error) {
	g := &f.details[group]
	if f.spec.NoPageIndex || g.shapes[inFile].index == 0 {
		return nil, nil
	}
	err := f.readOffsets(source.Request{Group: group, Columns: []int{inFile}})
	bounds, _ := f.index(group, inFile)
	return f.pagesOf(group, inFile), cmp.Or(err, f.look(bounds))
}

func (f *mockFile) pagesOf(group, inFile int) []source.Page {
	g := &f.details[group]
	if g.pages[inFile] == nil {
		s, rows := g.shapes[inFile], f.groups[group].Rows
		// Pages that lie between the same two rows of the sample get the same statistics, so they share an entry.
		step := int64(math.Ceil(s.pageRows) * max(1, math.Floor(f.sample.scale/s.pageRows)))
		for start := int64(0); start < rows; start += step {
			page := source.Page{Rows: source.RowRange{Start: start, End: min(rows, start+step)}}
			if !f.spec.NoStats {
				page.Stats = f.statsOf(group, inFile, page.Rows)
			}
			if s.filtersPages {
				holds := f.filter(group, inFile, page.Rows)
				page.Filter = func(v types.Value) bool { return f.profile.Off[scan.Bloom] || holds(v) }
			}
			g.pages[inFile] = append(g.pages[inFile], page)
		}
	}
	f.Work += cellsPerEntry * float64(len(g.pages[inFile]))
	return g.pages[inFile]
}

func (f *mockFile) BloomFilter(group, inFile int) (source.Filter, error) {
	g := &f.details[group]
	if g.shapes[inFile].bloom == 0 {
		return nil, nil
	}
	err := f.look(between(g.filters, inFile))
	if !g.shapes[inFile].filtersPages {
		return f.filter(group, inFile, f.whole(group)), err
	}
	pages := f.pagesOf(group, inFile)
	return func(v types.Value) bool {
		return slices.ContainsFunc(pages, func(page source.Page) bool { return page.Filter(v) })
	}, err
}

// filter answers as a Bloom filter of some rows would.
func (f *mockFile) filter(group, inFile int, rows source.RowRange) source.Filter {
	const falsePositives = 0.01
	return func(v types.Value) bool {
		from, _ := f.place(group, rows)
		rank, _ := f.sample.column(f.stored[inFile]).find(v)
		return chance(uint64(rank), math.Float64bits(from)) < falsePositives || f.holds(group, f.stored[inFile], rows, v)
	}
}

// holds reports whether some real rows are taken to have a value in one of the table's columns.
func (f *mockFile) holds(group, column int, rows source.RowRange, v types.Value) bool {
	start, end := f.span(group, rows)
	reach := f.details[group].shapes[0].chunkRows / f.sample.scale
	return f.holdersOf(place{column, v, int(reach), f.lean}).within(start, end, len(f.Model.rows))
}

// MayHold reports whether a group is taken to have a row within some bounds on the table's columns. It knows only of single values.
func (f *mockFile) MayHold(group int, p *source.Predicate) bool {
	switch {
	case p.Op == source.And:
		return !slices.ContainsFunc(p.Terms, func(term source.Predicate) bool { return !f.MayHold(group, &term) })
	case p.Op == source.In && p.Column < len(f.spec.Schema):
		return slices.ContainsFunc(p.Values, func(v types.Value) bool { return f.holds(group, p.Column, f.whole(group), v) })
	}
	return true
}
