package scan_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// tableOf makes a table from a line for each column: "name type = value | value".
func tableOf(lines ...string) table.View {
	var schema types.Schema
	var columns []*vector.Vector
	for _, line := range lines {
		head, values, _ := strings.Cut(line, " = ")
		name, typeName, _ := strings.Cut(head, " ")
		t, _ := types.ParseType(typeName)
		column := vector.Of(t)
		for text := range strings.SplitSeq(values, " | ") {
			v, ok := t.Parse([]byte(text))
			v.Null = !ok || text == "NULL"
			column.Append(v)
		}
		schema = append(schema, types.Field{Name: name, Type: t})
		columns = append(columns, column)
	}
	return tabletest.Must(table.New(schema, columns...)).View()
}

var shop = memory{group: 2, page: 1, View: tableOf(
	"id int64 = 1 | 2 | 5 | 9223372036854775807",
	"city text = harbor | Élan | NULL | harbor",
	"price decimal(5,2) = 1.50 | NULL | -2.25 | 10",
	"f float64 = -0.0 | 0.30000000000000004 | NaN | 0",
	"day date = 2026-09-14 | 2026-11-02 | 2027-01-15 | 2027-01-16",
	`user struct<name: text, home: struct<zip: int32>, tags: list<text>> = `+
		`{"name":"a","home":{"zip":7},"tags":["x"]} | {"name":"b"} | NULL | {"home":{"zip":9}}`,
	"x.y int8 = 1 | 2 | 3 | 4",
)}

func run(data *source.Dataset, query string, o scan.Options) (*scan.Result, error) {
	plan, err := scan.Prepare(query, data.Schema)
	if err != nil {
		return nil, err
	}
	return plan.Run(data, o)
}

func answer(data *source.Dataset, query string) string {
	result, err := run(data, query, scan.Options{})
	if err != nil {
		return err.Error()
	}
	rows := make([]string, result.Columns[0].Len)
	for i := range rows {
		for _, v := range result.Columns {
			rows[i] = strings.TrimSpace(rows[i] + " " + v.Type.Format(v.Value(i)))
		}
	}
	return strings.Join(rows, "; ")
}

var meanings = [][2]string{
	{"SELECT sum(id), avg(price), sum(price) FROM t", "9223372036854775815 3.0833333333333335 9.25"},
	{"SELECT count(price), min(city), max(f) FROM t", "3 harbor NaN"},
	{"SELECT sum(id), count(*), min(day) FROM t WHERE false", "NULL 0 NULL"},
	{"SELECT 1/0, 0/0, 5%0, -7%2, 7/2, 1.5*1.25, 0.1+0.2 FROM t LIMIT 1", "inf NaN NULL -1 3.5 1.875 0.3"},
	{"SELECT 2.5::INT, 2.5::DOUBLE::INT, ' 12 '::INT, '1e2'::INT, 'yes'::BOOL, 1.5::TEXT FROM t LIMIT 1", "3 2 12 100 true 1.5"},
	{"SELECT date_trunc('week', day) FROM t WHERE day = '2027-01-15'", "2027-01-11 00:00:00"},
	{"SELECT day + 30, day - DATE '2026-01-01' FROM t WHERE day = '2027-01-15'", "2027-02-14 379"},
	{"SELECT f, count(*) FROM t GROUP BY f ORDER BY f DESC", "NaN 1; 0.30000000000000004 1; 0.0 2"},
	{"SELECT id FROM t WHERE f = 0.30000000000000004 OR f > 1e308", "2; 5"},
	{"SELECT count(*) FROM t WHERE id NOT IN (1, NULL)", "0"},
	{"SELECT id FROM t WHERE id IN (x.y)", "1; 2"},
	{"SELECT upper(CITY) c, count(*) n FROM t GROUP BY c HAVING n < 3 ORDER BY n, c", "ÉLAN 1; NULL 1; HARBOR 2"},
	{"SELECT -price AS id FROM t ORDER BY id LIMIT 2", "-10.00; -1.50"},
	{"SELECT city FROM t ORDER BY price DESC LIMIT 3", "harbor; harbor; NULL"},
	{"SELECT city FROM t GROUP BY 1 ORDER BY sum(price)", "NULL; harbor; Élan"},
	{`SELECT t.user.NAME, user.home, user.tags, "x.y" FROM t WHERE user.home.zip < 8`, `a {"zip":7} ["x"] 1`},
	{"SELECT user FROM t WHERE user.name = 'b'", `{"name":"b","home":null,"tags":null}`},
	{`SELECT id FROM t WHERE user.tags = '[ "x" ]'`, "1"},
}

