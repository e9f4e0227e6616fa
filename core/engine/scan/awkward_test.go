package scan_test

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// checkAnswers runs each query on groups of one row, where all that can be skipped is, and on one group, where nothing is.
func checkAnswers(t *testing.T, view table.View, answers map[string]string) {
	t.Helper()
	for query, want := range answers {
		for _, rows := range []int{1, view.Len()} {
			if got := answer(memory{View: view, group: rows, page: rows}.dataset(), query); got != want {
				t.Errorf("%s, in groups of %d rows\n got %s\nwant %s", query, rows, got, want)
			}
		}
	}
}

func TestNestedValuesCompareByTheirParts(t *testing.T) {
	checkAnswers(t, tableOf(
		"l list<int64> = [10] | [9] | [2] | [2,null] | [2,5]",
		`m map<int32, text> = {"10":"a"} | {"9":"b"} | {} | NULL | {"9":"a"}`,
		"f list<float64> = [0.0] | [-0.0] | [-1.5] | [\"NaN\"] | [1e30]",
	), map[string]string{
		"SELECT min(l), max(l), min(m), max(m) FROM t":     `[2] [10] {} {"10":"a"}`,
		"SELECT l FROM t ORDER BY l":                       "[2]; [2,5]; [2,null]; [9]; [10]",
		"SELECT DISTINCT l FROM t ORDER BY 1 DESC LIMIT 2": "[10]; [9]",
		"SELECT l FROM t WHERE l > '[3]'":                  "[10]; [9]",
		"SELECT f, count(*) FROM t GROUP BY f ORDER BY f":  `[-1.5] 1; [0.0] 2; [1e+30] 1; ["NaN"] 1`,
		"SELECT count(*) FROM t WHERE f = '[0.0]'":         "2",
	})
}

func TestInfiniteDatesHaveNoPartsAndStayInfinite(t *testing.T) {
	checkAnswers(t, tableOf(
		"d date = infinity | 2026-09-14 | -infinity",
		"ts timestamp_ns = infinity | 2026-09-14 08:00:00 | -Infinity",
	), map[string]string{
		"SELECT year(d), month(ts), hour(ts) FROM t":               "NULL NULL NULL; 2026 9 8; NULL NULL NULL",
		"SELECT d FROM t WHERE year(d) > 2000":                     "2026-09-14",
		"SELECT d FROM t WHERE year(ts) <> 2000":                   "2026-09-14",
		"SELECT d + 1, 1 + d, date(ts) FROM t WHERE d > DATE(ts)":  "",
		"SELECT d + 1, d - 1, date(ts) FROM t WHERE d = ts":        "infinity infinity infinity; -infinity -infinity -infinity",
		"SELECT date_trunc('month', d) FROM t":                     "infinity; 2026-09-01 00:00:00; -infinity",
		"SELECT ts FROM t WHERE date(ts) = 'infinity'":             "infinity",
		"SELECT count(*) FROM t WHERE ts < TIMESTAMP '9999-12-31'": "2",
	})
}

func TestATimeMayBeAnElapsedOne(t *testing.T) {
	checkAnswers(t, tableOf("took time = 66:28:00 | 08:00 | -01:30:00"), map[string]string{
		"SELECT took, hour(took) FROM t":               "66:28:00 66; 08:00:00 8; -01:30:00 -1",
		"SELECT took FROM t WHERE took > '50:00:00'":   "66:28:00",
		"SELECT took FROM t WHERE took <> '66:28:00' ": "08:00:00; -01:30:00",
	})
}

func TestWhetherAQueryFailsDoesNotDependOnWhatIsSkipped(t *testing.T) {
	const failure = `"n/a" can't be read as int32`
	checkAnswers(t, tableOf("a int64 = 1 | 2 | 3 | NULL | 1000", "s text = 5 | 6 | n/a | n/a | 7"), map[string]string{
		"SELECT a FROM t WHERE a = 1 AND s::INT = 5 OR a = 2":                      "1; 2",
		"SELECT a FROM t WHERE s::INT > 0 AND (s::INT = 5 AND a = 1 OR a = 2)":     "1; 2",
		"SELECT a FROM t WHERE a::TINYINT = 1 OR a::TINYINT = 2":                   "1; 2",
		"SELECT a FROM t WHERE s::INT > 6 OR s = 'n/a'":                            "3; NULL; 1000",
		"SELECT a FROM t WHERE s::INT > 6 OR a = 1":                                failure,
		"SELECT s::INT FROM t ORDER BY a LIMIT 1":                                  failure,
		"SELECT a FROM t WHERE NOT (s <> 'n/a' AND s::INT > 5) AND a IS NOT NULL ": "1; 3",
	})
}

func TestRandomConditionsThatCanFailAgreeInEveryLayout(t *testing.T) {
	view := tableOf("a int64 = 1 | 2 | 3 | NULL | 1000 | 2", "b int64 = 1 | NULL | 2 | 2 | 3 | 3", "s text = 1 | 2 | x | 3 | NULL | x")
	leaves := []string{"a = 1", "a > 2", "a IS NULL", "b IN (1, 3)", "b < 2", "s = 'x'", "s::INT = 1", "s::INT > b", "a::TINYINT < 3"}
	var condition func(t *rapid.T, depth int) string
	condition = func(t *rapid.T, depth int) string {
		form := rapid.SampledFrom([]string{"", "(%s AND %s)", "(%s OR %s)", "NOT (%s AND %s)"}).Draw(t, "form")
		if depth == 0 || form == "" {
			return rapid.SampledFrom(leaves).Draw(t, "leaf")
		}
		return fmt.Sprintf(form, condition(t, depth-1), condition(t, depth-1))
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			query := "SELECT a, b FROM t WHERE " + condition(t, 3)
			skipped, err := run(memory{View: view, group: 1, page: 1}.dataset(), query, scan.Options{})
			whole, wholeErr := run(memory{View: view, group: 9, page: 9, flat: true}.dataset(), query, scan.Options{})
			if (err == nil) != (wholeErr == nil) || err == nil && skipped.Checksum != whole.Checksum {
				t.Fatalf("%s: with skipping %v, and without %v", query, err, wholeErr)
			}
		}
	})
}

