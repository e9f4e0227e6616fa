package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/scanlab/scanlab/core/api"
)

func try(stdin string, words ...string) (out, errs string, code int) {
	var stdout, stderr strings.Builder
	code = (&host{in: strings.NewReader(stdin), out: &stdout, errs: &stderr}).main(words)
	return stdout.String(), stderr.String(), code
}

func succeeds(t *testing.T, words ...string) string {
	t.Helper()
	out, errs, code := try("", words...)
	if code != 0 || errs != "" {
		t.Fatalf("%v: exit %d, %s", words, code, errs)
	}
	return out
}

func fails(t *testing.T, want string, words ...string) {
	t.Helper()
	if out, errs, code := try("", words...); code == 0 || out != "" || !strings.Contains(errs, want) {
		t.Errorf("%v: exit %d, %q; want %q", words, code, errs, want)
	}
}

func queried(t *testing.T, words ...string) (r api.QueryResult) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeeds(t, append([]string{"--json", "query"}, words...)...)), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func save(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func entries(folder string) string {
	list, _ := fs.Glob(os.DirFS(folder), "*")
	return strings.Join(list, " ")
}

func TestFlagsMayStandAnywhere(t *testing.T) {
	out := succeeds(t, "--layout=csv", "compare", "sample:meters", "--layout", "parquet partition=period", "-- July\nSELECT sum(m3) FROM t WHERE period = '2026-07'")
	for _, want := range []string{"5340", "1/11", "agree on the answer"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
}

func TestAMistakeGetsOneClearMessage(t *testing.T) {
	fails(t, "did you mean compare?", "comapre")
	fails(t, "did you mean layout?", "query", "--layuot", "csv")
	fails(t, "put SQL and layouts in quotes", "query", "sample:sales", "SELECT", "1")
	fails(t, "there is no file or folder", "query", "missing.csv", "SELECT 1 FROM t")
	fails(t, "  FROM t WHERE regoin = 1\n               ^^^^^^\n", "query", "sample:meters", "SELECT m3\nFROM t WHERE regoin = 1")
	fails(t, "did you mean zstd?", "compare", "sample:meters", "SELECT m3 FROM t", "--layout", "csv", "--layout", "csv codec=zstdd")
	fails(t, "make install", "serve")
}

func TestAFilesTextCannotDriveTheTerminal(t *testing.T) {
	if out := succeeds(t, "query", save(t, filepath.Join(t.TempDir(), "t.jsonl"), `{"a":"\u001b[2J"}`), "SELECT a FROM t"); !strings.Contains(out, `\x1b[2J`) {
		t.Errorf("got %q", out)
	}
}

func TestWriteReplacesNothingUnlessTold(t *testing.T) {
	folder := t.TempDir()
	out := save(t, filepath.Join(folder, "out"), "mine")
	fails(t, "--force", "write", "sample:meters", out, "--layout", "csv")
	fails(t, "no column", "write", "sample:meters", out, "--layout", "csv sort=m4", "--force")
	if text, _ := os.ReadFile(out); string(text) != "mine" || entries(folder) != "out" {
		t.Fatalf("a failed write left %q and %s", text, entries(folder))
	}
	succeeds(t, "write", "sample:meters", out, "--layout", "parquet partition=type", "--force")
	succeeds(t, "write", out, out, "--layout", "csv partition=region", "--force")
	if r := queried(t, out, "SELECT sum(m3) FROM t"); *r.Rows[0][0] != "58454" || r.Scan.Files.Total != 5 || entries(folder) != "out" {
		t.Errorf("got %+v beside %s", r, entries(folder))
	}
	save(t, filepath.Join(out, "thesis.tex"), "")
	fails(t, "holds thesis.tex", "write", "sample:meters", out, "--layout", "csv", "--force")
}

func TestATablePastTheBudgetIsSortedThroughTheDisk(t *testing.T) {
	folder := t.TempDir()
	in, whole, streamed := filepath.Join(folder, "in"), filepath.Join(folder, "whole"), filepath.Join(folder, "streamed")
	const line = "parquet sort=amount_cents,order_num rowgroup=9000"
	succeeds(t, "write", "sample:sales", in, "--layout", "parquet rowgroup=9000")
	succeeds(t, "write", in, whole, "--layout", line)
	fails(t, "--sample", "query", in, "SELECT 1 FROM t", "--layout", line, "--memory", "3MB")
	succeeds(t, "write", in, streamed, "--layout", line, "--memory", "3MB")
	a, _ := os.ReadFile(whole)
	if b, _ := os.ReadFile(streamed); !bytes.Equal(a, b) || entries(folder) != "in streamed whole" {
		t.Errorf("the files differ, or more is left: %s", entries(folder))
	}
}

type counting struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (c counting) Write(p []byte) (int, error) {
	c.sent.Add(int64(len(p)))
	return c.ResponseWriter.Write(p)
}

// unusedProbe is the byte that was asked for to learn the size, where the query doesn't need it.
func unusedProbe(ranges bool, layout string) int64 {
	if ranges && layout != "csv" {
		return 1
	}
	return 0
}

func TestTheMeterCountsWhatTheServerSent(t *testing.T) {
	for name, line := range map[string]string{"t.parquet": "parquet rowgroup=500 page=256 bloom=m3", "download": "parquet", "t.csv": "csv", "t.orc": "orc rowgroup=500"} {
		path := filepath.Join(t.TempDir(), name)
		succeeds(t, "write", "sample:meters", path, "--layout", line)
		data, _ := os.ReadFile(path)
		for _, ranges := range []bool{true, false} {
			var sent atomic.Int64
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !ranges {
					r.Header.Del("Range")
				}
				http.ServeContent(counting{w, &sent}, r, name, time.Time{}, bytes.NewReader(data))
			}))
			s := queried(t, server.URL+"/"+name, "SELECT index FROM t WHERE subscriber = 'A007' AND m3 = 20").Scan
			if server.Close(); sent.Load()-s.Bytes != unusedProbe(ranges, line) || strings.Contains(s.Summary, "ignores range") == ranges || (s.Bytes < s.StoredBytes) != (ranges && line != "csv") {
				t.Errorf("%s, ranges %v: the server sent %d bytes. %s (%d)", line, ranges, sent.Load(), s.Summary, s.Bytes)
			}
		}
	}
}

