package scan_test

import (
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

var operands = tableOf(
	"n int64 = 4 | 2 | NULL | 15",
	"k int32 = 1 | 3 | 3 | 8",
	"m decimal(5,2) = 2.55 | -1 | NULL | NULL",
	"s text = Élan zOo | NULL |  | 7",
	"d date = 2024-01-31 | 2024-02-02 | NULL | NULL",
	"ts timestamp = 2026-09-14 08:47:26.5 | NULL | NULL | NULL",
	"l list<int32> = [3,null,1] | [] | NULL | NULL",
	`p map<text, int32> = {"a":1,"b":2} | {} | NULL | NULL`,
)

var testNow = time.Date(2026, 10, 1, 12, 0, 0, 0, time.UTC)

// valueOf returns an expression's value in the first row, or over all rows for an aggregate, or else its error.
func valueOf(expression string) string {
	plan, err := scan.PrepareAt("SELECT "+expression+" FROM t LIMIT 1", operands.Schema, testNow)
	if err != nil {
		return "error: " + err.Error()
	}
	if plan.Unanswered != nil {
		return "unanswered: " + plan.Unanswered.Message
	}
	result, err := plan.Run(memory{View: operands, group: 9, page: 9}.dataset(), scan.Options{})
	if err != nil {
		return "error: " + err.Error()
	}
	return result.Columns[0].Type.Format(result.Columns[0].Value(0))
}

func TestEveryFunctionGivesItsAnswer(t *testing.T) {
	cases := string(tabletest.Must(os.ReadFile("expr/testdata/calls.txt")))
	for line := range strings.Lines(cases) {
		expression, want, isCase := strings.Cut(strings.TrimSuffix(line, "\n"), " → ")
		if got := valueOf(expression); isCase && got != want {
			t.Errorf("%s gives %s, want %s", expression, got, want)
		}
	}
	for _, s := range expr.Signatures() {
		if !strings.Contains(cases, "\n"+s.Main+"(") && !strings.Contains(cases, "\n"+s.Main+" ") {
			t.Errorf("expr/testdata/calls.txt has no call of %s", s.Main)
		}
	}
}

// Any call gives a value or a message, whatever the number and the types of its arguments.
func TestNoArgumentsMakeAFunctionPanic(t *testing.T) {
	arguments := strings.Split("n;k;m;s;d;ts;l;p;NULL;-1;0;9223372036854775807;0.5;1e308;'';'day';'%Y';true;[];INTERVAL 1 MONTH;ts - d;"+
		"DATE 'infinity';TIME '01:02:03';1::UBIGINT;'x'::INT;'a'::BLOB", ";")
	r := rand.New(rand.NewPCG(1, 2))
	forms := []string{"(?)[?]", "(?)[?:?]", "(?) || (?)", "(?) + (?)", "(?) - (?)", "(?) * (?)", "(?) / (?)", "(?) // (?)",
		"INTERVAL (?) DAY", "CASE ? WHEN ? THEN ? END", "(?) LIKE (?) ESCAPE (?)", "(?) IS DISTINCT FROM (?)", "(?) = ANY(?)",
		"first(? ORDER BY ?)", "{'a': ?}"}
	forms = slices.Repeat(forms, 8)
	for _, s := range expr.Signatures() {
		for count := 0; s.Name == s.Main && count <= min(strings.Count(s.Parameters, ",")+2, 6); count++ {
			forms = append(forms, s.Name+"("+strings.TrimSuffix(strings.Repeat("?,", count), ",")+")")
		}
	}
	var expression string
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%s: %v", expression, fault)
		}
	}()
	for _, form := range forms {
		for range 1 + 15*strings.Count(form, "?") {
			for expression = form; strings.Contains(expression, "?"); {
				expression = strings.Replace(expression, "?", arguments[r.IntN(len(arguments))], 1)
			}
			valueOf(expression)
		}
	}
}

func TestArgMinAndArgMaxGiveTheEndsOfAnOrder(t *testing.T) {
	const byArg = "SELECT c0, arg_min(c1, c2), arg_max(c1, c2) FROM t GROUP BY 1 ORDER BY 1"
	const present = "FILTER (WHERE c1 IS NOT NULL AND c2 IS NOT NULL)"
	const byOrder = "SELECT c0, first(c1 ORDER BY c2) " + present + ", last(c1 ORDER BY c2) " + present + " FROM t GROUP BY 1 ORDER BY 1"
	rapid.Check(t, func(t *rapid.T) {
		drawn := rapid.SliceOfN(rapid.SampledFrom(tabletest.Types), 2, 2).Draw(t, "types")
		rows := tabletest.Random(rapid.Uint64().Draw(t, "seed"), 60, types.Of(types.Bool), drawn[0], drawn[1]).View()
		data := laidOut(rows, "parquet rowgroup=20")
		got := answerText(mergedAsBytes(tabletest.Must(scan.Prepare(byArg, rows.Schema)), data, scan.Options{}))
		want := answerText(tabletest.Must(tabletest.Must(scan.Prepare(byOrder, rows.Schema)).Run(data, scan.Options{})))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v\nwant %v", got, want)
		}
	})
}

