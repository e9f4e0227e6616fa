package api

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"
	"testing"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/store"
)

// apart is engines that share nothing but files, as a browser's workers do.
type apart struct {
	*testing.T
	files []store.File
}

type exported struct {
	bytes.Buffer
	keep func(store.Bytes)
}

func (e *exported) Close() error {
	e.keep(e.Bytes())
	return nil
}

func (a *apart) call(operation string, request, result any) {
	engine := NewEngine(BasicOperations(), func(string) ([]store.File, error) { return a.files, nil }, catalog.DefaultBudget)
	text, failure := engine.Call(operation, []byte(asText(request)), Hooks{Create: func(path string) (io.WriteCloser, error) {
		return &exported{keep: func(b store.Bytes) { a.files = append(a.files, store.File{Path: path, Blob: b}) }}, nil
	}})
	if failure != nil {
		a.Fatalf("%s: %v", operation, failure)
	}
	if err := json.Unmarshal(text, result); err != nil {
		a.Fatal(err)
	}
}

func TestWorkersThatShareNoMemoryGiveOneWorkersResult(t *testing.T) {
	for _, line := range []string{"parquet partition=region,type", "orc rowgroup=300 sort=m3", "segments partition=period"} {
		a := &apart{T: t}
		question := Question{Input: Input{Input: "sample:meters"}, SQL: "SELECT region, period, sum(m3), count(DISTINCT subscriber) FROM t WHERE m3 > 20 GROUP BY 1, 2"}
		var want, got QueryResult
		var d Division
		a.call("query", QueryRequest{Question: question, Layout: line}, &want)
		a.call("divide", DivideRequest{QueryRequest: QueryRequest{question, line, 3}, LeastRows: 1}, &d)
		partials := make([]string, len(d.Shares))
		for i, share := range d.Shares {
			var r ShareResult
			a.call("share", ShareRequest{"exported", d.Work, share}, &r)
			partials[i] = r.Partial
		}
		a.call("merge", MergeRequest{d.Work, d.Survey, partials}, &got)
		if len(got.Scan.Workers) != 3 {
			t.Fatalf("%s had %d workers", line, len(got.Scan.Workers))
		}
		got.Scan.Workers, got.Scan.Millis, got.Scan.Requests = nil, want.Scan.Millis, want.Scan.Requests
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %s, want %s", line, asText(got), asText(want))
		}
	}
}

func TestASmallInputStaysOnOneWorker(t *testing.T) {
	a := &apart{T: t}
	var d Division
	a.call("divide", DivideRequest{QueryRequest: QueryRequest{Question{Input: Input{Input: "sample:meters"}, SQL: "SELECT sum(m3) FROM t"}, "segments", 4}}, &d)
	if d.Result == nil || *d.Result.Rows[0][0] != "58454" || len(a.files) > 0 {
		t.Errorf("the division is %+v, with %d files handed over", d, len(a.files))
	}
}