func TestExportWritesTheSite(t *testing.T) {
	site = fstest.MapFS{"index.html": {Data: []byte("home")}}
	defer func() { site = nil }()
	out := filepath.Join(t.TempDir(), "site")
	succeeds(t, "export", out)
	fails(t, "--force", "export", out)
	if succeeds(t, "export", out, "--force"); entries(out) != "index.html" {
		t.Errorf("got %s", entries(out))
	}
}

func TestAdviseGivesJSONARecordAndAScript(t *testing.T) {
	for flag, want := range map[string]string{"--json": `"recommended":{"layout":"parquet`, "--markdown": "## Control totals", "--script=duckdb": "COPY (", "--storage=0.1": "counted as 0.1 read"} {
		out, errs, code := try("SELECT * FROM t WHERE period = '2026-07'", "advise", "sample:meters", "--workload", "-", "--objective", "bytes", "--effort", "quick", flag)
		if code != 0 || !strings.Contains(out, want) {
			t.Errorf("%s: no %q in %s%s", flag, want, out, errs)
		}
	}
}

func TestCallRunsAnyOperation(t *testing.T) {
	if out := succeeds(t, "call", "describe", `{"input": "sample:meters"}`); !strings.Contains(out, `"rowCount":2200`) {
		t.Errorf("got %s", out)
	}
}

func TestADashIsStandardInput(t *testing.T) {
	for _, command := range []string{"query", "compare"} {
		if out, errs, _ := try("n\n40\n2\n", command, "-", "SELECT sum(n) FROM t"); !strings.Contains(out, "42") {
			t.Errorf("%s: %s%s", command, out, errs)
		}
	}
}

func TestAPathThatCannotWorkSaysWhatWould(t *testing.T) {
	folder := t.TempDir()
	long := save(t, filepath.Join(folder, "long.csv"), "k,n\n"+strings.Repeat("x", 300)+",1\n")
	fails(t, "name the folder", "query", filepath.Join(folder, "*.csv"), "SELECT * FROM t")
	fails(t, "not an http or https address", "query", "s3://bucket/key", "SELECT * FROM t")
	fails(t, "needs a path", "write", long, "-", "--layout", "csv")
	fails(t, "shorter values", "write", long, filepath.Join(folder, "out"), "--layout", "csv partition=k")
	succeeds(t, "write", long, filepath.Join(folder, "out")+"/", "--layout", "csv")
	if got := entries(filepath.Join(folder, "out")); got != "table.csv" {
		t.Errorf("the folder holds %q", got)
	}
}

func TestAFunctionThatWeLackIsNotTakenForAMisspelling(t *testing.T) {
	fails(t, "no function round; it has", "query", "sample:meters", "SELECT round(m3) FROM t")
}