func TestAliasesMeanWhatTheyDoInDuckDB(t *testing.T) {
	checkAnswers(t, tableOf("x int64 = 1 | 9 | 2", "s text = a | a | b"), map[string]string{
		"SELECT sum(x) AS x FROM t HAVING x > 5":                                "12",
		"SELECT sum(x) AS x FROM t HAVING sum(x) > 5 AND x > 12":                "",
		"SELECT count(s) AS s FROM t HAVING s > 2":                              "3",
		"SELECT sum(x) * 10 AS x FROM t GROUP BY x HAVING x > 5":                "90",
		"SELECT x + 1 AS x FROM t GROUP BY x + 1 HAVING x + 1 > 3":              "10",
		"SELECT x AS i, i + 1 AS y, y * 2 AS z FROM t WHERE z > 4":              "9 10 20; 2 3 6",
		"SELECT sum(x) AS total, total + 1 AS y FROM t HAVING y > 1":            "12 13",
		"SELECT 1 AS a, 2 AS a, a + 1 FROM t LIMIT 1":                           "1 2 3",
		"SELECT s AS k, sum(x) AS x FROM t GROUP BY k HAVING x BETWEEN 1 AND 5": "b 2",
	})
	if got := answer(shop.dataset(), "SELECT q + 1 AS p, p + 1 AS q FROM t"); !strings.Contains(got, "no column") {
		t.Errorf("aliases that name each other give %s", got)
	}
}

func TestLongLikePatternsAgreeWithARegularExpression(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := []rune(rapid.StringOfN(rapid.SampledFrom([]rune("aaaaaé")), 200, 300, -1).Draw(t, "text"))
		start := rapid.IntRange(0, 50).Draw(t, "start")
		part := []rune(string(text[start : start+rapid.IntRange(10, 150).Draw(t, "length")]))
		for range rapid.IntRange(0, 4).Draw(t, "changes") {
			part[rapid.IntRange(0, len(part)-1).Draw(t, "at")] = rapid.SampledFrom([]rune("___é%")).Draw(t, "to")
		}
		pattern := "%" + string(part) + "%"
		want := regexp.MustCompile(strings.NewReplacer("%", ".*", "_", ".").Replace(pattern)).MatchString(string(text))
		data := memory{group: 1, page: 1, View: tableOf("s text = " + string(text))}.dataset()
		if got := answer(data, "SELECT s LIKE '"+pattern+"' FROM t"); got != fmt.Sprint(want) {
			t.Fatalf("%s gives %s", pattern, got)
		}
	})
	query := "SELECT id FROM t WHERE city LIKE '%" + strings.Repeat("a_", 600) + "b%'"
	if got := answer(shop.dataset(), query); !strings.Contains(got, "at most 1,024 characters") {
		t.Errorf("a pattern past the limit gives %s", got)
	}
}

func TestOneLongValueInManyRowsIsNotCopiedForEach(t *testing.T) {
	const rows, length = 9000, 100_000
	ids, texts := vector.Of(types.Of(types.Int64)), new(vector.Vector)
	for id := range rows {
		ids.Append(types.Value{Int: int64(id)})
	}
	texts.Repeat(vector.Of(types.Of(types.Text), types.Value{Bytes: strings.Repeat("x", length)}), rows)
	schema := types.Schema{{Name: "id", Type: ids.Type}, {Name: "s", Type: texts.Type}}
	data := memory{group: rows, page: rows, View: tabletest.Must(table.New(schema, ids, texts)).View()}.dataset()
	for _, order := range []string{"id", "id DESC", "s", "upper(s), id DESC"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		result, err := run(data, "SELECT * FROM t ORDER BY "+order+" LIMIT 5", scan.Options{Budget: 4 << 20})
		runtime.ReadMemStats(&after)
		if err != nil || result.Rows != 5 {
			t.Fatalf("by %s: %v", order, err)
		}
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 20<<20 {
			t.Errorf("by %s, a top 5 allocates %d bytes", order, taken)
		}
	}
}

func TestTextThatIsComparedWithANumberIsReadAsOne(t *testing.T) {
	checkAnswers(t, tableOf("month text = 08 | 8.6 | 09 | 10"), map[string]string{
		"SELECT month FROM t WHERE month >= 9":             "09; 10",
		"SELECT month FROM t WHERE month BETWEEN 8 AND 9":  "08; 8.6; 09",
		"SELECT month FROM t WHERE 8.5 > month":            "08",
		"SELECT month FROM t WHERE month IN (8, 10)":       "08; 10",
		"SELECT month FROM t WHERE month >= '09' LIMIT 99": "8.6; 09; 10",
	})
}

func TestDurationsMeetInTheFinerUnit(t *testing.T) {
	checkAnswers(t, tableOf("a duration_s = 2 | 1", "b duration_ms = 1500 | 1000"), map[string]string{
		"SELECT a > b, a = b, a - b, a + 1, a::BIGINT FROM t": "true false 500 3 2; false true 0 2 1",
		"SELECT sum(a), max(b) FROM t WHERE b >= 1000":        "3 1500",
	})
}