func TestAggregatesDoNotDependOnTheLayoutOrTheWorkers(t *testing.T) {
	const query = `SELECT c0, median(c1), quantile_cont(c2, [0.1, 0.9]), mode(c3), var_samp(c1), corr(c1, c2), skewness(c2), product(c1),
		any_value(c3), arg_max(c3, c0), first(c1 ORDER BY c3), string_agg(c3), list(c1), histogram(c3), bit_xor(c2),
		approx_count_distinct(c3), count(DISTINCT c3) FILTER (WHERE c2 > 0) FROM t GROUP BY 1 ORDER BY 1`
	rapid.Check(t, func(t *rapid.T) {
		columnTypes := []types.Type{types.Of(types.Bool), types.Of(types.Float64), types.Of(types.Int32), types.Of(types.Text)}
		rows := tabletest.Random(rapid.Uint64().Draw(t, "seed"), 120, columnTypes...).View()
		plan := tabletest.Must(scan.Prepare(query, rows.Schema))
		want := answerText(tabletest.Must(plan.Run(laidOut(rows, "heap"), scan.Options{})))
		data := laidOut(rows, "parquet rowgroup=25 sort="+rapid.SampledFrom([]string{"shuffle", "c1", "c3"}).Draw(t, "order"))
		got := answerText(tabletest.Must(plan.RunParallel(data, scan.Options{}, rapid.IntRange(1, 4).Draw(t, "workers"), 1)))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v\nwant %v", got, want)
		}
	})
}

// counting returns a table whose column i counts from 0.
func counting(rows int) *source.Dataset {
	column := new(vector.Vector)
	column.Reset(types.Of(types.Int64), rows)
	for i := range column.Ints {
		column.Ints[i] = int64(i)
	}
	return laidOut(tabletest.Must(table.New(types.Schema{{Name: "i", Type: column.Type}}, column)).View(), "parquet rowgroup=50000")
}

func TestLargeAggregatesStayRightAndWithinTheBudget(t *testing.T) {
	const rows = 600_000
	data := counting(rows)
	small := scan.Options{Budget: 6 << 20}
	const query = "SELECT approx_count_distinct(i), approx_count_distinct(i % 1000), median(i % 101) FROM t"
	plan := tabletest.Must(scan.Prepare(query, data.Schema))
	one, many := tabletest.Must(plan.Run(data, small)), tabletest.Must(plan.RunParallel(data, scan.Options{}, 3, 1))
	estimate := one.Columns[0].Ints[0]
	if math.Abs(float64(estimate)/rows-1) > 0.025 || one.Columns[1].Ints[0] != 1000 || one.Columns[2].Floats[0] != 50 {
		t.Errorf("got %v", answerText(one))
	}
	if one.Checksum != many.Checksum {
		t.Errorf("one worker gives %v, but three give %v", answerText(one), answerText(many))
	}
	if got := answer(data, "SELECT quantile_disc(i, 0.25) FROM t"); got != strconv.Itoa(rows/4-1) {
		t.Errorf("the first quartile is %s", got)
	}
	if _, err := run(data, "SELECT median(i) FROM t", small); err == nil || !strings.Contains(err.Error(), "memory budget") {
		t.Errorf("a median of more values than fit gives %v", err)
	}
}

func TestFoldedConstantsAndOrderedFunctionsSkipData(t *testing.T) {
	rows := tableOf("d date = 2025-06-01 | 2026-01-15 | 2026-09-20", "s text = air | mail | ship", "b bool = false | false | true")
	data := memory{View: rows, group: 1, page: 1}.dataset()
	for _, condition := range []string{
		"d >= DATE '2026-10-01' - INTERVAL 30 DAY", "d >= current_date - 30", "d > now() - INTERVAL '1' MONTH",
		"1 = 1 AND (d > '2026-02-01')",
		"CAST(d AS TIMESTAMP) >= TIMESTAMP '2026-09-01 00:00:00.000'", "EXTRACT(YEAR FROM d) = 2025", "d + INTERVAL 1 YEAR < '2026-07-01'",
		"d >= date_add('day', -30, current_date)", "d + 30 > current_date", "epoch(d) < 1750000000",
		"d > coalesce(NULL, to_date('2026-02-01'))",
		"substr(s, 1, 1) = 'm'", "starts_with(s, 'sh')", "s IS NOT DISTINCT FROM 'air'", "b IS TRUE", "b IS NOT FALSE",
	} {
		plan := tabletest.Must(scan.PrepareAt("SELECT d FROM t WHERE "+condition, rows.Schema, testNow))
		result := tabletest.Must(plan.Run(data, scan.Options{}))
		if result.Rows != 1 || result.Cost.Groups.Read != 1 {
			t.Errorf("%s gives %d rows from %d groups, want 1 from 1", condition, result.Rows, result.Cost.Groups.Read)
		}
		if !slices.ContainsFunc(plan.Where().Verdicts(), func(v expr.Verdict) bool { return v.Skips }) {
			t.Errorf("%s is said not to skip", condition)
		}
	}
}

func TestKeysThatOthersSettleStillGroup(t *testing.T) {
	checkAnswers(t, operands, map[string]string{
		"SELECT k, k - 1, 7, count(*) FROM t GROUP BY k, k - 1, 3 HAVING k - 1 > 0 ORDER BY 2": "3 2 7 2; 8 7 7 1",
		"SELECT k % 2, count(*) FROM t GROUP BY k % 2, n ORDER BY n":                           "1 1; 1 1; 0 1; 1 1",
	})
}

func FuzzExpression(f *testing.F) {
	for line := range strings.Lines(string(tabletest.Must(os.ReadFile("expr/testdata/calls.txt")))) {
		if expression, _, isCase := strings.Cut(line, " → "); isCase {
			f.Add(expression)
		}
	}
	f.Fuzz(func(_ *testing.T, expression string) { valueOf(expression) })
}

func TestTheManualNamesEveryFunction(t *testing.T) {
	page := string(tabletest.Must(os.ReadFile("../../../site/docs/functions.md")))
	for _, s := range expr.Signatures() {
		if !strings.Contains(page, "`"+s.Main+"`") && !strings.Contains(page, "`"+s.Main+"(") {
			t.Errorf("functions.md does not name %s", s.Main)
		}
	}
}
