package api_test

import (
	. "github.com/scanlab/scanlab/core/api"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/store"
)

func TestTheStripCodecAndBatchLessonsOpenOnTheirExamples(t *testing.T) {
	strips := calculate[StripResult](t, "strip", `{}`)
	figure(t, "strip", strips.Summary, "The query needs 8 cells. To get them, the row store reads 8 blocks and the column store 2 blocks.")
	figure(t, "batches", calculate[BatchesResult](t, "batches", `{"runs": 1, "sizes": [64]}`).Entrants[1].Sum, "1776000000")
	trials := calculate[CodecsResult](t, "codecs", `{"runs": 1, "codecs": ["none", "snappy", "zstd", "zstd"]}`)
	if sizes := trials.Trials; trials.Rows != 2000 || len(sizes) != 3 || sizes[0].Bytes <= sizes[1].Bytes || sizes[1].Bytes <= sizes[2].Bytes {
		t.Errorf("got %+v", trials)
	}
	channel := calculate[EncodingsResult](t, "encodings", `{"input": "sample:sales", "encoding": "delta"}`)
	figure(t, "channel", []any{channel.Column, channel.Models[1].Sizes[0].Bytes, channel.Walk.Encoding}, []any{"channel", 216_017, "dictionary"})
	ranges := calculate[RangesResult](t, "ranges", `{}`)
	figure(t, "ranges", []any{ranges.Run.Layout, ranges.Run.GroupsRead, ranges.Run.Groups}, []any{"parquet codec=gzip sort=order_date rowgroup=12000", 1, 18})
}

func TestAnotherFilterLeavesTheFileInItsOrder(t *testing.T) {
	ranges := calculate[RangesResult](t, "ranges", `{"sql": "SELECT count(*) FROM t WHERE customer_code = 2"}`)
	figure(t, "ranges", []any{ranges.Setup.Sort, ranges.Setup.Column, ranges.Run.GroupsRead}, []any{"order_date", "customer_code", 18})
}

func TestALessonBlamesTheFieldThatIsWrong(t *testing.T) {
	for call, field := range map[string]string{
		`strip {"rows": 0}`: "rows", `strip {"row": 9}`: "row", `strip {"block": 1000}`: "block", `strip {"columns": ["amont"]}`: "columns",
		`strip {"work": "delete"}`: "work", `batches {"sizes": []}`: "sizes", `batches {"sizes": [0]}`: "sizes", `batches {"runs": 99}`: "runs",
		`batches {"column": "order_date"}`: "column", `batches {"atLeast": "lots"}`: "atLeast", `codecs {"codecs": ["zstd:99"]}`: "codecs",
		`codecs {"codecs": []}`: "codecs", `codecs {"rows": -1}`: "rows", `codecs {"content": "pdf"}`: "content", `bandwidth {"bandwidth": 1}`: "trials",
		`bandwidth {"trials": [{"codec": "none"}]}`: "bandwidth", `encodings {}`: "values", `encodings {"values": "a", "type": "int32"}`: "values",
		`encodings {"values": "a", "dictionaryLimit": "0"}`: "dictionaryLimit", `encodings {"values": "a", "encoding": "zip"}`: "encoding",
		`encodings {"input": "sample:meters", "column": "m4"}`: "column", `ranges {"groupRows": 1}`: "groupRows", `ranges {"sort": "dat"}`: "sort",
		`ranges {"sql": "SELECT"}`: "sql", `ranges {"codec": "zip"}`: "codec", `ranges {"input": "sample:nothing"}`: "input", `redesign {}`: "redesign",
		`ranges {"sql": "SELECT quantity + 1 AS q FROM t WHERE q > 2"}`: "sql",
	} {
		operation, request, _ := strings.Cut(call, " ")
		if _, failure := lessonEngine.Call(operation, []byte(request), Hooks{}); failure == nil || failure.Field != field {
			t.Errorf("%s: got %+v, want the blame on %s", call, failure, field)
		}
	}
}

func TestALessonTakesAnyFileOrSaysWhatItLacks(t *testing.T) {
	files := map[string]string{
		"usual.csv": "day,city,price\n2026-01-01,bay,1.5\n2026-01-02,\"a;b\",\n2026-01-02,bay,7\n", "empty.csv": "a,b\n",
		"words.csv": "word\none\n", "nulls.csv": "a,b\n,\n,\n", "odd.jsonl": `{"a;b": 1, "input": {"x": [1]}, "shuffle": 1e308}` + "\n" + `{"a;b": 2, "shuffle": -1e308}`,
	}
	engine := newEngine(func(name string) ([]store.File, error) {
		return []store.File{{Path: name, Blob: store.Bytes(files[name])}}, nil
	}, catalog.DefaultBudget)
	for name := range files {
		for _, call := range []string{
			"strip", `strip , "work": "insert"`, "encodings", `batches , "runs": 1, "sizes": [2]`, `codecs , "runs": 1, "codecs": ["lz4"]`, "ranges", "reconcile",
			`redesign , "redesign": "drop"`, `redesign , "redesign": "rewrite"`, `redesign , "redesign": "unfiltered"`, `redesign , "redesign": "shuffle"`,
		} {
			operation, more, _ := strings.Cut(call, " ")
			_, failure := engine.Call(operation, []byte(`{"input": "`+name+`"`+more+`}`), Hooks{})
			if failure != nil && (name == "usual.csv" || failure.Field != "input" && failure.Field != "column") {
				t.Errorf("%s on %s: %+v", call, name, failure)
			}
		}
	}
}
