package scan_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// drawLayout draws a value for some of the settings that a format takes.
func drawLayout(t *rapid.T, d *source.Definition, view table.View) *layout.Spec {
	columns := view.Schema.Names()
	keys := slices.Clone(columns)
	for _, f := range view.Schema {
		if f.Type.HasDate() {
			keys = append(keys, "year("+f.Name+")", "week("+f.Name+")")
		}
	}
	pairs := append(slices.Clone(columns), strings.Join(columns[:min(2, len(columns))], ","), strings.Join(columns, ","))
	choices := map[string][]string{
		"codec": {"none", "snappy", "gzip:1", "zstd", "lz4"}, "encoding": d.Encodings,
		"sort": append(slices.Clone(keys), "shuffle", "zorder(c0,c1)"), "partition": keys,
		"rowgroup": {"25", "100", "4500"}, "page": {"64", "300", "2KB", "16KB"}, "filerows": {"40", "250"},
		"bloom": pairs, "key": pairs, "index": pairs, "pageindex": {"on", "off"}, "stats": {"on", "off"},
	}
	spec := layout.New(d, view.Schema)
	for _, name := range layout.SettingNames {
		manyFiles := name == "partition" && view.Len() > 300
		if !layout.Takes(d, name) || manyFiles || !rapid.Bool().Draw(t, "with "+name) {
			continue
		}
		// A value that doesn't suit this format or this table is left out.
		if with, err := layout.Parse(spec.String()+" "+name+"="+rapid.SampledFrom(choices[name]).Draw(t, name), view.Schema); err == nil {
			spec = with
		}
	}
	return spec
}

func TestEveryLayoutGivesTheAnswerOfARowByRowEvaluator(t *testing.T) {
	for _, d := range format.All {
		t.Run(d.Name, rapid.MakeCheck(func(t *rapid.T) {
			view := drawTable(t)
			spec := drawLayout(t, d, view)
			data, err := layout.Build(view, spec, 1<<30, nil)
			if err != nil {
				t.Fatalf("%s on %v: %v", spec, view.Schema, err)
			}
			t.Log(spec, view.Schema)
			if sum, err := scan.Checksum(data, nil); err != nil || sum != view.Checksum() {
				t.Fatalf("the files do not hold the table's rows: %v", err)
			}
			checkQueries(t, view, data, 3)
		}))
	}
}