func TestQueriesMeanWhatTheManualSays(t *testing.T) {
	for _, c := range meanings {
		if got := answer(shop.dataset(), c[0]); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestAMistakeInMeaningIsPointedAt(t *testing.T) {
	// The place is between « and ».
	for _, c := range [][3]string{
		{"SELECT «ctiy» FROM t", `did you mean "city"?`, "city"},
		{`SELECT id FROM t WHERE city = «"riverside"»`, "single quotes", "'riverside'"},
		{"SELECT id FROM t WHERE day > «5»", "can't be compared with a number", "'5'"},
		{"SELECT id FROM t WHERE «city» > 5", "put the number in single quotes", ""},
		{"SELECT id FROM t WHERE day = «'14/09/2026'»", "is not a date", ""},
		{"SELECT «user.hom.zip» FROM t", `user has no field "hom"`, "user.home.zip"},
		{"SELECT «user.tags.x» FROM t", "user.tags is of type list<text>", ""},
		{"SELECT «user.name», count(*) FROM t", "such as min(user.name)", ""},
		{"SELECT «cuont»(*) FROM t", "did you mean count?", "count"},
		{"SELECT «sum(city)» FROM t", "sum needs numbers", ""},
		{"SELECT sum(«min(id)») FROM t", "inside another", ""},
		{"SELECT id FROM t WHERE «sum(id)» > 1", "move this to HAVING", ""},
		{"SELECT id FROM t WHERE «city»", "not a condition", ""},
		{"SELECT id FROM t ORDER BY «2»", "from 1 to 1", ""},
		{"SELECT DISTINCT city FROM t ORDER BY «id»", "only what is selected", ""},
		{"SELECT date_trunc(«'moon'», day) FROM t", "must be one of", ""},
		{"SELECT «id + 1» FROM t", "9223372036854775807 + 1 does not fit in int64", ""},
		{"SELECT 1 + «city::INT» FROM t", `"harbor" can't be read as int32`, ""},
	} {
		_, err := run(shop.dataset(), strings.NewReplacer("«", "", "»", "").Replace(c[0]), scan.Options{})
		var m *phrase.Mistake
		if !errors.As(err, &m) {
			t.Errorf("%s gives %v", c[0], err)
			continue
		}
		marked := m.Text[:m.Start] + "«" + m.Text[m.Start:m.End] + "»" + m.Text[m.End:]
		if marked != c[0] || !strings.Contains(m.Message, c[1]) || m.Suggestion != c[2] {
			t.Errorf("got %s: %s (%s); want %q", marked, m.Message, m.Suggestion, c)
		}
	}
}

func TestEachGroupGetsAReasonThatCanBeChecked(t *testing.T) {
	silent := shop
	silent.silentOnNaN = true
	for _, c := range [][3]string{
		{"day = '2027-01-15'", "", "skip: day: max 2026-11-02 is below 2027-01-15"},
		{"year(day) = 2027", "", "skip: day: max 2026-11-02 is below 2027-01-01"},
		{"id > 2", "", "skip: id: max 2 is not above 2"},
		{"id IN (0, 3)", "", "skip: id ranges from 1 to 2, which includes none of the filter's values"},
		{"city LIKE 'a%'", "", "skip: city: min 'harbor' is not below 'b'"},
		{"city IS NULL", "", "skip: city has no nulls"},
		{"city = 'oldtown'", "", "skip: the Bloom filter of city says that 'oldtown' is not here"},
		{"city = 'oldtown'", "bloom=off", "skip: the page index rules out every page"},
		{"city = 'oldtown'", "bloom=off pageindex=off", "read: city ranges from 'harbor' to 'Élan', so this group may contain 'oldtown'"},
		{"f > 1", "", "read: f may contain NaN, which sorts above every number but is not counted in the maximum"},
		{"id > 2", "stats=off pageindex=off", "read: this reader does not use statistics"},
		{"id % 2 = 0", "", "read: this filter sets no bounds on a column, so every row must be tested"},
	} {
		result := tabletest.Must(run(silent.dataset(), "SELECT id FROM t WHERE "+c[0],
			scan.Options{Explain: true, Profile: tabletest.Must(scan.ParseProfile(c[1]))}))
		first := result.Files[0].Groups[0]
		if got := map[bool]string{true: "read: ", false: "skip: "}[first.Read] + first.Reason(); got != c[2] {
			t.Errorf("%s with %q\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestFilesMayLackColumnsAndFieldsOrHoldThemNarrower(t *testing.T) {
	newer := memory{group: 9, page: 9, View: tableOf("n int64 = 300", `s struct<a: float64, b: text> = {"a":0.5,"b":"x"}`, "c text = k")}
	older := memory{group: 9, page: 9, View: tableOf(`s struct<a: int8> = {"a":2}`, "n int8 = 3")}
	data := newer.dataset()
	data.Files = append(data.Files, older.file())
	for query, want := range map[string]string{
		"SELECT * FROM t":                    `300 {"a":0.5,"b":"x"} k; 3 {"a":2.0,"b":null} NULL`,
		"SELECT s.a, s.b FROM t WHERE n < 9": "2.0 NULL",
	} {
		if got := answer(data, query); got != want {
			t.Errorf("%s gives %s, want %s", query, got, want)
		}
	}
}

func TestALimitDependsOnOrderOnlyWhereItCutsATie(t *testing.T) {
	for tail, want := range map[string]bool{
		"LIMIT 1": true, "LIMIT 9": false, "ORDER BY city LIMIT 1": true, "ORDER BY city LIMIT 2": false, "GROUP BY city LIMIT 3": false,
	} {
		if got := tabletest.Must(run(shop.dataset(), "SELECT city FROM t "+tail, scan.Options{})).DependsOnOrder; got != want {
			t.Errorf("%s depends on order: %t", tail, got)
		}
	}
}

func TestAnAnswerCutToItsFirstRowsStillCountsThemAll(t *testing.T) {
	data := memory{group: 700, page: 700, View: tabletest.Random(1, 9000, types.Of(types.Int64), types.Of(types.Text)).View()}.dataset()
	for _, query := range []string{"SELECT * FROM t", "SELECT * FROM t ORDER BY 1 DESC, 2", "SELECT * FROM t ORDER BY 2, 1 LIMIT 50"} {
		all, few := tabletest.Must(run(data, query, scan.Options{})), tabletest.Must(run(data, query, scan.Options{MaxRows: 5}))
		if few.Rows != all.Rows || few.Checksum != all.Checksum {
			t.Errorf("%s: %d rows with checksum %s, want %d with %s", query, few.Rows, few.Checksum, all.Rows, all.Checksum)
		}
		if few.Columns[0].Len != 5 || few.Columns[1].Value(4) != all.Columns[1].Value(4) {
			t.Errorf("%s: the %d rows kept are not the first 5", query, few.Columns[0].Len)
		}
	}
}

func TestGroupsAndAnswersPastTheBudgetAreRefused(t *testing.T) {
	for _, query := range []string{"SELECT * FROM t", "SELECT count(DISTINCT id) FROM t", "SELECT id FROM t GROUP BY id"} {
		if _, err := run(shop.dataset(), query, scan.Options{Budget: 10}); !strings.Contains(fmt.Sprint(err), "memory budget of 10 B") {
			t.Errorf("%s gives %v", query, err)
		}
	}
}

// FuzzSQL also holds that skipping changes no answer, whatever the expression.
func FuzzSQL(f *testing.F) {
	for _, c := range meanings {
		f.Add(c[0])
	}
	f.Add("SELECT DISTINCT * FROM t WHERE city NOT LIKE 'h_%r' AND CAST(price AS TINYINT) BETWEEN -2 AND 1e1 OR hour(day) IS NOT NULL")
	data, blind := shop.dataset(), tabletest.Must(scan.ParseProfile("stats=off bloom=off pageindex=off"))
	f.Fuzz(func(t *testing.T, query string) {
		pruned, err := run(data, query, scan.Options{})
		if m := new(phrase.Mistake); errors.As(err, &m) && (m.Start < 0 || m.End < m.Start || m.End > len(query)) {
			t.Fatalf("%q points from %d to %d", m.Message, m.Start, m.End)
		}
		whole, wholeErr := run(data, query, scan.Options{Profile: blind})
		if err == nil && wholeErr == nil && pruned.Fixed != whole.Fixed {
			t.Fatal("skipping changed the answer")
		}
	})
}

func TestAQueryPastALimitIsRefusedAndALongListIsNot(t *testing.T) {
	repeated := func(n int, part, separator string) string { return strings.Repeat(part+separator, n-1) + part }
	var numbers []string
	for i := range 30_000 {
		numbers = append(numbers, fmt.Sprint(i))
	}
	list := "(" + strings.Join(numbers, ",") + ")"
	betweens := strings.Repeat("(", 40) + "id > 1" + strings.Repeat(" BETWEEN true AND true)", 40)
	for _, c := range [][2]string{
		{"SELECT id FROM t WHERE id NOT IN " + list + " AND year(day) IN " + list, "9223372036854775807"},
		{"SELECT id FROM t WHERE id = 5 GROUP BY " + repeated(30_000, "id", ",") + " ORDER BY " + repeated(30_000, "1", ","), "5"},
		{"SELECT id FROM t WHERE " + repeated(6000, "id = 1", " OR "), "at most 5,000 operators"},
		{"SELECT " + repeated(21_000, "id", ",") + " FROM t", "at most 20,000 columns"},
		{"SELECT id IN " + list + " AS a FROM t WHERE " + repeated(30, "a", " OR "), "with its aliases written out"},
		{"SELECT " + betweens + " FROM t", "more than 20,000 parts"},
	} {
		if got := answer(shop.dataset(), c[0]); !strings.Contains(got, c[1]) {
			t.Errorf("%.40s… gives %.100s, want %s", c[0], got, c[1])
		}
	}
}
