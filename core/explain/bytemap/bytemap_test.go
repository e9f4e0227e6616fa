package bytemap_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/scan/scantest"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
	"github.com/scanlab/scanlab/core/explain/bytemap"
)

// layouts has every format, with small pages, several groups, and several files.
var layouts = []string{
	"parquet rowgroup=70 page=64 sort=c0 bloom=c1",
	"parquet rowgroup=150 page=100 sort=c1 encoding=plain codec=none",
	"parquet partition=c0",
	"parquet stats=off pageindex=off filerows=90",
	"orc rowgroup=60 sort=c0 bloom=c1",
	"orc filerows=110 codec=zstd",
	"segments sort=c0",
	"heap page=512",
	"heap codec=snappy filerows=120",
	"btree page=1KB key=c0 index=c1",
	"csv",
	"csv partition=c1 codec=zstd",
	"jsonl filerows=75",
}

var readers = []string{"", "", "gap=300", "columns=off", "stats=off", "pageindex=off bloom=off"}

func build(rows table.View, line string) *source.Dataset {
	return tabletest.Must(layout.Build(rows, tabletest.Must(layout.Parse(line, rows.Schema)), 1<<30, nil))
}

func explain(data *source.Dataset, query, reader string) (*scan.Plan, *scan.Result) {
	plan := tabletest.Must(scan.Prepare(query, data.Schema))
	return plan, tabletest.Must(plan.Run(data, scan.Options{Explain: true, Profile: tabletest.Must(scan.ParseProfile(reader))}))
}

// addShares checks a part and all below it, and adds their shares to the totals by state.
func addShares(t rapid.TB, p bytemap.Part, named []int, totals map[string]int64) {
	end, read := p.Offset, int64(0)
	for _, child := range p.Parts {
		if child.Offset != end {
			t.Fatalf("in %s, %s starts at %d, want %d", p.Label, child.Label, child.Offset, end)
		}
		end += child.Length
		read += child.Read
		addShares(t, child, named, totals)
	}
	for _, share := range p.Shares {
		if share.Bytes <= 0 || share.State == bytemap.Needed && !slices.Contains(named, share.Column) {
			t.Fatalf("%s has the share %+v, and the query names the columns %v", p.Label, share, named)
		}
		end += share.Bytes
		if share.State != bytemap.Skipped {
			read += share.Bytes
		}
		totals[share.State] += share.Bytes
	}
	if end != p.Offset+p.Length || read != p.Read {
		t.Fatalf("%s has %d bytes with %d read, but its parts and shares have %d with %d read",
			p.Label, p.Length, p.Read, end-p.Offset, read)
	}
}

// checkMap compares a whole map with the files, and with the meter.
func checkMap(t rapid.TB, m *bytemap.ByteMap, data *source.Dataset, plan *scan.Plan, cost scan.Cost) {
	if len(m.Parts) != len(data.Files) {
		t.Fatalf("the map has %d files, want %d", len(m.Parts), len(data.Files))
	}
	totals := map[string]int64{}
	for i, file := range m.Parts {
		if file.Offset != 0 || file.Length != data.Files[i].Blob.Size() || file.Reason == "" {
			t.Fatalf("a file of %d bytes is drawn as %+v", data.Files[i].Blob.Size(), file)
		}
		addShares(t, file, plan.Columns, totals)
	}
	if totals[bytemap.Needed]+totals[bytemap.Unneeded] != cost.DataBytes || totals[bytemap.Metadata] != cost.MetadataBytes {
		t.Fatalf("the map has %v, but the meter %d of data and %d of metadata", totals, cost.DataBytes, cost.MetadataBytes)
	}
}

