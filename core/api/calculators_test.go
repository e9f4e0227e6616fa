package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	. "github.com/scanlab/scanlab/core/api"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

// lessonEngine is shared, so that the orders are made and written once.
var lessonEngine = newEngine(nil, 2*catalog.DefaultBudget)

func calculate[Result any](t *testing.T, operation, request string) (result Result) {
	t.Helper()
	text, failure := lessonEngine.Call(operation, []byte(request), Hooks{})
	if failure != nil {
		t.Fatalf("%s %s: %v", operation, request, failure)
	}
	if err := json.Unmarshal(text, &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func figure(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestTheCellModelGivesThePublishedTable(t *testing.T) {
	r := calculate[SweepResult](t, "sweep", `{"input": "sample:meters"}`)
	var rows []string
	for i, l := range r.Layouts {
		rows = append(rows, fmt.Sprint(l.Label, ": ", l.Files, r.Rankings[0].Costs[i].Value, r.Rankings[1].Costs[i].Value))
	}
	figure(t, "table", rows, []string{"Rows, one file: 1 15520 15520", "Columns, one file: 1 4520 4520", "Columns, by period: 11 520 5720"})
	a, b := r.Rankings[0].Costs[2], r.Rankings[1].Costs[2]
	figure(t, "gains for A", []any{a.Gain, a.GainAtZero, a.Depends}, []any{4000.0, 4000.0, false})
	figure(t, "gains for B", []any{b.Gain, b.GainAtZero, b.Depends}, []any{-1200.0, 0.0, true})
	figure(t, "verdict", r.Verdicts[2], "At a constant of 120, “Columns, by period” is cheapest, but only while the constant stays below 400.")
}

func TestOtherPartitionKeysGiveThePublishedFileCounts(t *testing.T) {
	for keys, want := range map[string]int{"region": 5, "type": 2, "period,region": 55, "period,type": 22, "period,region,type": 110, "subscriber": 200} {
		r := calculate[SweepResult](t, "sweep", `{"input": "sample:meters", "layouts": ["parquet partition=`+keys+`"]}`)
		figure(t, keys, r.Layouts[0].Files, want)
	}
}

func TestTheSweepInBytesAddsTheConstantToWhatAQueryReads(t *testing.T) {
	r := calculate[SweepResult](t, "sweep", `{"input": "sample:meters", "unit": "bytes", "constant": 1000}`)
	query := calculate[QueryResult](t, "query", fmt.Sprintf(`{"input": "sample:meters", "layout": %q, "sql": %q}`, r.Layouts[2].Layout, r.Queries[1].SQL))
	figure(t, "cost", r.Rankings[1].Costs[2].Value, float64(query.Scan.Bytes+11*1000))
}

func TestTheBytesFormulaEqualsTheMeter(t *testing.T) {
	for _, settings := range []string{
		`"codec": "none"`,
		`"columns": ["*"], "filter": ""`,
		`"columns": ["city", "platform"], "from": "2026-09-13", "to": ""`,
		`"filter": "created_at_local"`,
		`"columns": ["*"], "filter": "order_id", "from": "4158971"`,
		`"columns": [], "filter": ""`,
		`"columns": ["dt"]`,
		`"filter": "created_at_local", "statistics": true`,
		`"partition": "day(created_at_local)", "filter": "created_at_local"`,
	} {
		r := calculate[BytesResult](t, "bytes", `{"input": "sample:orders/2026-09-12..2026-09-14", "run": true, `+settings+`}`)
		for _, s := range r.Setups {
			figure(t, r.SQL+" on "+s.Layout, []any{s.Bytes, s.Metered.Checksum}, []any{s.Metered.Bytes, r.Setups[0].Metered.Checksum})
		}
	}
}

func TestAWeekOfOrdersShrinksInThePublishedOrder(t *testing.T) {
	r := calculate[SizesResult](t, "sizes", `{"input": "sample:orders/2026-09-07..2026-09-13"}`)
	for i, larger := range []int{1, 0, 2, 3} {
		if smaller := []int{0, 2, 3, 4}[i]; r.Ways[smaller].Bytes >= r.Ways[larger].Bytes {
			t.Errorf("%s is no smaller than %s", r.Ways[smaller].Layout, r.Ways[larger].Layout)
		}
	}
	zstd := r.Ways[4].Columns
	if times := zstd[5].Share + zstd[6].Share + zstd[7].Share; times < 0.4 || times > 0.65 || zstd[16].Bits > 1 {
		t.Errorf("the times take %.2f of the file, and status %.2f bits a row", times, zstd[16].Bits)
	}
}

func TestCompressedRowsAreNotSharedOutAmongColumns(t *testing.T) {
	way := calculate[SizesResult](t, "sizes", `{"input": "sample:meters", "layouts": ["csv codec=zstd"]}`).Ways[0]
	figure(t, "mixed, first column, rest", []any{way.Mixed, way.Columns[0].Bytes, way.Overhead.Bytes}, []any{true, int64(0), way.Bytes})
}

func TestAllTheOrdersGiveThePublishedFileCounts(t *testing.T) {
	if testing.Short() {
		t.Skip("writes all 735,637 orders")
	}
	day := calculate[CompactResult](t, "compact", `{"input": "sample:orders", "sql": "SELECT sum(net_amount) FROM t WHERE dt = DATE '2026-09-14'"}`)
	small, merged := day.Before.Root, day.After.Root
	figure(t, "files, opened, merged, agree", []any{small.Files, small.Opened, merged.Files, day.Agree}, []any{456, 4, 1, true})
	if merged.Bytes >= small.Bytes {
		t.Errorf("compaction took %d bytes to %d", small.Bytes, merged.Bytes)
	}
	one := calculate[CompactResult](t, "compact", `{"input": "sample:orders", "sql": "SELECT * FROM t WHERE order_id = 4158971"}`).Before.Root
	figure(t, "opened and read for one id", []int{one.Opened, one.Read}, []int{456, 4})
	five := calculate[CompactResult](t, "compact", `{"input": "sample:orders", "sql": `+
		`"SELECT date(created_at_local), platform, app_version, payment_method, status, count(*) FROM t GROUP BY 1, 2, 3, 4, 5"}`)
	if small, merged := five.Before.Root, five.After.Root; small.ReadData+small.ReadMetadata <= merged.ReadData+merged.ReadMetadata {
		t.Errorf("five columns of every day: %v", five.Summary)
	}
}

func TestAFolderTreeStaysSmallAndKeepsItsTotals(t *testing.T) {
	r := calculate[CompactResult](t, "compact", `{"input": "sample:meters", "partition": "subscriber,period", "levels": 1, "sql": "SELECT m3 FROM t WHERE subscriber = 'A200'"}`)
	root, files := r.Before.Root, 0
	for _, child := range root.Children {
		files += child.Files
	}
	wanted := root.Children[len(root.Children)-2]
	figure(t, "tree", []any{files, len(root.Children), wanted.Name, wanted.Read, r.After.Root.Files}, []any{2200, 151, "subscriber=A200/", 11, 200})
}

func TestACalculatorBlamesTheControlAtFault(t *testing.T) {
	const meters = `{"input": "sample:meters", `
	for _, c := range [][4]string{
		{"bytes", `{"input": "sample:order"}`, "input", "did you mean"},
		{"bytes", meters + `"columns": ["m4"]}`, "columns", "m4"},
		{"bytes", meters + `"filter": "index", "from": "9", "to": "1"}`, "range", "backwards"},
		{"bytes", meters + `"partition": "regoin"}`, "partition", "region"},
		{"bytes", meters + `"partition": "region filerows=1"}`, "partition", "only folder keys"},
		{"bytes", meters + `"codec": "rar"}`, "codec", "rar"},
		{"sweep", meters + `"constant": -1}`, "constant", "from 0 to"},
		{"sweep", meters + `"constant": 1e300}`, "constant", "from 0 to"},
		{"sweep", meters + `"baseline": 3}`, "baseline", "from 0 to 2"},
		{"sweep", meters + `"queries": [{"sql": "SELECT m3 FROM t", "weight": 0}]}`, "queries", "above 0"},
		{"sweep", meters + `"queries": [{"sql": "SELECT m3 FROM t", "weight": -2}]}`, "queries.0.weight", "from 0 to"},
		{"sweep", meters + `"queries": [{"sql": ""}]}`, "queries.0", "SELECT"},
		{"sweep", meters + `"layouts": ["csv", "parquet partition=day"]}`, "layouts.1", "day"},
		{"sizes", meters + `"layouts": ["csv", "xml"]}`, "layouts.1", "starts with a format"},
		{"compact", meters + `"fileRows": -5}`, "fileRows", "from 1 to"},
		{"compact", meters + `"sql": "SELECT nothing FROM t"}`, "sql", "nothing"},
	} {
		if _, failure := lessonEngine.Call(c[0], []byte(c[1]), Hooks{}); failure == nil || failure.Field != c[2] || !strings.Contains(failure.Message, c[3]) {
			t.Errorf("%s %s gave %+v, want %q in %s", c[0], c[1], failure, c[3], c[2])
		}
	}
}

// BenchmarkCalculatorsCold is the work behind each widget's first picture.
func BenchmarkCalculatorsCold(b *testing.B) {
	for _, c := range [][2]string{
		{"bytes", `{"input": "sample:orders/2026-09-09..2026-09-18"}`},
		{"sizes", `{"input": "sample:orders/2026-09-07..2026-09-13"}`},
		{"compact", `{"input": "sample:orders/2026-09-11..2026-09-17"}`},
		{"sweep", `{"input": "sample:meters"}`},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				if _, failure := newEngine(nil, catalog.DefaultBudget).Call(c[0], []byte(c[1]), Hooks{}); failure != nil {
					b.Fatal(failure)
				}
			}
		})
	}
}

func TestEveryCalculatorOpensOnAnyTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := tabletest.Table(t, 30)
		file := tabletest.Must(layout.Build(rows.View(), tabletest.Must(layout.Parse("parquet", rows.Schema)), 1<<30, nil)).Files[0].File
		engine := newEngine(func(string) ([]store.File, error) { return []store.File{file}, nil }, catalog.DefaultBudget)
		for _, operation := range []string{"bytes", "sweep", "sizes", "compact"} {
			text, failure := engine.Call(operation, []byte(`{"input": "own"}`), Hooks{})
			if failure != nil {
				t.Fatalf("%s on %v: %v", operation, rows.Schema, failure)
			}
			if bytes.Contains(text, []byte(`":null`)) || bytes.Contains(text, []byte(`"agree":false`)) {
				t.Fatalf("%s on %v gave %s", operation, rows.Schema, text)
			}
		}
	})
}
