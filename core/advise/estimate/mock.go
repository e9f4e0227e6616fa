package estimate

import (
	"cmp"
	"math"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// mockLayout is a layout that was never written. Its files give the real scanner statistics from
// the sample, yield no rows, and add up what each read would have cost.
type mockLayout struct {
	*Model
	spec    *layout.Spec
	stored  []int
	footers footers
	schema  types.Schema

	// The rest is for the current query.
	cost     mockCost
	weight   float64
	byColumn []float64
	stop     *scan.Stop
	passed   float64
	atLimit  *mockCost // What had been paid when the LIMIT was met.
}

type mockCost struct {
	data, metadata, requests float64
	rows                     int64
	files, groups            int
}

func (l *mockLayout) run(plan *scan.Plan, data *source.Dataset) (scan.Cost, error) {
	l.cost = mockCost{}
	l.stop = l.stops[plan]
	l.passed = 0
	l.atLimit = nil
	result, err := plan.Run(data, scan.Options{Profile: l.Profile, MaxRows: 1})
	if err != nil {
		return scan.Cost{}, err
	}
	c, cost := result.Cost, cmp.Or(l.atLimit, &l.cost)
	l.Work += cellsPerQuery + cellsPerGroup*float64(len(data.Files)+c.Groups.Total) + float64(c.FilesOpened*len(l.stored))
	c.DataBytes = int64(cost.data)
	c.MetadataBytes = int64(cost.metadata)
	c.Requests = int64(cost.requests)
	c.RowsExamined = cost.rows
	c.FilesOpened = cost.files
	c.Groups.Read = cost.groups
	c.Stopped = c.Stopped || l.atLimit != nil
	return c, nil
}

// mockFile stands for a stretch of the ordered sample. It is its own Format and Reader.
type mockFile struct {
	*mockLayout
	start, end float64
	shapes     map[int]*shape
	groups     []source.Group
	indexed    []int // The columns whose page index has been paid for, in the group at hand.
	group      int
	stats      map[[2]int]source.Stats
	pages      map[[2]int][]source.Page
}

func (l *mockLayout) newFile(start, end float64, shapes map[int]*shape) *mockFile {
	f := &mockFile{
		mockLayout: l,
		start:      start,
		end:        end,
		shapes:     shapes,
		stats:      map[[2]int]source.Stats{},
		pages:      map[[2]int][]source.Page{},
	}
	most := int64(l.spec.RowsPerGroup())
	for left := int64(math.Round((end - start) * l.sample.scale)); left > 0; left -= most {
		g := source.Group{Rows: min(left, most), Pages: len(l.stored)}
		for _, s := range shapes {
			g.Pages += int(s.pages(float64(g.Rows))) - 1
		}
		f.groups = append(f.groups, g)
	}
	return f
}

func (f *mockFile) footer() float64 {
	return f.footers.perFile + f.footers.perChunk*float64(len(f.groups)*len(f.stored))
}

// size is the file's bytes. It leaves out the columns that are not priced, which cost every candidate about the same.
func (f *mockFile) size() float64 {
	groups, rows := float64(max(1, len(f.groups))), (f.end-f.start)*f.sample.scale
	size := f.footer() + groups*f.footers.perGroupRead
	for _, column := range f.stored {
		if s := f.shapes[column]; s != nil {
			size += groups*s.fixedFor(rows/groups) + s.bloomFor(rows) + s.perRow*rows
			if !f.spec.NoPageIndex {
				size += groups * s.index * s.pages(rows/groups)
			}
		}
	}
	return size
}

func (f *mockFile) Open(*store.Reader) (source.Reader, error) {
	f.cost.metadata += f.footer()
	f.cost.requests += f.footers.requests
	f.cost.files++
	f.indexed = nil
	return f, nil
}

func (*mockFile) Explain(store.Blob) (source.Span, error) { return source.Span{}, nil }

func (f *mockFile) Schema() types.Schema { return f.schema }

func (f *mockFile) Groups() []source.Group { return f.groups }

// place returns where some rows of a group lie in the ordered sample.
func (f *mockFile) place(group int, rows source.RowRange) (from, to float64) {
	first := float64(group) * float64(f.spec.RowsPerGroup())
	return f.start + (first+float64(rows.Start))/f.sample.scale, f.start + (first+float64(rows.End))/f.sample.scale
}

// span returns the sample's rows that stand for some rows of a group.
// It rounds outwards, so that no value falls between two stretches.
func (f *mockFile) span(group int, rows source.RowRange) (start, end int) {
	from, to := f.place(group, rows)
	if f.sample.scale > 1 {
		to++
	}
	end = int(math.Ceil(min(to, f.end) - 1e-6))
	return min(int(from+1e-6), end-1), end
}

func (f *mockFile) whole(group int) source.RowRange {
	return source.RowRange{End: f.groups[group].Rows}
}

func (f *mockFile) Scan(r source.Request) (source.Cursor, error) {
	if f.atLimit != nil {
		return noRows{}, nil
	}
	f.cost.groups++
	f.cost.metadata += f.footers.perGroupRead
	f.Work += float64(len(r.Columns) * (1 + len(r.Rows)))
	for i, inFile := range r.Columns {
		if column := f.stored[inFile]; f.shapes[column] != nil {
			bytes := f.readChunk(r, inFile, i > 0 && r.Columns[i-1] == inFile-1)
			f.cost.data += bytes
			f.byColumn[column] += f.weight * bytes
		}
	}
	if r.Rows == nil {
		r.Rows = []source.RowRange{f.whole(r.Group)}
	}
	for _, rows := range r.Rows {
		f.cost.rows += rows.End - rows.Start
		if f.stop != nil {
			f.passed += f.passing(f.place(r.Group, rows))
		}
	}
	if f.stop != nil && f.passed+1e-6 >= float64(f.stop.Limit) {
		f.atLimit = new(f.cost)
	}
	return noRows{}, nil
}

// passing is how many real rows pass WHERE in a stretch of the ordered sample.
func (f *mockFile) passing(from, to float64) (rows float64) {
	for at := int(from); float64(at) < to && at < len(f.rows); at++ {
		if f.stop.Passes[f.rows[at]] {
			rows += f.sample.scale * (min(to, float64(at+1)) - max(from, float64(at)))
		}
	}
	return rows
}

// readChunk counts the requests for one column, and returns its bytes of data.
// adjoins says that the column before it is read too, so that one request covers both.
func (f *mockFile) readChunk(r source.Request, inFile int, adjoins bool) float64 {
	s, rows := f.shapes[f.stored[inFile]], float64(f.groups[r.Group].Rows)
	bytes, step := s.fixedFor(rows), math.Ceil(s.pageRows)
	if r.Rows == nil || s.pageRows >= rows {
		if !adjoins {
			f.cost.requests++
		}
		return bytes + s.perRow*rows
	}
	const offsetsAlone = 0.4 // The share of a page index that locates the pages.
	f.readIndex(r.Group, inFile, offsetsAlone)
	reached := -1.0
	for _, wanted := range r.Rows {
		from := max(reached, math.Floor(float64(wanted.Start)/step)*step)
		to := min(rows, math.Ceil(float64(wanted.End)/step)*step)
		if from > reached {
			f.cost.requests++
		}
		if reached < 0 && from > 0 && s.fixed > 0 {
			f.cost.requests++ // For the dictionary.
		}
		bytes += s.perRow * (to - from)
		reached = to
	}
	return bytes
}

type noRows struct{}

func (noRows) Next() (int, error) { return 0, nil }

func (noRows) Read(int, []uint32, *vector.Vector) error { return nil }

func (noRows) Pages() int { return 0 }