func TestPartsCoverEachFileAndAgreeWithTheMeter(t *testing.T) {
	for _, line := range layouts {
		t.Run(line, func(t *testing.T) {
			for seed := range uint64(6) {
				types := rapid.SliceOfN(rapid.SampledFrom(tabletest.Types), 2, 4).Example(int(seed))
				rows := tabletest.Random(seed, 300, types...).View()
				data := build(rows, line)
				atlas := bytemap.NewAtlas(data) // It serves all queries, as it does in a page.
				for i, q := range scantest.Queries(rows, seed, 2*len(readers)) {
					reader := readers[i%len(readers)]
					t.Logf("seed %d, reader %q: %s", seed, reader, q.SQL)
					plan, result := explain(data, q.SQL, reader)
					checkMap(t, tabletest.Must(atlas.Draw(plan, result, nil)), data, plan, result.Cost)

					var visited, read int64
					err := atlas.Visit(plan, result, func(s *source.Span, n int64) {
						visited += s.Length
						read += n
					})
					if err != nil || visited != data.Size() || read != result.Cost.Bytes() {
						t.Fatalf("a visit finds %d of %d bytes read, want %d of %d (%v)",
							read, visited, result.Cost.Bytes(), data.Size(), err)
					}
				}
			}
		})
	}
}

// numbered returns a table whose columns a and b both count its rows from 0.
func numbered(rows int) table.View {
	v := vector.Of(types.Of(types.Int64))
	for i := range rows {
		v.Append(types.Value{Int: int64(i)})
	}
	return tabletest.Must(table.New(types.Schema{{Name: "a", Type: v.Type}, {Name: "b", Type: v.Type}}, v, v)).View()
}

func ofKind(parts []bytemap.Part, kind source.SpanKind) []bytemap.Part {
	return slices.DeleteFunc(slices.Clone(parts), func(p bytemap.Part) bool { return p.Kind != string(kind) })
}

func TestEachPartSaysWhyItWasReadOrSkipped(t *testing.T) {
	data := build(numbered(200), "parquet rowgroup=100 page=64 encoding=plain codec=none")
	plan, result := explain(data, "SELECT count(*) FROM t WHERE a = 0", "")
	file := tabletest.Must(bytemap.NewAtlas(data).Draw(plan, result, nil)).Parts[0]
	groups := ofKind(file.Parts, source.SpanGroup)
	pages := groups[0].Parts[0].Parts
	for _, c := range []struct {
		part   bytemap.Part
		read   bool
		reason string
	}{
		{file, true, "1 of its 2 row groups had to be read"},
		{groups[0], true, "a ranges from 0 to 99, so this group may contain 0"},
		{groups[1], false, "a: min 100 is above 0"},
		{groups[0].Parts[1], false, "the query does not name b"},
		{pages[0], true, "it holds rows that the page index could not rule out"},
		{pages[1], false, "a: min 8 is above 0"},
		{ofKind(file.Parts, source.SpanFooter)[0], true, "the footer lists where each part of the file is, so every query reads it first"},
	} {
		if (c.part.Read > 0) != c.read || c.part.Reason != c.reason {
			t.Errorf("%s has %d bytes read because %q, want %q", c.part.Label, c.part.Read, c.part.Reason, c.reason)
		}
	}
}

func TestALargeMapOpensOnlyWhatWasReadAndTheRestOnRequest(t *testing.T) {
	data := build(numbered(1500), "parquet rowgroup=1 codec=none")
	plan, result := explain(data, "SELECT b FROM t WHERE a = 7", "")
	atlas := bytemap.NewAtlas(data)
	m := tabletest.Must(atlas.Draw(plan, result, nil))
	checkMap(t, m, data, plan, result.Cost)
	for i, group := range ofKind(m.Parts[0].Parts, source.SpanGroup) {
		if opened := len(group.Parts) > 0; opened != (i == 7) || group.More == opened {
			t.Fatalf("%s has %d parts, and more: %t", group.Label, len(group.Parts), group.More)
		}
	}
	closed := slices.IndexFunc(m.Parts[0].Parts, func(p bytemap.Part) bool { return p.More })
	if chunks := tabletest.Must(atlas.Draw(plan, result, []int{0, closed})).Parts; len(ofKind(chunks, source.SpanChunk)) != 2 {
		t.Errorf("a group that is asked for has the parts %+v", chunks)
	}
	for _, at := range [][]int{{1}, {-1}, {0, 0}, {0, 9999}} {
		if _, err := atlas.Draw(plan, result, at); err == nil {
			t.Errorf("the map opens at %v", at)
		}
	}
}
