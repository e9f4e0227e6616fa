package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestAnAnswerPassesThroughAPipeInEachFormat(t *testing.T) {
	const query = "SELECT * FROM t WHERE m3 > 10"
	want := queried(t, "sample:meters", query)
	for _, format := range []string{"csv", "jsonl", "arrow", "parquet"} {
		piped := succeeds(t, "query", "sample:meters", query, "--format", format)
		out, errs, _ := try(piped, "query", "-", "SELECT * FROM t", "--json")
		if !strings.Contains(out, want.Checksum) || want.RowCount <= 100 {
			t.Errorf("%s: other rows than the %d asked for: %.200s%s", format, want.RowCount, out, errs)
		}
	}
}

func TestFormatPrintsOnlyRows(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "a.csv", "\"n\",zip\n2,\"7\"\n1,\"10\"\n")
	for want, words := range map[string][]string{
		"n,n_1,x\n1,1,\n2,2,\n": {"SELECT n, n, NULL AS x FROM t ORDER BY 1", "--format", "csv"},
		"n\n":                   {"SELECT n FROM t WHERE n > 5", "--format", "csv"},
		"\"zip\"\n\"7\"\n":      {"SELECT zip FROM t", "--format", "csv", "--rows", "1"},
		"{\"total\":3}\n":       {"SELECT sum(n) AS total FROM t", "--format", "jsonl"},
	} {
		got := succeeds(t, append([]string{"query", "a.csv"}, words...)...)
		if got != want {
			t.Errorf("%v: got %q, want %q", words, got, want)
		}
	}
	fails(t, "one of csv, jsonl", "query", "a.csv", "SELECT n FROM t", "--format", "xml")
	fails(t, "no column", "query", "a.csv", "SELECT m FROM t", "--format", "csv")
}

func TestFormatPrintsTheSameRowsWithAnyWorkers(t *testing.T) {
	t.Chdir(t.TempDir())
	var rows strings.Builder
	rows.WriteString("n,kind\n")
	for n := range 600_000 {
		fmt.Fprintf(&rows, "%d,%d\n", n, n*n%1009)
	}
	save(t, "a.csv", rows.String())
	succeeds(t, "write", "a.csv", "a.parquet", "--layout", "parquet rowgroup=50000")
	for _, query := range []string{
		"SELECT kind, median(n) FROM t GROUP BY kind",
		"SELECT n FROM t WHERE kind < 50 ORDER BY kind DESC, n LIMIT 900",
		"SELECT n FROM t WHERE n BETWEEN 1000 AND 9000 ORDER BY kind, n LIMIT 900 OFFSET 5",
		"SELECT n FROM t WHERE kind < 50",
	} {
		alone := succeeds(t, "query", "a.parquet", query, "--format", "csv", "--workers", "1")
		shared := succeeds(t, "query", "a.parquet", query, "--format", "csv", "--workers", "2")
		if shared != alone || strings.Count(alone, "\n") < 500 {
			t.Errorf("%s: two workers print %d bytes, and one prints %d", query, len(shared), len(alone))
		}
	}
}

func TestAClosedPipeEndsTheCommandQuietly(t *testing.T) {
	from, to, err := os.Pipe()
	if err != nil || from.Close() != nil {
		t.Fatal(err)
	}
	defer to.Close()
	var errs strings.Builder
	code := newHost(nil, to, &errs).run([]string{"query", "sample:meters", "SELECT * FROM t", "--format", "csv"})
	if code != exitClosedPipe || errs.Len() > 0 {
		t.Errorf("exit %d, %q", code, errs.String())
	}
}

func TestWriteTakesAQueryWhoseAnswerPassesTheBudget(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "a.csv", wideRows(3000))
	all := queried(t, "a.csv", "SELECT * FROM t", "--rows", "1")
	first := all.Columns[0].SQL
	for out, memory := range map[string]string{"small.parquet": "1MiB", "large.parquet": "1GiB"} {
		succeeds(t, "write", "a.csv", out, "--sql", "SELECT * FROM t", "--layout", "parquet rowgroup=100 sort="+first, "--memory", memory)
		if queried(t, out, "SELECT * FROM t", "--rows", "1").Checksum != all.Checksum {
			t.Errorf("%s holds other rows", out)
		}
	}
	succeeds(t, "write", "a.csv", "SELECT count(*) AS n FROM t", "n.csv", "--layout", "csv")
	if got, _ := os.ReadFile("n.csv"); string(got) != "n\n3000\n" {
		t.Errorf("got %q", got)
	}
	fails(t, "can't replace itself", "write", "a.csv", "a.csv", "--sql", "SELECT * FROM t LIMIT 1", "--layout", "csv", "--force")
}

func TestPatternsAndSeveralPathsAreOneTable(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, n := range map[string]string{
		"d/k=1/a.csv": "1", "d/k=2/a.csv": "20", "d/k=2/b.csv": "300", ".old/_c.csv": "4000", "[x].csv": "50000",
	} {
		if err := os.MkdirAll("./"+path[:strings.LastIndex(path, "/")+1], 0o700); err != nil {
			t.Fatal(err)
		}
		save(t, path, "n\n"+n+"\n")
	}
	for inputs, want := range map[string]string{
		"d/**/*.csv":              "321",
		"d/**":                    "321",
		"d/*/a.csv":               "21",
		"d/k=2/{a,b}.csv":         "320",
		"d/k=2 d/k=2/a.csv":       "320",
		"[x].csv":                 "50000",
		"[x].csv .old/_c.csv":     "54000",
		"d/k=1/*.csv d/k=2/b.csv": "301",
	} {
		got := queried(t, append(strings.Fields(inputs), "SELECT sum(n) FROM t")...)
		if *got.Rows[0][0] != want {
			t.Errorf("%s: got %s, want %s", inputs, *got.Rows[0][0], want)
		}
	}
	if got := queried(t, "d/k=2/*.csv", "SELECT max(k) FROM t"); *got.Rows[0][0] != "2" {
		t.Errorf("the partition's column is %s", *got.Rows[0][0])
	}
	fails(t, "no file or folder matches", "query", "d/*.parquet", "SELECT * FROM t")
	fails(t, "no file or folder", "query", "d/k=1/a.csv", "d/k=1/z.csv", "SELECT * FROM t")
	fails(t, "in quotes", "query", "d", "SELECT", "n", "FROM", "t")
	fails(t, "inside the input", "write", "d/k=2/*.csv", "d/k=2/a.csv", "--layout", "csv", "--force")
	succeeds(t, "write", "d/k=1", "d/k=2", "all.parquet", "--layout", "parquet")
	succeeds(t, "diff", "all.parquet", "d")
}

func TestDiffExitsAsTheUnixCommandDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "a.csv", "n,city\n1,harbor\n2,hill\n2,hill\n")
	save(t, "fewer.csv", "city,n\nhill,2\nharbor,1\n")
	save(t, "wider.csv", "n,city,x\n1,harbor,0\n2,hill,0\n2,hill,0\n")
	succeeds(t, "write", "a.csv", "b/", "--layout", "parquet partition=city codec=zstd bloom=n")
	for other, want := range map[string]struct {
		code int
		text string
	}{
		"b":         {0, "ZSTD"},
		"fewer.csv": {exitDifferent, "A        2  hill"},
		"wider.csv": {exitDifferent, "different columns"},
		"missing":   {exitTrouble, "no file"},
	} {
		out, errs, code := try("", "diff", "a.csv", other)
		if code != want.code || !strings.Contains(out+errs, want.text) {
			t.Errorf("%s: exit %d, %s%s", other, code, out, errs)
		}
	}
}
