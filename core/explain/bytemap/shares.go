package bytemap

import (
	"cmp"
	"slices"
	"sort"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// The states of a Share.
const (
	Needed   = "needed"
	Unneeded = "unneeded"
	Metadata = "metadata"
	Skipped  = "skipped"
)

// fileScan is what a scan did with one file.
type fileScan struct {
	*scan.FileTrace
	file   *source.File
	schema table.Schema
	plan   *scan.Plan
	// The bytes read for any purpose, and for metadata. Each list is ascending, and apart.
	read, metadata []store.Range
}

func newFileScan(data *source.Dataset, file int, plan *scan.Plan, trace *scan.FileTrace) *fileScan {
	f := &fileScan{FileTrace: trace, file: &data.Files[file], schema: data.Schema, plan: plan}
	log := slices.SortedFunc(slices.Values(trace.Log), func(a, b store.Request) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, request := range log {
		f.read = joined(f.read, request.Range)
		if request.Class == store.Metadata {
			f.metadata = joined(f.metadata, request.Range)
		}
	}
	return f
}

func joined(ranges []store.Range, next store.Range) []store.Range {
	if last := len(ranges) - 1; last >= 0 && next.Offset <= ranges[last].End() {
		ranges[last].Length = max(ranges[last].Length, next.End()-ranges[last].Offset)
		return ranges
	}
	return append(ranges, next)
}

func overlap(ranges []store.Range, with store.Range) (n int64) {
	first := sort.Search(len(ranges), func(i int) bool { return ranges[i].End() > with.Offset })
	for _, r := range ranges[first:] {
		if r.Offset >= with.End() {
			break
		}
		n += min(r.End(), with.End()) - max(r.Offset, with.Offset)
	}
	return n
}

func (f *fileScan) part(r *region) Part {
	p := Part{Label: r.Label, Kind: string(r.Kind), Offset: r.Offset, Length: r.Length, Read: overlap(f.read, r.Range)}
	p.Reason = f.reason(&r.Span, p.Read > 0)
	return p
}

// column returns the dataset's column for one of the file's, or -1. A file that was never opened has none.
func (f *fileScan) column(inFile int) int {
	if inFile < 0 || inFile >= len(f.Columns) {
		return -1
	}
	return f.Columns[inFile]
}

func (f *fileScan) names(column int) bool {
	_, found := slices.BinarySearch(f.plan.Columns, column)
	return found
}

// group returns the trace of a span's group, or nil.
func (f *fileScan) group(s *source.Span) *scan.GroupTrace {
	if s.Group >= 0 && s.Group < len(f.Groups) {
		return &f.Groups[s.Group]
	}
	return nil
}

// wanted reports whether the scan asked for any of a span's rows.
func (f *fileScan) wanted(s *source.Span) bool {
	g := f.group(s)
	if g == nil || !g.Read || g.Rows == nil || s.Kind != source.SpanPage {
		return g == nil || g.Read
	}
	first := sort.Search(len(g.Rows), func(i int) bool { return g.Rows[i].End > s.Rows.Start })
	return first < len(g.Rows) && g.Rows[first].Start < s.Rows.End
}

// shares sums a region's bytes by column and state, in the order that they first appear.
func (f *fileScan) shares(r *region) ([]Share, error) {
	var shares []Share
	places := map[Share]int{}
	err := f.walk(r, func(column int, state string, bytes int64) {
		if bytes == 0 {
			return
		}
		if r.Kind == source.SpanFile && state != Needed {
			column = -1 // A whole file is drawn too small to tell more apart, and there may be thousands.
		}
		key := Share{Column: column, State: state}
		at, known := places[key]
		if !known {
			at = len(shares)
			places[key] = len(shares)
			shares = append(shares, key)
		}
		shares[at].Bytes += bytes
	})
	return shares, err
}

func (f *fileScan) walk(r *region, add func(column int, state string, bytes int64)) error {
	read, metadata := overlap(f.read, r.Range), overlap(f.metadata, r.Range)
	data := read - metadata
	column := f.column(r.Column)
	group := f.group(&r.Span)
	uniform := r.ColumnBytes != nil && read == r.Length || r.Kind == source.SpanChunk && (group == nil || group.Rows == nil)
	if data > 0 && r.opens() && !uniform {
		children, err := r.open()
		for i := 0; i < len(children) && err == nil; i++ {
			err = f.walk(children[i], add)
		}
		return err
	}
	state := func(column int) string {
		if f.names(column) && f.wanted(&r.Span) && r.Kind != source.SpanIndex && r.Kind != source.SpanBloom {
			return Needed
		}
		return Unneeded
	}
	left := data
	for inFile, bytes := range r.ColumnBytes {
		bytes = min(left, int64(float64(bytes)*(float64(data)/float64(max(1, r.Length)))))
		add(f.column(inFile), state(f.column(inFile)), bytes)
		left -= bytes
	}
	add(column, state(column), left)
	add(column, Metadata, metadata)
	add(column, Skipped, r.Length-read)
	return nil
}
