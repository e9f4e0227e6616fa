package main

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

const hostile = "a\x1b[2J\x07\r\x7f\u009b31m\b"

func TestNoCommandPrintsAControlCharacter(t *testing.T) {
	t.Chdir(t.TempDir())
	quoted, _ := json.Marshal(hostile)
	row := `{"n":1,` + string(quoted) + `:` + string(quoted) + "}\n"
	file := save(t, hostile+".jsonl", row+strings.Replace(row, "1", "2", 1))
	column := `"` + hostile + `"`
	sql := "SELECT * FROM t WHERE " + column + " = '" + hostile + "'"
	save(t, "workload.sql", sql)
	request, _ := json.Marshal(map[string]any{"input": file, "rows": 2})
	advise := []string{"advise", file, "--workload", "workload.sql", "--effort", "quick"}
	for _, words := range [][]string{
		{"query", file, sql},
		{"query", file, sql, "--layout", "btree key=" + column + ",n"},
		{"query", file, "SELECT CAST(" + column + " AS INT) FROM t"},
		{"query", file, "SELECT \"" + hostile + "x\" FROM t"},
		{"query", "missing\x9b" + hostile, sql},
		{"compare", file, sql, "--layout", "parquet partition=" + column, "--layout", "csv"},
		{"inspect", file, "--layout", "parquet", "--depth", "5", "--sql", sql},
		{"inspect", file, "--layout", "parquet", "--follow", hostile},
		{"write", file, hostile + ".seg", "--force", "--layout", "segments sort=" + column},
		{"append", file, hostile + ".seg"},
		{"call", "describe", string(request)},
		{"call", hostile},
		{hostile},
		{"help", hostile},
		{"query", "--" + hostile},
		{"query", file, sql, "--rows", hostile},
		advise,
		append(advise, "--markdown"),
		append(advise, "--script", "duckdb"),
	} {
		for _, more := range [][]string{nil, {"--json"}} {
			out, errs, _ := try("", append(more, words...)...)
			printed := out + errs
			raw := strings.ContainsFunc(printed, func(r rune) bool { return isControl(r) && r != '\n' && r != '\t' })
			if printed == "" || raw || !utf8.ValidString(printed) {
				t.Errorf("%q prints %q", words, printed)
			}
		}
	}
	got := answer(t, file, "SELECT "+column+" FROM t")
	if got != hostile {
		t.Errorf("JSON gives the value %q", got)
	}
}

func TestAValueCannotBreakOrReverseItsLine(t *testing.T) {
	got := plain("a\n\u202Eb\u2028\x9b北")
	if got != `a\n\u202eb\u2028`+"\uFFFD北" {
		t.Errorf("got %q", got)
	}
}
