package anatomy_test

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/explain/anatomy"
	"github.com/scanlab/scanlab/core/explain/bytemap"
)

var meters = tabletest.Must(sample.Load("meters", nil)).View()

func build(rows table.View, line string) (*source.Dataset, *anatomy.Tree) {
	data := tabletest.Must(layout.Build(rows, tabletest.Must(layout.Parse(line, rows.Schema)), 1<<30, nil))
	return data, tabletest.Must(anatomy.Open(data.Files[0]))
}

func eachFormat(t *testing.T, check func(t *testing.T, d *source.Definition, data *source.Dataset, tree *anatomy.Tree)) {
	for _, d := range format.All {
		t.Run(d.Name, func(t *testing.T) {
			data, tree := build(meters, d.Name)
			check(t, d, data, tree)
		})
	}
}

// chosen returns a view's part, and checks that every list on the way is short and leaves no gap.
func chosen(t *testing.T, v *anatomy.View) *anatomy.FilePart {
	t.Helper()
	for p := v.File; ; {
		at := p.Offset
		for _, part := range p.Parts {
			if part.Offset != at {
				t.Fatalf("%s starts at %d, want %d", part.Label, part.Offset, at)
			}
			at += part.Length
		}
		if len(p.Parts) > 100 || len(p.Parts) > 0 && at != p.Offset+p.Length {
			t.Fatalf("%s has %d parts, which end at %d", p.Label, len(p.Parts), at)
		}
		if p.At == v.At {
			return p
		}
		p = p.Parts[slices.IndexFunc(p.Parts, func(part *anatomy.FilePart) bool { return strings.HasPrefix(v.At+".", part.At+".") })]
	}
}

func TestAByteLeadsToItsPartAndThePartBackToItsBytes(t *testing.T) {
	eachFormat(t, func(t *testing.T, _ *source.Definition, data *source.Dataset, tree *anatomy.Tree) {
		content := data.Files[0].Blob.(store.Bytes)
		for offset := content.Size() - 1; offset >= 0; offset -= 1 + content.Size()/40 {
			v := tabletest.Must(tree.Look(anatomy.Focus{At: fmt.Sprint("@", offset), Depth: 1}))
			p, dump := chosen(t, v), tabletest.Must(hex.DecodeString(v.Dump.Hex))
			if offset < p.Offset || offset >= p.Offset+p.Length || len(p.Parts) > 0 {
				t.Fatalf("byte %d is not in %+v, or that has parts", offset, p)
			}
			at := offset - v.Dump.Offset
			if at < 0 || at >= int64(len(dump)) || string(dump) != string(content[v.Dump.Offset:][:len(dump)]) {
				t.Fatalf("the dump from %d does not show byte %d", v.Dump.Offset, offset)
			}
			if again := chosen(t, tabletest.Must(tree.Look(anatomy.Focus{At: v.At}))); again.Offset != p.Offset || again.Label != p.Label {
				t.Fatalf("the path %s leads to %s, want %s", v.At, again.Label, p.Label)
			}
		}
	})
}

func TestTheAccountAddsUpToTheFile(t *testing.T) {
	eachFormat(t, func(t *testing.T, _ *source.Definition, data *source.Dataset, tree *anatomy.Tree) {
		a := tabletest.Must(tree.Account(false))
		sum := a.Framing + a.Metadata + a.Indexes + a.Unused
		for _, bytes := range a.Columns {
			sum += bytes
		}
		if sum != data.Size() || slices.Min(a.Columns) <= 0 || a.Framing < 0 {
			t.Errorf("%+v adds up to %d of %d bytes", a, sum, data.Size())
		}
	})
}

func TestAFollowedValueEndsInBytesOfItsColumn(t *testing.T) {
	const region = 2
	rows := tabletest.Rows(meters)
	eachFormat(t, func(t *testing.T, d *source.Definition, data *source.Dataset, tree *anatomy.Tree) {
		for _, fromEnd := range []int64{1, 2} {
			group := tree.Groups() - 1
			entries := tabletest.Must(tree.Follow(group, "region", 0)).Entries
			f, want := tabletest.Must(tree.Follow(group, "REGION", entries-fromEnd)), rows[len(rows)-int(fromEnd)][region].Bytes
			p := chosen(t, tabletest.Must(tree.Look(anatomy.Focus{At: f.At})))
			stored := string(data.Files[0].Blob.(store.Bytes)[p.Offset:][:p.Length])
			if f.Value != want || p.Column != region || len(f.Steps) == 0 || !d.Columnar && !strings.Contains(stored, want) {
				t.Errorf("%q, want %q, ends in %s of column %d: %.40q", f.Value, want, p.Label, p.Column, stored)
			}
		}
	})
}

func TestAnOverlayCountsWhatTheMeterCounted(t *testing.T) {
	eachFormat(t, func(t *testing.T, _ *source.Definition, data *source.Dataset, tree *anatomy.Tree) {
		plan := tabletest.Must(scan.Prepare("SELECT sum(m3) FROM t", data.Schema))
		result := tabletest.Must(plan.Run(data, scan.Options{Explain: true}))
		v := tabletest.Must(tree.Look(anatomy.Focus{Depth: 1, Query: &anatomy.Query{Overlay: bytemap.NewOverlay(data, 0, plan, result)}}))
		var read, needed int64
		for _, p := range v.File.Parts {
			if r := p.Reading; r.Needed+r.Unneeded+r.Metadata+r.Skipped != p.Length {
				t.Errorf("%s has %d bytes, but %+v", p.Label, p.Length, r)
			}
			read += p.Length - p.Reading.Skipped
			needed += p.Reading.Needed
		}
		if read != result.Cost.Bytes() || needed == 0 {
			t.Errorf("the parts say %d read and %d needed, and the meter %d", read, needed, result.Cost.Bytes())
		}
	})
}

func TestWrongPlacesAreRefusedAndLongPathsCutShort(t *testing.T) {
	_, tree := build(meters, "parquet")
	for _, at := range []string{"x", "1.-1", "@99999999", "@"} {
		if _, err := tree.Look(anatomy.Focus{At: at}); err == nil {
			t.Errorf("%q was taken for a part", at)
		}
	}
	if v := tabletest.Must(tree.Look(anatomy.Focus{At: "1.99.3"})); v.At != "1" {
		t.Errorf("a path past the last chunk leads to %q, want its row group", v.At)
	}
	if _, err := tree.Follow(0, "regoin", 0); err == nil || !strings.Contains(err.Error(), `"region"`) {
		t.Errorf("a misspelled column gives %v", err)
	}
}

func manyGroups() (*source.Dataset, *anatomy.Tree) {
	return build(tabletest.Random(1, 10_000, types.Of(types.Int32), types.Of(types.Date)).View(), "parquet rowgroup=1 codec=none")
}

func TestLongListsAreFoldedAndAQuickAccountGivesUp(t *testing.T) {
	_, groups := manyGroups()
	_, columns := build(tabletest.Random(2, 3, slices.Repeat([]types.Type{types.Of(types.Int64)}, 2000)...).View(), "parquet")
	followed := map[*anatomy.Tree]*anatomy.Followed{
		groups:  tabletest.Must(groups.Follow(9876, "c1", 0)),
		columns: tabletest.Must(columns.Follow(0, "c1999", 2)),
	}
	for tree, f := range followed {
		if p := chosen(t, tabletest.Must(tree.Look(anatomy.Focus{At: f.At, Depth: 1}))); p.Kind != "page" {
			t.Errorf("%s leads to %+v", f.At, p)
		}
	}
	if tabletest.Must(groups.Account(true)) != nil || tabletest.Must(groups.Account(false)) == nil {
		t.Error("only a quick account should be left out")
	}
}

func BenchmarkFirstLookAtTenThousandGroups(b *testing.B) {
	data, _ := manyGroups()
	for b.Loop() {
		tree := tabletest.Must(anatomy.Open(data.Files[0]))
		tabletest.Must(tree.Account(true))
		tabletest.Must(tree.Look(anatomy.Focus{Depth: 1}))
	}
}

func TestTheAccountNamesEncodingsAndLeadsToParts(t *testing.T) {
	const region = 2
	for line, want := range map[string]string{"parquet rowgroup=500": "RLE_DICTIONARY", "orc": "DICTIONARY_V2"} {
		_, tree := build(meters, line)
		a := tabletest.Must(tree.Account(false))
		encodings := a.Encodings[region]
		if !slices.Contains(encodings, want) || len(slices.Compact(slices.Clone(encodings))) != len(encodings) {
			t.Errorf("%s: the encodings of region are %v, want %s once", line, a.Encodings[region], want)
		}
		for column, path := range a.Paths.Columns {
			if p := chosen(t, tabletest.Must(tree.Look(anatomy.Focus{At: path}))); p.Column != column || p.Group != 0 {
				t.Errorf("%s: column %d leads to %+v", line, column, p)
			}
		}
		if p := chosen(t, tabletest.Must(tree.Look(anatomy.Focus{At: a.Paths.Metadata}))); p.Kind != "footer" {
			t.Errorf("%s: the metadata leads to %+v", line, p)
		}
	}
	_, tree := build(meters, "csv")
	if a := tabletest.Must(tree.Account(false)); len(a.Encodings[region]) > 0 || a.Paths.Columns[region] != "" {
		t.Errorf("a CSV file has no encodings, and no part for a column: %+v", a)
	}
}
